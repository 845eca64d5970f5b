//! Finds the elements, attributes, steps and awkward values of an input. Expectations files hold
//! the names of features in their `findings`, so those are part of that format.

use std::collections::BTreeSet;

use serde_json::Value;
use webmcp_conform_core::{Action, EntryKind, Scenario};
use webmcp_conform_model::{ControlType, Document, Element};

use super::{Content, Words, oddities, words};

/// Every tool form has these, so they tell nothing apart.
const PLAIN_ELEMENTS: &[&str] = &["html", "head", "body", "form", "input", "option", "button"];
const PLAIN_ATTRIBUTES: &[&str] = &["toolname", "tooldescription", "toolautosubmit", "name", "id", "value"];

pub(super) fn of(scenario: &Scenario) -> Content {
    let mut content = Content::default();
    let mut tool_names = content.add_markup(&scenario.html);
    for name in Vec::from_iter(scenario.actions().flat_map(|action| content.add_action(action))) {
        if !tool_names.insert(name) {
            content.note(vec![oddities::CONTESTED_NAME]);
        }
    }
    if scenario.actions().filter(|action| matches!(action, Action::Call { .. })).count() > 1 {
        content.add("two-calls");
    }
    for handler in &scenario.handlers {
        if handler.on != EntryKind::Submit || !handler.actions.iter().all(Action::is_response) {
            content.add(format!("on-{}", handler.on));
        }
    }
    content
}

/// Whether a feature is that of a step which changes the page's markup.
pub(super) fn is_change(feature: &str) -> bool {
    feature.starts_with("change-") || ["insert", "move", "remove", "set-text", "set-value"].contains(&feature)
}

impl Content {
    fn add(&mut self, feature: impl AsRef<str>) {
        self.features.extend(words(feature.as_ref()));
    }

    fn note(&mut self, oddities: Vec<&str>) {
        self.oddities.extend(oddities.into_iter().map(String::from));
    }

    /// Returns the tool names in it.
    fn add_markup(&mut self, html: &str) -> Words {
        let Ok(document) = Document::parse(html) else { return Words::new() };
        let (mut seen, mut choices) = (BTreeSet::new(), BTreeSet::new());
        for element in document.elements(true) {
            let name = &**element.local_name();
            if !PLAIN_ELEMENTS.contains(&name) {
                self.add(name);
            }
            self.note(oddities::of_element(element));
            if matches!(ControlType::of(element), Some(ControlType::Radio | ControlType::Checkbox))
                && !choices.insert((element.attribute("name"), element.choice_value()))
            {
                self.note(vec![oddities::REPEATED_CHOICE]);
            }
            for (attribute, value) in element.attributes() {
                self.add_attribute(element, attribute, value);
                if ["name", "toolname"].contains(&attribute) && !seen.insert((attribute, value.trim())) {
                    self.add(format!("shared-{attribute}"));
                }
            }
            if ["label", "option", "textarea"].contains(&name) {
                let text = element.text();
                self.note(oddities::of_text(&text));
                if let Some(class) = class_of(&text).filter(|_| !text.is_empty()) {
                    self.add(format!("{class}-text"));
                }
            }
        }
        let lower = html.to_ascii_lowercase().replace('"', "");
        for mode in ["open", "closed"] {
            if lower.contains(&format!("shadowrootmode={mode}")) {
                self.add(format!("{mode}-shadow"));
            }
        }
        seen.into_iter()
            .filter(|(attribute, _)| *attribute == "toolname")
            .map(|(_, name)| name.into())
            .collect()
    }

    fn add_attribute(&mut self, element: Element<'_>, name: &str, value: &str) {
        let kind = ControlType::of(element);
        if name == "type" && kind.is_some_and(ControlType::is_submit_button) {
            return;
        } else if name == "type" && kind != Some(ControlType::Text) {
            self.add(value.to_ascii_lowercase());
        } else if !PLAIN_ATTRIBUTES.contains(&name) {
            self.add(name);
        }
        let is_flag = value.is_empty() && !["toolname", "tooldescription", "name"].contains(&name);
        if let Some(class) = class_of(value).filter(|_| !is_flag) {
            self.add(format!("{class}-{name}"));
        }
        self.note(oddities::of_attribute(
            name,
            value,
            matches!(kind, Some(ControlType::Number | ControlType::Range)),
        ));
    }

