//! Structural comparison: objects ignore key order, numbers compare by value, `required` is a set.

mod align;
mod difference;
mod walk;

use serde_json::Value;

pub use self::difference::{Deviation, Difference, Place, Subject, Symptom};

/// Whether two documents are the same. `key` is the name under which both stand.
pub fn same(key: &str, expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) if key == "required" => as_set(a) == as_set(b),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same("", a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same(key, a, b)))
        }
        _ => expected == actual,
    }
}

/// Whether two sides, both found at the pointer `path`, are the same or both absent.
pub(crate) fn agree(path: &str, expected: Option<&Value>, actual: Option<&Value>) -> bool {
    expected.zip(actual).map_or(expected == actual, |(a, b)| same(last_segment(path), a, b))
}

/// Duplicates stay, because JSON Schema forbids them and so they are a difference.
fn as_set(names: &[Value]) -> Vec<String> {
    let mut names: Vec<_> = names.iter().map(Value::to_string).collect();
    names.sort_unstable();
    names
}

/// The innermost places where two parts of views, both found at the pointer `path`, differ. The
/// entries of traces are paired first, and lists of names differ name by name.
pub fn differences(path: &str, expected: Option<&Value>, actual: Option<&Value>) -> Vec<Difference> {
    walk::Cursor::at(path).compare(expected, actual)
}

/// What is asserted by expecting a value at the pointer `path`: the subject of each of its parts,
/// with what that must be.
pub fn subjects<'v>(path: &str, expected: Option<&'v Value>) -> Vec<(Subject, Option<&'v Value>)> {
    let mut found = Vec::new();
    walk::Cursor::at(path).collect_subjects(expected, &mut found);
    found
}

/// The pointer to `key` inside `path`.
pub fn child(path: &str, key: &str) -> String {
    format!("{path}/{}", key.replace('~', "~0").replace('/', "~1"))
}

pub(crate) fn last_segment(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn numbers_keys_and_required_compare_by_meaning() {
        let a = json!({"n": 1, "required": ["a", "b"]});
        assert!(same("", &a, &json!({"required": ["b", "a"], "n": 1.0})));
        assert!(!same("", &a, &json!({"n": 1, "required": ["a", "b", "b"]})));
        assert!(!same("", &a, &json!({"n": "1", "required": ["a", "b"]})));
        assert!(!same("", &json!({"enum": [1, 2]}), &json!({"enum": [2, 1]})));
    }

    #[test]
    fn differences_point_at_the_innermost_place() {
        let (a, b) = (json!({"a/b": [1, {"c": 2}], "d": 1}), json!({"a/b": [1, {"c": 3}], "e": 1}));
        let found: Vec<_> = differences("", Some(&a), Some(&b)).iter().map(ToString::to_string).collect();
        assert_eq!(
            found,
            ["/a~1b/1/c: expected 2, got 3", "/d: expected 1, got nothing", "/e: expected nothing, got 1"]
        );
    }

    fn symptoms(path: &str, expected: Value, actual: Value) -> Vec<String> {
        let found = differences(path, Some(&expected), Some(&actual));
        found.iter().map(|difference| difference.symptom.to_string()).collect()
    }

    #[test]
    fn a_symptom_is_the_same_from_any_pointer_and_has_no_names() {
        let tool = |properties| json!({ "inputSchema": { "properties": properties } });
        let whole = differences("/tools/t", Some(&tool(json!({ "a/b": {} }))), Some(&tool(json!({}))));
        let listed = differences("/parameters/t", Some(&json!(["a/b"])), Some(&json!([])));
        let pointed = differences("/tools/t/inputSchema/properties/a~1b", Some(&json!({})), None);
        for found in [whole, listed, pointed] {
            assert_eq!(found[0].symptom.to_string(), "parameter is missing");
            assert_eq!(found[0].place, Place { tool: Some("t".into()), parameter: Some("a/b".into()) });
        }
        let (a, b) =
            (json!({ "items": { "anyOf": [{ "title": "x" }] } }), json!({ "items": { "anyOf": [{}] } }));
        assert_eq!(symptoms("/tools/t/inputSchema/properties/q", a, b), ["anyOf differs"]);
        assert_eq!(symptoms("/names", json!(["t"]), json!(["t", "t"])), ["tool list differs"]);
        let given = r#"/tools/t/inputSchema (given {"a":"/"})"#;
        assert_eq!(symptoms(given, json!("rejected"), json!("accepted")), ["schema allows wrong arguments"]);
    }

    #[test]
    fn trace_entries_are_paired_before_they_are_compared() {
        let [input, change] = ["input", "change"].map(|kind| json!({ "type": kind, "target": "@q" }));
        let result = |outcome| json!({ "type": "result", "call": 1, "outcome": outcome });
        let expected = json!([input, change, result("resolved")]);
        let against = |actual| symptoms("/trace", expected.clone(), actual);
        assert_eq!(against(json!([change, result("resolved")])), ["input event is missing"]);
        assert_eq!(against(json!([change, input, result("resolved")])), ["input event comes late"]);
        assert_eq!(
            against(json!([input, change, change, result("pending")])),
            ["call is pending instead of resolved", "change event is extra"]
        );
    }
}
