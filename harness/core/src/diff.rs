//! Expected beside actual, line by line, for people.

use serde_json::Value;
pub use similar::ChangeTag;
use similar::TextDiff;

use crate::Check;

/// A value over several lines, with each trace entry on one line so that two traces align.
pub fn layout(value: &Value) -> String {
    match value {
        Value::Array(entries) if entries.first().is_some_and(Value::is_object) => {
            let lines: Vec<_> = entries.iter().map(|entry| format!("  {entry}")).collect();
            format!("[\n{}\n]", lines.join(",\n"))
        }
        _ => match value.to_string() {
            line if line.len() <= 60 => line,
            _ => format!("{value:#}"),
        },
    }
}

/// The lines of both sides of a check: `Delete` is expected only, `Insert` is actual only.
pub fn lines(check: &Check) -> Vec<(ChangeTag, String)> {
    let side = |value: Option<&Value>| match value {
        // Commas would mark a line as changed only because another follows it.
        Some(value) => layout(value).replace(",\n", "\n") + "\n",
        None => "(absent)\n".into(),
    };
    let actual = check.actual.as_ref().map(|actual| in_order_of(check.expected.as_ref(), actual));
    let (expected, actual) = (side(check.expected.as_ref()), side(actual.as_ref()));
    TextDiff::from_lines(&expected, &actual)
        .iter_all_changes()
        .map(|change| (change.tag(), change.value().trim_end_matches('\n').to_owned()))
        .collect()
}

/// `actual` spelt as `model` is, wherever the spelling is no difference.
fn in_order_of(model: Option<&Value>, actual: &Value) -> Value {
    match (model, actual) {
        (Some(model), _) if crate::compare::same("", model, actual) => model.clone(),
        (Some(Value::Object(model)), Value::Object(actual)) => model
            .keys()
            .chain(actual.keys())
            .filter_map(|key| Some((key.clone(), in_order_of(model.get(key), actual.get(key)?))))
            .collect(),
        (Some(Value::Array(model)), Value::Array(actual)) => {
            actual.iter().enumerate().map(|(index, item)| in_order_of(model.get(index), item)).collect()
        }
        _ => actual.clone(),
    }
}

/// The lines of a check with `-` before the expected and `+` before the actual.
pub fn unified(check: &Check) -> String {
    lines(check).iter().map(|(tag, line)| format!("{tag} {line}\n")).collect()
}
