//! Structural comparison: objects ignore key order, numbers compare by value, `required` is a set.

use serde_json::Value;

/// A place where two documents differ. `None` means that the side has nothing there.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference<'a> {
    /// A JSON pointer.
    pub path: String,
    pub expected: Option<&'a Value>,
    pub actual: Option<&'a Value>,
}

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

/// Duplicates stay, because JSON Schema forbids them and so they are a difference.
fn as_set(names: &[Value]) -> Vec<String> {
    let mut names: Vec<_> = names.iter().map(Value::to_string).collect();
    names.sort_unstable();
    names
}

/// The innermost places where two documents, both found at the pointer `path`, differ.
pub fn differences<'a>(
    path: &str,
    expected: Option<&'a Value>,
    actual: Option<&'a Value>,
) -> Vec<Difference<'a>> {
    let key = last_segment(path);
    match (expected, actual) {
        (None, None) => Vec::new(),
        (Some(a), Some(b)) if same(key, a, b) => Vec::new(),
        (Some(Value::Object(a)), Some(Value::Object(b))) => a
            .keys()
            .chain(b.keys().filter(|key| !a.contains_key(*key)))
            .flat_map(|key| differences(&child(path, key), a.get(key), b.get(key)))
            .collect(),
        (Some(Value::Array(a)), Some(Value::Array(b))) if a.len() == b.len() && key != "required" => (0..a
            .len())
            .flat_map(|index| differences(&format!("{path}/{index}"), a.get(index), b.get(index)))
            .collect(),
        _ => vec![Difference { path: path.into(), expected, actual }],
    }
}

/// The pointer to `key` inside `path`.
pub fn child(path: &str, key: &str) -> String {
    format!("{path}/{}", key.replace('~', "~0").replace('/', "~1"))
}

pub(crate) fn last_segment(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

impl std::fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let brief = |side: Option<&Value>| {
            side.map_or("nothing".into(), |value| {
                webmcp_conform_system::text::shorten(&value.to_string(), 160)
            })
        };
        write!(f, "{}: expected {}, got {}", self.path, brief(self.expected), brief(self.actual))
    }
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
}
