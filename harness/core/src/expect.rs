//! What a case asserts, and how an observation measures up to it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::compare::Subject;
use crate::schema::{self, Validator};
use crate::{JsonText, compare, diff, is_default, null_is_a_value};

/// What stands at a pointer: JSON, the word `absent`, or `?` until `record` fills it in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String")]
pub enum Expected {
    /// This JSON.
    Value(Value),
    /// Nothing is there, but its parent is: a missing tool does not pass for a missing keyword.
    Absent,
    /// Nobody knows yet.
    Unrecorded,
}

impl TryFrom<String> for Expected {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.trim() {
            "absent" => Ok(Self::Absent),
            "?" => Ok(Self::Unrecorded),
            json => serde_json::from_str(json)
                .map(Self::Value)
                .map_err(|error| format!("this string must hold JSON, `absent` or `?`: {error}")),
        }
    }
}

impl From<Expected> for String {
    fn from(expected: Expected) -> Self {
        match expected {
            Expected::Value(value) if value[0].is_object() => diff::layout(&value),
            Expected::Value(value) => value.to_string(),
            Expected::Absent => "absent".into(),
            Expected::Unrecorded => "?".into(),
        }
    }
}

impl Expected {
    /// What would make a check of `path` pass on this view, if anything would.
    pub fn observed(view: &Value, path: &str) -> Option<Self> {
        match view.pointer(path) {
            Some(value) => Some(Self::Value(value.clone())),
            None => view.pointer(parent(path)).map(|_| Self::Absent),
        }
    }

    pub(crate) fn check(&self, view: &Value, path: &str) -> Check {
        let (path, expected) = match self {
            Self::Value(value) => (path, Some(value.clone())),
            _ if view.pointer(parent(path)).is_some() => (path, None),
            _ => (parent(path), Some(json!(format!("anything without `{}`", compare::last_segment(path))))),
        };
        let outer =
            std::iter::successors(Some(parent(path)), |outer| (!outer.is_empty()).then(|| parent(outer)));
        let absent_parent = outer.take_while(|outer| view.pointer(outer).is_none()).last().map(String::from);
        Check {
            path: path.into(),
            expected,
            actual: view.pointer(path).cloned(),
            absent_parent,
            refused_by: None,
        }
    }
}

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// What a tool's schema means, however it is spelt. It must also be valid JSON Schema 2020-12.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SchemaClaim {
    /// The tool's name.
    pub tool: String,
    /// Arguments that the schema must allow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub accepts: Vec<JsonText>,
    /// Arguments that it must not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rejects: Vec<JsonText>,
    /// A parameter's `format` that starts with `^` counts as its `pattern`, if it has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub regex_formats: bool,
}

impl SchemaClaim {
    pub(crate) const ACCEPTED: &str = "accepted";
    pub(crate) const NO_TOOL: &str = "no such tool";
    const GIVEN: &str = "given ";
    const DIALECT: &str = "JSON Schema 2020-12";

    /// The pointer in a check's path, and what the check is about if a claim made it.
    pub(crate) fn split_path(path: &str) -> (&str, Option<Subject>) {
        let Some((tool, about)) = path.split_once("/inputSchema (") else { return (path, None) };
        (tool, Some(if about.starts_with(Self::DIALECT) { Subject::Validity } else { Subject::Acceptance }))
    }

    pub(crate) fn checks(&self, view: &Value) -> Vec<Check> {
        let path = compare::child("/tools", &self.tool) + "/inputSchema";
        let check = |about: String, expected: &str, actual: &str| Check {
            path: format!("{path} ({about})"),
            expected: Some(expected.into()),
            actual: Some(actual.into()),
            absent_parent: None,
            refused_by: None,
        };
        let validity = |actual: &str| check(Self::DIALECT.into(), "valid", actual);
        let Some(schema) = view.pointer(&path) else {
            return vec![validity(Self::NO_TOOL)];
        };
        if let Some((place, message)) = schema::invalidity(schema) {
            return vec![validity(&format!("invalid at {place}: {message}"))];
        }
        let mut checks = vec![validity("valid")];
        if self.accepts.is_empty() && self.rejects.is_empty() {
            return checks;
        }
        let mut schema = schema.clone();
        if self.regex_formats {
            enforce_regex_formats(&mut schema);
        }
        let validator = match Validator::new(&schema) {
            Ok(validator) => validator,
            Err(message) => return vec![validity(&format!("does not compile: {message}"))],
        };
        for (instances, expected) in [(&self.accepts, Self::ACCEPTED), (&self.rejects, "rejected")] {
            checks.extend(instances.iter().map(|instance| {
                let refused_by = validator.refusing_keyword(&instance.value());
                let actual = if refused_by.is_none() { Self::ACCEPTED } else { "rejected" };
                Check { refused_by, ..check(format!("{}{instance}", Self::GIVEN), expected, actual) }
            }));
        }
        checks
    }
}

/// Chromium gives the syntax of times and colours in `format`, which validators ignore.
fn enforce_regex_formats(schema: &mut Value) {
    let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
    for property in properties.values_mut().filter_map(Value::as_object_mut) {
        let is_regex = |format: &&Value| format.as_str().is_some_and(|text| text.starts_with('^'));
        if let Some(expression) = property.get("format").filter(is_regex).cloned() {
            property.entry("pattern").or_insert(expression);
        }
    }
}

/// One assertion with both of its sides. A missing side means that nothing stands at the path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Check {
    /// A JSON pointer into the view. For a claim about a schema, what was asked follows in brackets.
    pub path: String,
    /// What should stand there.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "null_is_a_value")]
    pub expected: Option<Value>,
    /// What does.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "null_is_a_value")]
    pub actual: Option<Value>,
    /// The pointer to the outermost thing on the path that is not there, such as the whole tool.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub absent_parent: Option<String>,
    /// The keyword by which a schema refused the arguments that it was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refused_by: Option<String>,
}

impl Check {
    /// The arguments that a schema was given, if that is what this checks.
    pub fn arguments(&self) -> Option<Value> {
        let about = self.path.split_once("/inputSchema (")?.1;
        serde_json::from_str(about.strip_prefix(SchemaClaim::GIVEN)?.strip_suffix(')')?).ok()
    }

    /// Each way in which the two sides differ.
    pub fn differences(&self) -> Vec<compare::Difference> {
        let mut found = compare::differences(&self.path, self.expected.as_ref(), self.actual.as_ref());
        if let (Some(parent), [only]) = (&self.absent_parent, &mut found[..]) {
            only.symptom = compare::differences(parent, Some(&Value::Null), None).remove(0).symptom;
        }
        found
    }

    /// Whether they do not.
    pub fn passes(&self) -> bool {
        compare::agree(&self.path, self.expected.as_ref(), self.actual.as_ref())
    }
}
