//! JSON as JavaScript treats it.

use serde_json::{Map, Value};

/// An object's entries in JavaScript's order: array indices ascending, then the rest as written.
pub fn entries(object: &Map<String, Value>) -> Vec<(&String, &Value)> {
    let index = |key: &str| key.parse::<u32>().ok().filter(|index| index.to_string() == key);
    let mut entries: Vec<_> = object.iter().collect();
    entries.sort_by_key(|(key, _)| index(key).unwrap_or(u32::MAX));
    entries
}

/// `JSON.stringify(value)`
pub fn stringify(value: &Value) -> String {
    let join = |items: Vec<String>| items.join(",");
    match value {
        Value::Number(number) => ryu_js::Buffer::new().format(number.as_f64().unwrap_or_default()).into(),
        Value::Array(items) => format!("[{}]", join(items.iter().map(stringify).collect())),
        Value::Object(object) => {
            let member =
                |(key, value): (&String, _)| format!("{}:{}", Value::from(key.as_str()), stringify(value));
            format!("{{{}}}", join(entries(object).into_iter().map(member).collect()))
        }
        _ => value.to_string(),
    }
}

/// A string as it is, and anything else as JSON.
pub fn to_text(value: &Value) -> String {
    value.as_str().map_or_else(|| stringify(value), String::from)
}
