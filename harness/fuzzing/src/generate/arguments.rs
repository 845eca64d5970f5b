//! Arguments drawn from a schema, and from just outside it.

use serde_json::{Map, Value, json};

use super::Dice;
use super::tables::{ADDRESSES, NAMES, NUMBERS, TEMPORALS, TEXTS};

/// A price, a coordinate and a phone number, whose digits must all arrive.
const LONG_NUMBERS: &[f64] = &[12345.67, -122.419416, 4155550123.0];

pub(super) fn for_schema(dice: &mut Dice<'_, '_>, schema: &Value) -> Value {
    let mut arguments = Vec::new();
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        if !dice.one_in(4) {
            let value = match dice.below(16) {
                0 => any_value(dice),
                1 => {
                    let right = for_property(dice, property);
                    nearly(dice, right)
                }
                _ => for_property(dice, property),
            };
            arguments.insert(dice.below(arguments.len() + 1), (name.clone(), value));
        }
    }
    if dice.one_in(24) {
        arguments.push((dice.entry(NAMES).into(), any_value(dice)));
    }
    Map::from_iter(arguments).into()
}

fn for_property(dice: &mut Dice<'_, '_>, property: &Value) -> Value {
    let choices = property["enum"].as_array().filter(|choices| !choices.is_empty());
    match (property["type"].as_str(), choices) {
        (_, Some(choices)) => dice.pick(choices),
        (Some("boolean"), _) => dice.one_in(2).into(),
        (Some("number" | "string"), _) if dice.one_in(8) => json!(dice.pick(LONG_NUMBERS)),
        (Some("number"), _) => number(dice, property),
        (Some("array"), _) => (0..dice.below(3)).map(|_| for_property(dice, &property["items"])).collect(),
        _ => match property["format"].as_str() {
            Some(format) if !format.contains('#') => temporal(dice, format).into(),
            format => {
                let table = if format.is_some() || dice.one_in(3) { ADDRESSES } else { TEXTS };
                dice.entry(table).into()
            }
        },
    }
}

/// A value as a careless agent might write it.
fn nearly(dice: &mut Dice<'_, '_>, right: Value) -> Value {
    let text = right.as_str().map_or_else(|| right.to_string(), String::from);
    match (dice.below(6), &right) {
        (0, _) => "".into(),
        (1, _) => text.to_uppercase().into(),
        (2, _) => format!(" {text}").into(),
        (3, Value::Array(items)) => items.first().cloned().unwrap_or_default(),
        (3, _) => json!([right]),
        (4, Value::Bool(is_true)) => u8::from(*is_true).into(),
        _ => text.into(),
    }
}

/// A bound, a step to either side of one, or any number.
fn number(dice: &mut Dice<'_, '_>, property: &Value) -> Value {
    let step = property["multipleOf"].as_f64().unwrap_or(1.0);
    let near = property[dice.pick(&["minimum", "maximum", "none"])].as_f64();
    let text = dice.entry(NUMBERS);
    match near {
        Some(bound) => json!(bound + step * dice.pick(&[0.0, 1.0, -1.0, 0.5, 2.0])),
        None => serde_json::from_str(text).ok().filter(|_| !dice.one_in(4)).unwrap_or_else(|| text.into()),
    }
}

/// Mostly of the kind that the format describes, whether or not it is valid.
fn temporal(dice: &mut Dice<'_, '_>, format: &str) -> &'static str {
    let shape = |text: &str| (text.contains('W'), text.contains(':'), text.contains('T'));
    let mut candidates = std::iter::repeat_with(|| dice.entry(TEMPORALS)).take(6);
    candidates.find(|text| shape(text) == shape(format)).unwrap_or_default()
}

pub(super) fn any_value(dice: &mut Dice<'_, '_>) -> Value {
    match dice.below(8) {
        0 | 1 => dice.entry(TEXTS).into(),
        2 | 3 => number(dice, &Value::Null),
        4 => dice.one_in(2).into(),
        5 => Value::Null,
        6 => json!([dice.entry(TEXTS)]),
        _ => json!({ "b": 1.5, "a": [null], "2": dice.entry(TEXTS) }),
    }
}
