//! Differences between two lists of tools: one for each tool, parameter and keyword.

use webmcp_conform_core::compare::{Difference, Subject, differences, same};
use webmcp_conform_core::{Tool, tools_view};

pub(crate) fn tools(expected: &[Tool], actual: &[Tool]) -> Vec<Difference> {
    let agree = |(a, b): (&Tool, &Tool)| {
        (&a.name, &a.title, &a.description) == (&b.name, &b.title, &b.description)
            && same("", &a.input_schema, &b.input_schema)
    };
    if expected.len() == actual.len() && expected.iter().zip(actual).all(agree) {
        return Vec::new();
    }
    let (expected, actual) = (tools_view(expected), tools_view(actual));
    let within = |root| differences(&format!("/{root}"), expected.get(root), actual.get(root));
    let mut all = Some(within("tools")).filter(|all| !all.is_empty()).unwrap_or_else(|| within("names"));
    all.dedup_by(|later, first| (&later.symptom, &later.place) == (&first.symptom, &first.place));
    all.iter().filter(|own| !all.iter().any(|other| explains(other, own))).cloned().collect()
}

/// Whether the second difference may well follow from the first.
fn explains(cause: &Difference, effect: &Difference) -> bool {
    let is_keyword = |difference: &Difference, name: &str| matches!(&difference.symptom.subject, Subject::Keyword(keyword) if keyword == name);
    let is_same_parameter = cause.place == effect.place;
    match (&cause.symptom.subject, &effect.symptom.subject) {
        (own, other) if own == other => false,
        // Another description most likely means another form, whose every parameter would differ.
        (Subject::Description | Subject::Properties, _) => {
            cause.place.tool == effect.place.tool && effect.symptom.subject != Subject::Description
        }
        (Subject::Parameter, Subject::Required) => is_same_parameter,
        // Each of these decides what the keywords after it look like.
        (Subject::Keyword(_), Subject::Keyword(_)) => {
            is_same_parameter
                && (is_keyword(cause, "type") || (is_keyword(cause, "enum") && !is_keyword(effect, "type")))
        }
        _ => false,
    }
}
