//! The kinds of awkward value. A defect often needs one of them, whatever attribute it stands in.

use serde_json::Value;
use webmcp_conform_model::value::Decimal;
use webmcp_conform_model::{ControlType, Element};

type Test<T> = (&'static str, fn(T) -> bool);

type ElementTest = (&'static str, fn(Element<'_>) -> bool);

const OF_CHARACTERS: &[Test<char>] = &[
    ("unicode-space", is_unicode_space),
    ("control-character", |c| c.is_ascii_control() && !c.is_ascii_whitespace()),
    ("newline", |c| c == '\n' || c == '\r'),
];

/// Only the first that holds counts.
const OF_NUMBERS: &[Test<f64>] = &[
    (EXTREME_NUMBER, |number| number != 0.0 && !(1e-6..1e15).contains(&number.abs())),
    ("long-number", is_long),
];

/// For the other numbers. Everyday forms have these too.
const MILD: &[Test<f64>] = &[
    ("zero", |number| number == 0.0),
    ("negative-number", |number| number < 0.0),
    ("fraction", |number| number.fract() != 0.0),
];

const OF_ELEMENTS: &[ElementTest] = &[
    ("image-button", |element| ControlType::of(element) == Some(ControlType::Image)),
    ("named-non-field", |element| {
        use ControlType::{Button, Fieldset, Object, Output, Reset, Submit};
        element.has("name")
            && matches!(ControlType::of(element), Some(Submit | Reset | Button | Fieldset | Output | Object))
    }),
    ("blank-label", |element| {
        let own_text = || element.text_entering(|inner| !inner.is_labelable());
        &**element.local_name() == "label" && own_text().trim_ascii().is_empty()
    }),
];

const EXTREME_NUMBER: &str = "extreme-number";
const MALFORMED_NUMBER: &str = "malformed-number";
/// A step gives a form the `toolname` of another.
pub(super) const CONTESTED_NAME: &str = "contested-name";
/// Two radio buttons or checkboxes have one name and one value.
pub(super) const REPEATED_CHOICE: &str = "repeated-choice";
const ANY: &str = "any";
const UPPER_CASE: &str = "upper-case";

pub(super) fn is_name(word: &str) -> bool {
    let of_numbers = OF_NUMBERS.iter().chain(MILD).map(|test| test.0);
    let others = OF_CHARACTERS.iter().map(|test| test.0).chain(OF_ELEMENTS.iter().map(|test| test.0));
    of_numbers
        .chain(others)
        .chain([MALFORMED_NUMBER, CONTESTED_NAME, REPEATED_CHOICE, ANY, UPPER_CASE])
        .any(|name| name == word)
}

pub(crate) fn is_mild(word: &str) -> bool {
    MILD.iter().any(|(name, _)| *name == word)
}

/// Whether one reader or another takes it for white space, though HTML does not.
pub(super) fn is_unicode_space(c: char) -> bool {
    (c.is_whitespace() && !c.is_ascii_whitespace()) || c == '\u{feff}'
}

/// Whether it has more digits than a `printf` keeps by default.
pub(super) fn is_long(number: f64) -> bool {
    significant_digits(number) > 6
}

pub(super) fn significant_digits(number: f64) -> usize {
    format!("{number:e}").bytes().take_while(|byte| *byte != b'e').filter(u8::is_ascii_digit).count()
}

pub(super) fn of_text(text: &str) -> Vec<&'static str> {
    // A vertical tab is a space to some, which says more than that it is a control character.
    let kind = |c| OF_CHARACTERS.iter().find(|(_, holds)| holds(c)).map(|(name, _)| *name);
    text.chars().filter(|c| !c.is_ascii_graphic()).filter_map(kind).collect()
}

fn of_number(number: f64) -> Option<&'static str> {
    OF_NUMBERS.iter().chain(MILD).find(|(_, holds)| holds(number)).map(|(name, _)| *name)
}

fn of_written_number(text: &str) -> Option<&'static str> {
    let Some(number) = Decimal::parse(text).and(text.parse::<f64>().ok()) else {
        return Some(MALFORMED_NUMBER);
    };
    let underflows =
        number == 0.0 && text.chars().take_while(|c| !c.is_alphabetic()).any(|c| ('1'..='9').contains(&c));
    if underflows { Some(EXTREME_NUMBER) } else { of_number(number) }
}

pub(super) fn of_element(element: Element<'_>) -> Vec<&'static str> {
    OF_ELEMENTS.iter().filter(|(_, holds)| holds(element)).map(|(name, _)| *name).collect()
}

/// `is_numeric` says whether the element's value and bounds are numbers.
pub(super) fn of_attribute(name: &str, value: &str, is_numeric: bool) -> Vec<&'static str> {
    let is_keyword = value.eq_ignore_ascii_case(ANY) || ["type", "shadowrootmode"].contains(&name);
    let holds_number = ["step", "size", "minlength", "maxlength"].contains(&name)
        || (is_numeric && ["min", "max", "value"].contains(&name));
    let own = match value {
        _ if is_keyword && value.contains(char::is_uppercase) => Some(UPPER_CASE),
        ANY => Some(ANY),
        _ if holds_number => of_written_number(value),
        _ => None,
    };
    of_text(value).into_iter().chain(own).collect()
}

pub(super) fn of_json(value: &Value) -> Vec<&'static str> {
    match value {
        Value::String(text) => of_text(text),
        Value::Number(number) => Vec::from_iter(number.as_f64().and_then(of_number)),
        Value::Array(items) => items.iter().flat_map(of_json).collect(),
        Value::Object(members) => {
            members.iter().flat_map(|(name, member)| [of_text(name), of_json(member)].concat()).collect()
        }
        _ => Vec::new(),
    }
}
