//! Differences between two lists of tools: one for each tool, parameter and keyword.

use serde_json::{Value, json};
use webmcp_conform_core::compare::{self, child, same};
use webmcp_conform_core::{Expected, Tool, tools_view};

use crate::Violation;
use crate::violation::Claim;

/// Each of these decides what the keywords after it look like, so it alone is reported.
const DECISIVE_KEYWORDS: &[&str] = &["type", "enum"];

pub(crate) fn tools(expected: &[Tool], actual: &[Tool]) -> Vec<Violation> {
    let agree = |(a, b): (&Tool, &Tool)| {
        (&a.name, &a.title, &a.description) == (&b.name, &b.title, &b.description)
            && same("", &a.input_schema, &b.input_schema)
    };
    if expected.len() == actual.len() && expected.iter().zip(actual).all(agree) {
        return Vec::new();
    }
    let mut sides =
        Sides { expected: tools_view(expected).into(), actual: tools_view(actual).into(), found: Vec::new() };
    for name in sides.keys("/tools") {
        sides.compare_tool(&child("/tools", &name), &name);
    }
    if sides.found.is_empty() {
        sides.report("tool list", "/names", "");
    }
    sides.found
}

/// Where two lists of tools first differ, as a message and as what a case would expect there.
pub(crate) fn first_difference(expected: &[Tool], actual: &[Tool]) -> Option<(String, String, Expected)> {
    match tools(expected, actual).into_iter().next()? {
        Violation { message, claim: Claim::At(pointer, expected), .. } => Some((message, pointer, expected)),
        _ => None,
    }
}

struct Sides {
    expected: Value,
    actual: Value,
    found: Vec<Violation>,
}

impl Sides {
    /// The keys of the objects at a pointer, from either side.
    fn keys(&self, pointer: &str) -> std::collections::BTreeSet<String> {
        let objects =
            [&self.expected, &self.actual].map(|side| side.pointer(pointer).and_then(Value::as_object));
        objects.into_iter().flatten().flat_map(|object| object.keys().cloned()).collect()
    }

    fn both_have(&self, pointer: &str) -> bool {
        [&self.expected, &self.actual].iter().all(|side| side.pointer(pointer).is_some_and(Value::is_object))
    }

    /// Notes a difference at a pointer, and says whether there was one.
    fn report(&mut self, what: &str, pointer: &str, place: &str) -> bool {
        let (expected, actual) = (self.expected.pointer(pointer), self.actual.pointer(pointer));
        let Some(first) = compare::differences(pointer, expected, actual).into_iter().next() else {
            return false;
        };
        let how = match (expected, actual) {
            (None, _) => "is extra",
            (_, None) => "is missing",
            _ => "differs",
        };
        let claim = Claim::At(pointer.into(), expected.cloned().map_or(Expected::Absent, Expected::Value));
        self.found.push(Violation::difference(format!("{what} {how}"), first, claim).at(place.into()));
        true
    }

    fn compare_tool(&mut self, tool: &str, name: &str) {
        let (schema, properties) = (format!("{tool}/inputSchema"), format!("{tool}/inputSchema/properties"));
        for (what, pointer) in [("tool", tool), ("schema", &schema), ("properties", &properties)] {
            if !self.both_have(pointer) {
                self.report(what, pointer, tool);
                return;
            }
        }
        // Another description most likely means another form, whose every parameter would differ.
        if self.report("tool description", &child(tool, "description"), tool) {
            return;
        }
        self.report("tool title", &child(tool, "title"), tool);
        for keyword in self.keys(&schema) {
            let pointer = child(&schema, &keyword);
            if keyword != "properties" && (keyword != "required" || self.actual.pointer(&pointer).is_none()) {
                self.report(&format!("top-level {keyword}"), &pointer, tool);
            }
        }
        for parameter in self.keys(&properties) {
            let pointer = child(&properties, &parameter);
            if self.both_have(&pointer) {
                self.compare_keywords(&pointer, &pointer);
                self.compare_required(&child("/required", name), &parameter, &pointer);
            } else {
                self.report("parameter", &pointer, &pointer);
            }
        }
    }

    fn compare_keywords(&mut self, pointer: &str, place: &str) {
        if DECISIVE_KEYWORDS.iter().any(|keyword| self.report(keyword, &child(pointer, keyword), place)) {
            return;
        }
        for keyword in self.keys(pointer) {
            let inner = child(pointer, &keyword);
            if keyword == "items" && self.both_have(&inner) {
                self.compare_keywords(&inner, place);
            } else {
                self.report(&keyword, &inner, place);
            }
        }
    }

    fn compare_required(&mut self, list: &str, parameter: &str, place: &str) {
        let (expected, actual) = (self.expected.pointer(list), self.actual.pointer(list));
        let requires = |side: Option<&Value>| {
            side.and_then(Value::as_array).is_some_and(|names| names.contains(&json!(parameter)))
        };
        if requires(expected) != requires(actual) {
            let symptom = if requires(expected) { "required is missing" } else { "required is extra" };
            let claim = Claim::At(list.into(), Expected::Value(json!(expected)));
            self.found.push(
                Violation::difference(symptom, &compare::differences(list, expected, actual)[0], claim)
                    .at(place.into()),
            );
        }
    }
}