    /// Returns the tool names that it brings into the page.
    fn add_action(&mut self, action: &Action) -> Words {
        match action {
            Action::Call { args, aborted, .. } => {
                self.add_arguments(&args.as_ref().map(|args| args.value()).unwrap_or_default());
                self.add(if *aborted { "aborted-call" } else { "" });
            }
            Action::Respond { value, .. } => {
                let kind =
                    value.as_ref().map_or("undefined", |value| kind_of(&value.value()).unwrap_or("text"));
                self.add(format!("respond-{kind}"));
            }
            Action::PreventDefault {} | Action::RespondData {} | Action::Together { .. } => {}
            Action::SetAttribute { name, .. } | Action::RemoveAttribute { name, .. } => {
                self.add(format!("change-{name}"));
            }
            _ => self.add(action.name()),
        }
        match action {
            Action::Insert { html, .. } => return self.add_markup(html),
            Action::SetAttribute { name, value, .. } => {
                self.note(oddities::of_attribute(name, value, name != "value"));
                return Words::from_iter((name == "toolname").then(|| value.clone()));
            }
            Action::SetText { text, .. } | Action::SetValue { value: text, .. } => {
                self.note(oddities::of_text(text))
            }
            _ => {}
        }
        Words::new()
    }

    fn add_arguments(&mut self, arguments: &Value) {
        self.note(oddities::of_json(arguments));
        for (name, value) in arguments.as_object().into_iter().flatten() {
            for kind in kind_of(value).into_iter().chain(name.is_empty().then_some("unnamed")) {
                self.add(format!("{kind}-argument"));
            }
        }
    }
}

/// What is awkward about a piece of text, if anything is.
fn class_of(text: &str) -> Option<&'static str> {
    Some(match text {
        "" => "empty",
        _ if !text.is_ascii() => "non-ascii",
        _ if text.trim() != text || text.contains(['\n', '\r', '\t']) => "spaced",
        _ if ["__proto__", "constructor", "toString", "elements", "getAttribute"].contains(&text) => {
            "reserved"
        }
        _ => return None,
    })
}

fn kind_of(value: &Value) -> Option<&'static str> {
    match value {
        Value::String(text) => class_of(text),
        Value::Number(number) if number.as_f64().is_some_and(oddities::is_long) => Some("long-number"),
        Value::Number(_) => Some("number"),
        Value::Bool(_) => Some("boolean"),
        Value::Null => Some("null"),
        Value::Array(_) => Some("array"),
        Value::Object(_) => Some("object"),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn oddities(html: &str, steps: Value) -> Vec<String> {
        let scenario = serde_json::from_value(json!({ "html": html, "steps": steps })).unwrap();
        of(&scenario).oddities.into_iter().collect()
    }

    #[test]
    fn a_step_can_contest_a_name() {
        let inserting = json!([{ "do": "insert", "target": "form", "html": "<form toolname=t>" }]);
        let renaming = json!([{ "do": "set-attribute", "target": "form", "name": "toolname", "value": "t" }]);
        for steps in [inserting, renaming] {
            assert_eq!(oddities("<form></form><form toolname=t>", steps.clone()), ["contested-name"]);
            assert!(oddities("<form></form><form toolname=u>", steps).is_empty());
        }
    }

    #[test]
    fn choices_repeat_only_with_one_name_and_value() {
        let with =
            |second| oddities(&format!("<input type=radio name=a><input type=radio {second}>"), json!([]));
        assert_eq!(with("name=a value=on"), ["repeated-choice"]);
        assert!(with("name=a value=x").is_empty() && with("name=b").is_empty());
    }

    #[test]
    fn a_controls_text_is_not_its_labels() {
        assert_eq!(oddities("<label><textarea>x</textarea></label>", json!([])), ["blank-label"]);
    }
}
