//! How an actual value relates to the expected one, in words that hold for any input. They tell
//! two defects apart that have one symptom.

use serde_json::Value;
use webmcp_conform_core::compare::{Deviation, Difference, Subject};
use webmcp_conform_core::{CallOutcome, ControlState, Entry, EntryKind, Fact};

use super::{Words, oddities};

/// Their values are few, so the value itself is the best description.
const ENUMERATED: &[&str] = &["type", "error", "on", "interface", "valueType", "method"];

pub(crate) fn of(difference: &Difference) -> Words {
    let mut words = of_name(difference);
    let name = match &difference.symptom.subject {
        Subject::Keyword(name) | Subject::SchemaKeyword(name) | Subject::Field(_, name) => name.as_str(),
        Subject::Title | Subject::Description => "",
        _ => return words,
    };
    match (&difference.expected, &difference.actual) {
        _ if matches!(difference.symptom.deviation, Deviation::Outcome { .. }) => {}
        (_, Some(Value::String(text))) if ENUMERATED.contains(&name) => {
            words.insert(format!("got-{:.40}", text.replace(|c: char| !c.is_ascii_alphanumeric(), "-")));
        }
        (Some(expected), Some(actual)) => words.extend(relation(expected, actual)),
        (Some(_), None) if difference.symptom.deviation == Deviation::Differs => {
            words.extend(["lacks-part".into()])
        }
        (None, Some(_)) if difference.symptom.deviation == Deviation::Differs => {
            words.extend(["adds-part".into()])
        }
        _ => {}
    }
    words
}

fn of_name(difference: &Difference) -> Words {
    match difference.place.parameter.as_deref() {
        Some("") => ["unnamed".into()].into(),
        // An input's oddities may be anywhere in it, but these are in the very name.
        Some(name) if difference.symptom.subject == Subject::Parameter => {
            oddities::of_text(name).into_iter().map(|oddity| format!("named-with-{oddity}")).collect()
        }
        _ => Words::new(),
    }
}

/// For a fault that says only that tools differ.
pub(crate) fn of_tools(difference: &Difference) -> Words {
    let what = match &difference.symptom.subject {
        // A choice is in both, so that either may be the first to differ.
        Subject::Keyword(keyword) if keyword == "anyOf" => "enum".into(),
        subject => subject.to_string().replace(' ', "-"),
    };
    let how = match difference.symptom.deviation {
        Deviation::Missing => "lacks",
        Deviation::Extra => "adds",
        _ => "in",
    };
    of_name(difference).into_iter().chain([format!("{how}-{what}")]).collect()
}

/// What should have happened around a missing or extra event, where that is out of the ordinary.
/// `step` holds the expected entries of its step, and `before` those of the step before.
pub(crate) fn circumstances(difference: &Difference, before: &[&Entry], step: &[&Entry]) -> Words {
    let is_rejection = |entry: &&Entry| matches!(&entry.fact, Fact::Result(result) if result.outcome == CallOutcome::Rejected);
    let word = match difference.symptom.subject {
        Subject::Entry(EntryKind::Input | EntryKind::Change) => {
            let target = difference
                .expected
                .iter()
                .chain(&difference.actual)
                .find_map(|entry| entry["target"].as_str());
            let (before, after) = (state_of(target, before), state_of(target, step));
            before.iter().zip(&after).any(|(before, after)| before == after).then_some("unchanged")
        }
        Subject::Entry(kind) if kind.is_tool_event() => {
            step.iter().any(is_rejection).then_some("rejected-call")
        }
        _ => None,
    };
    word.into_iter().map(String::from).collect()
}

/// The states of the controls that go by this name.
fn state_of<'e>(target: Option<&str>, entries: &[&'e Entry]) -> Vec<&'e ControlState> {
    let values = entries.iter().rev().find_map(|entry| match &entry.fact {
        Fact::Values { values } => Some(values),
        _ => None,
    });
    values
        .into_iter()
        .flatten()
        .filter(|(name, _)| Some(name.as_str()) == target)
        .map(|(_, state)| state)
        .collect()
}

fn relation(expected: &Value, actual: &Value) -> Vec<String> {
    let word = match (expected, actual) {
        (_, Value::Null | Value::Bool(_)) => return vec![format!("got-{actual}")],
        _ if let Some((expected, actual)) = number(expected).zip(number(actual)) => {
            return vec![of_numbers(expected, actual)];
        }
        (Value::String(expected), Value::String(actual)) => return of_texts(expected, actual),
        (Value::Array(expected), Value::Array(actual)) if actual.len() < expected.len() => "fewer",
        (Value::Array(expected), Value::Array(actual)) if actual.len() > expected.len() => "more",
        _ => "replaced",
    };
    vec![word.into()]
}

/// Controls hold their numbers as text.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.is_finite())
}

fn of_numbers(expected: f64, actual: f64) -> String {
    let is_rounded_to = |digits: usize| format!("{expected:.*e}", digits - 1).parse() == Ok(actual);
    match actual {
        _ if actual == expected => "respelt",
        // Fewer digits could agree by chance.
        _ if (oddities::significant_digits(actual).max(4)..17).any(is_rounded_to) => "rounded",
        _ if actual < expected => "lower",
        _ => "higher",
    }
    .into()
}

fn of_texts(expected: &str, actual: &str) -> Vec<String> {
    let kinds = |verb: &str, longer: &str, shorter: &str| {
        let mut rest = shorter.chars().peekable();
        let surplus = longer.chars().filter(|c| rest.next_if_eq(c).is_none());
        let words: Vec<_> = surplus.map(|c| format!("{verb}-{}", kind_of(c))).collect();
        rest.next().is_none().then_some(words)
    };
    let words = kinds("loses", expected, actual).or_else(|| kinds("gains", actual, expected));
    let mut words = words.unwrap_or_else(|| vec!["replaced".into()]);
    // Where ordinary text comes or goes, the other kinds that go with it are chance.
    if let Some(text) = words.iter().position(|word| word.ends_with("-text")) {
        words = vec![words.swap_remove(text)];
    }
    words
}

fn kind_of(c: char) -> &'static str {
    match c {
        _ if c.is_ascii_whitespace() => "space",
        _ if oddities::is_unicode_space(c) => "unicode-space",
        _ if c.is_ascii() => "text",
        _ => "non-ascii",
    }
}
