//! Differences between two traces, each kind of entry and field on its own.

use std::cmp::Ordering;

use serde_json::Value;
use webmcp_conform_core::compare::{differences, same};
use webmcp_conform_core::{Entry, Watch, trace_view};

use crate::Violation;
use crate::probe::step_of;
use crate::violation::Claim;

type Channel = (&'static str, &'static [&'static str]);
/// Each with the step that it first shows in.
type Found = Vec<(usize, Violation)>;

/// A difference here leaves the two pages in different states. Causes come before their effects.
const OF_STATE: &[Channel] = &[
    ("exception", &["threw.step"]),
    ("tools after a change", &["tools.tools"]),
    ("outcome", &["result.outcome", "result.step"]),
    ("submit event", &["submit.submitter"]),
    ("agentInvoked", &["submit.agentInvoked"]),
    ("value", &["values"]),
    ("form data", &["submit.data"]),
];

/// A difference here changes nothing that comes later.
const HARMLESS: &[Channel] = &[
    ("result", &["result.value"]),
    ("error name", &["result.error"]),
    ("input event", &["input"]),
    ("change event", &["change"]),
    ("invalid event", &["invalid"]),
    ("focus event", &["focus"]),
    ("toolactivated", &["toolactivated"]),
    ("toolcancel", &["toolcancel"]),
    ("toolchange", &["toolchange.count"]),
    ("pseudo-class", &["active"]),
];

/// The differences of state, then the harmless ones.
pub(crate) fn traces(expected: &[Entry], actual: &[Entry]) -> (Found, Found) {
    if expected == actual {
        return Default::default();
    }
    let compare = |channels: &[Channel]| {
        channels.iter().filter_map(|channel| first_difference(*channel, expected, actual)).collect()
    };
    (compare(OF_STATE), compare(HARMLESS))
}

fn first_difference(
    (name, watched): Channel,
    expected: &[Entry],
    actual: &[Entry],
) -> Option<(usize, Violation)> {
    let watches: Vec<Watch> =
        watched.iter().map(|watch| watch.parse().expect("channels name real fields")).collect();
    let last = expected.iter().chain(actual).map(step_of).max()?;
    (0..=last).find_map(|step| {
        let side = |trace: &[Entry]| {
            trace_view(
                trace.iter().filter(|entry| entry.kind() == watches[0].kind && step_of(entry) == step),
                &watches,
            )
        };
        let (wanted, seen) = (side(expected), side(actual));
        let how = match seen.len().cmp(&wanted.len()) {
            Ordering::Less => "is missing",
            Ordering::Greater => "is extra",
            Ordering::Equal => "differs",
        };
        let (wanted, seen) = (Value::from(wanted), Value::from(seen));
        (!same("", &wanted, &seen)).then(|| {
            let symptom = if name == "outcome" { outcomes(&wanted, &seen) } else { format!("{name} {how}") };
            let message = differences(&format!("step {step}"), Some(&wanted), Some(&seen)).remove(0);
            (step, Violation::difference(symptom, message, Claim::ModelTrace(watched)))
        })
    })
}

/// Says how the first call that ends differently in a step does so.
fn outcomes(expected: &Value, actual: &Value) -> String {
    let results = |side: &Value| side.as_array().cloned().unwrap_or_default();
    let (expected, actual) = (results(expected), results(actual));
    let mut calls: Vec<_> =
        expected.iter().chain(&actual).filter_map(|result| result["call"].as_u64()).collect();
    calls.sort_unstable();
    let changed = calls.into_iter().find_map(|call| {
        let [wanted, seen] = [&expected, &actual].map(|side| {
            let result = side.iter().find(|result| result["call"] == call);
            result.and_then(|result| result["outcome"].as_str()).unwrap_or("pending")
        });
        (wanted != seen).then(|| format!("call is {seen} instead of {wanted}"))
    });
    changed.unwrap_or_else(|| "call ends at another time".into())
}
