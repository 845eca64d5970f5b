//! HTML's value sanitization: what a control makes of the text that it is given.

use super::{StepRange, Temporal, color, to_number};
use crate::{ControlType, Element};

/// The value that a control has after this text is assigned to it. `None` for a colour that the
/// model cannot be sure of.
pub fn sanitize(control: Element<'_>, kind: ControlType, text: &str) -> Option<String> {
    let one_line = || text.replace(['\r', '\n'], "");
    Some(match kind {
        ControlType::Text => one_line(),
        ControlType::Email if control.has("multiple") => {
            one_line().split(',').map(str::trim_ascii).collect::<Vec<_>>().join(",")
        }
        ControlType::Url | ControlType::Email => one_line().trim_ascii().into(),
        ControlType::TextArea => text.replace("\r\n", "\n").replace('\r', "\n"),
        ControlType::Number | ControlType::Temporal(_) if to_number(kind, text).is_none() => String::new(),
        ControlType::Temporal(Temporal::DateTime) => normalize_date_time(text),
        ControlType::Range => StepRange::of(control, kind).clamp(to_number(kind, text)).to_string(),
        ControlType::Color => color::sanitize(text)?,
        _ => text.into(),
    })
}

/// With a `T`, and with the shortest time that says the same.
fn normalize_date_time(valid: &str) -> String {
    let trimmed = if valid.contains('.') { valid.trim_end_matches('0').trim_end_matches('.') } else { valid };
    let has_seconds = trimmed.matches(':').count() == 2;
    trimmed.strip_suffix(":00").filter(|_| has_seconds).unwrap_or(trimmed).replace(' ', "T")
}
