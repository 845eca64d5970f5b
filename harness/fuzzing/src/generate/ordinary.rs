//! Values that a person might enter, for forms whose handlers belong to a real site.

use regex_syntax::hir::{Class, Hir, HirKind};
use serde_json::{Value, json};

/// A schema does not say that a string is an address, a date or a long text, so each kind is here.
const TEXTS: &[&str] = &[
    "Example",
    "agent@example.com",
    "https://example.com/",
    "2040-06-15",
    "14:00",
    "2040-06-15T14:00",
    "2040-06",
    "2040-W24",
    "#336699",
    "An ordinary sentence, for a field that wants more than a few words.",
    "2025550123",
    "ab",
    "1",
];
/// The longest that a string made from a pattern may get.
const MAX_LENGTH: usize = 1000;

/// Candidates for one property of a tool's schema, best first. Each keeps to the property's type,
/// options and limits, and the caller asks the form which of them it accepts.
pub fn ordinary_values(property: &Value) -> Vec<Value> {
    let listed = |keyword: &str| property[keyword].as_array().into_iter().flatten();
    let constants = listed("anyOf").chain(listed("oneOf")).filter_map(|choice| choice.get("const"));
    let choices: Vec<_> = listed("enum").chain(constants).cloned().collect();
    match property["type"].as_str() {
        _ if !choices.is_empty() => choices,
        Some("boolean") => vec![true.into(), false.into()],
        Some("number" | "integer") => numbers(property),
        Some("array") => ordinary_values(&property["items"]).into_iter().map(|item| json!([item])).collect(),
        _ => {
            let pattern = property["pattern"].as_str().and_then(|pattern| regex_syntax::parse(pattern).ok());
            let matching =
                pattern.iter().flat_map(|pattern| [1, 8].map(|repeats| example_of(pattern, repeats)));
            let plain = TEXTS.iter().map(|text| text.to_string());
            plain.chain(matching).map(Value::from).collect()
        }
    }
}

fn numbers(property: &Value) -> Vec<Value> {
    let [least, most, step] = ["minimum", "maximum", "multipleOf"].map(|keyword| property[keyword].as_f64());
    // Without `multipleOf` the steps may start from the minimum.
    let (base, step) = step.map_or((least.unwrap_or(0.0), 1.0), |step| (0.0, step));
    let tidy = |number: f64| (number * 1e9).round() / 1e9;
    let start = least.unwrap_or(0.0_f64.min(most.unwrap_or(f64::MAX) - 2.0 * step));
    let first = base + tidy((start - base) / step).ceil() * step;
    let near = [first + step, first + 2.0 * step].map(tidy);
    let is_within =
        |number: &f64| least.is_none_or(|least| *number >= least) && most.is_none_or(|most| *number <= most);
    let as_json =
        |number: f64| if number == number as i64 as f64 { json!(number as i64) } else { json!(number) };
    near.into_iter().chain(least).chain(most).filter(is_within).map(as_json).collect()
}

/// A string that the pattern matches, with each part repeated as near to `repeats` times as it allows.
fn example_of(pattern: &Hir, repeats: u32) -> String {
    match pattern.kind() {
        HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0).into_owned(),
        HirKind::Class(Class::Unicode(class)) => {
            let holds = |c: &char| class.iter().any(|range| (range.start()..=range.end()).contains(c));
            let plain = ('a'..='z').chain('1'..='9').chain('!'..='~').find(holds);
            plain.or(class.iter().next().map(|range| range.start())).into_iter().collect()
        }
        HirKind::Repetition(repetition) => {
            let once = example_of(&repetition.sub, repeats);
            let count = repeats.min(repetition.max.unwrap_or(u32::MAX)).max(repetition.min);
            once.repeat((count as usize).min(MAX_LENGTH / once.len().max(1)))
        }
        HirKind::Capture(group) => example_of(&group.sub, repeats),
        HirKind::Concat(parts) => parts.iter().map(|part| example_of(part, repeats)).collect(),
        HirKind::Alternation(branches) => example_of(&branches[0], repeats),
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_to_their_limits_and_steps() {
        let values = |property| Value::from(ordinary_values(&property));
        assert_eq!(values(json!({ "type": "number", "multipleOf": 1 })), json!([1, 2]));
        assert_eq!(values(json!({ "type": "number", "minimum": 10, "multipleOf": 5 })), json!([15, 20, 10]));
        assert_eq!(values(json!({ "type": "number", "maximum": -1, "multipleOf": 0.1 }))[0], json!(-1.1));
        assert_eq!(values(json!({ "type": "number", "minimum": 0.5, "maximum": 0.5 })), json!([0.5, 0.5]));
    }

    #[test]
    fn a_pattern_gets_a_string_that_matches_it() {
        for (pattern, example) in
            [(r"[A-Z]{2}-\d{4}(x|y)", "AA-1111x"), (r"\w{3,5}", "aaaaa"), ("(a{99}){99}", &"a".repeat(990))]
        {
            assert!(
                ordinary_values(&json!({ "type": "string", "pattern": pattern })).contains(&json!(example)),
                "{pattern}"
            );
        }
    }

    #[test]
    fn choices_are_read_however_they_are_listed() {
        let items = json!({ "type": "string", "oneOf": [{ "const": "a" }, { "const": "b" }] });
        assert_eq!(
            ordinary_values(&json!({ "type": "array", "items": items })),
            [json!(["a"]), json!(["b"])]
        );
    }
}
