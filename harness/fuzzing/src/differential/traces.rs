//! Differences between two traces, step by step.

use serde_json::Value;
use webmcp_conform_core::compare::{Deviation, Difference, Subject, Symptom, differences};
use webmcp_conform_core::{CallOutcome, Entry, EntryKind, Fact, Observation, Scenario, trace_view};

use super::{Scope, tools, watch};
use crate::recording::{listings, step_of};
use crate::signature::behaviour;
use crate::violation::Claim;
use crate::{Fault, Violation};

/// How two traces differ. Once the two pages are in different states, all that follows is a
/// consequence, so nothing later is compared.
#[derive(Default)]
pub(crate) struct Divergence {
    /// Earlier differences that left the state alone.
    harmless: Vec<Violation>,
    of_state: Option<Violation>,
}

impl Divergence {
    /// The violations up to the first of state, which may be an invariant that is broken no later.
    pub fn until(mut self, broken: Option<Violation>) -> Vec<Violation> {
        let shadowed =
            self.of_state.take_if(|own| broken.as_ref().is_some_and(|broken| broken.step == own.step));
        let first = broken.into_iter().chain(self.of_state).min_by_key(|violation| violation.step);
        self.harmless.retain(|earlier| first.as_ref().is_none_or(|first| earlier.step < first.step));
        let shadowed = shadowed.map(|violation| Violation { is_shadowed: true, ..violation });
        self.harmless.into_iter().chain(first).chain(shadowed).collect()
    }
}

pub(crate) fn traces(
    scenario: &Scenario,
    expected: &Observation,
    actual: &Observation,
    scope: Scope,
) -> Divergence {
    let mut divergence = Divergence::default();
    if expected.trace == actual.trace {
        return divergence;
    }
    for step in 1..=scenario.steps.len() {
        let (wanted, seen) = (entries(expected, step), entries(actual, step));
        let mut found = Vec::from_iter(changed_tools(expected, actual, step));
        if wanted != seen {
            found.extend(compare(&entries(expected, step - 1), &wanted, &seen, scope));
        }
        found.iter_mut().for_each(|violation| violation.step = step);
        let of_state = found.iter().filter_map(|violation| Some((precedence(&violation.fault)?, violation)));
        if let Some((_, first)) = of_state.min_by_key(|(precedence, _)| *precedence) {
            divergence.of_state = Some(first.clone());
            break;
        }
        found.dedup_by(|later, first| (&later.fault, &later.behaviour) == (&first.fault, &first.behaviour));
        divergence.harmless.extend(found);
    }
    divergence
}

/// What happened in a step. That a call is still pending at the end is no event.
fn entries(observation: &Observation, step: usize) -> Vec<&Entry> {
    let is_event = |entry: &&Entry| match &entry.fact {
        Fact::Tools { .. } => false,
        Fact::Result(result) => result.outcome != CallOutcome::Pending,
        _ => true,
    };
    observation.trace.iter().filter(|entry| step_of(entry) == step).filter(is_event).collect()
}

fn changed_tools(expected: &Observation, actual: &Observation, step: usize) -> Option<Violation> {
    let after = |side| listings(side).find_map(|(own, tools)| (own == step).then_some(tools));
    let first = tools(after(expected)?, after(actual)?).into_iter().next()?;
    let subject = Subject::Field(EntryKind::Tools, "tools".into());
    let fault = Fault::Differs(Symptom { subject, deviation: Deviation::Differs });
    Some(Violation {
        behaviour: behaviour::of_tools(&first),
        claim: Claim::Trace(vec![watch(EntryKind::Tools, Some("tools")), watch(EntryKind::Tools, None)]),
        ..Violation::shown_by(fault, &first)
    })
}

/// `before` holds the expected entries of the step before.
fn compare(before: &[&Entry], expected: &[&Entry], actual: &[&Entry], scope: Scope) -> Vec<Violation> {
    let view = |side: &[&Entry]| Value::from(trace_view(side.iter().copied(), scope.watches()));
    let violation = |difference: &Difference| {
        let symptom = as_outcome(difference).unwrap_or_else(|| difference.symptom.clone());
        let watches = match (&symptom.subject, &symptom.deviation) {
            (_, Deviation::Late) if scope == Scope::Modelled => return None,
            (_, Deviation::Late) => expected.iter().map(|entry| watch(entry.kind(), Some("step"))).collect(),
            (_, Deviation::Outcome { .. }) => {
                ["outcome", "step"].map(|field| watch(EntryKind::Result, Some(field))).into()
            }
            (Subject::Field(kind, field), _) => vec![watch(*kind, Some(field))],
            (Subject::Entry(kind), _) => vec![watch(*kind, None)],
            _ => return None,
        };
        let mut violation = Violation::shown_by(Fault::Differs(symptom), difference);
        violation.behaviour.extend(behaviour::circumstances(difference, before, expected));
        Some(Violation { claim: Claim::Trace(watches), ..violation })
    };
    differences("/trace", Some(&view(expected)), Some(&view(actual))).iter().filter_map(violation).collect()
}

/// A call that only one side settles in this step is pending on the other.
fn as_outcome(difference: &Difference) -> Option<Symptom> {
    let Symptom {
        subject: Subject::Entry(EntryKind::Result),
        deviation: Deviation::Missing | Deviation::Extra,
    } = difference.symptom
    else {
        return None;
    };
    let [expected, actual] = [&difference.expected, &difference.actual].map(|side| match side {
        Some(entry) => serde::Deserialize::deserialize(&entry["outcome"]).ok(),
        None => Some(CallOutcome::Pending),
    });
    let deviation = Deviation::Outcome { expected: expected?, actual: actual? };
    Some(Symptom { subject: Subject::Field(EntryKind::Result, "outcome".into()), deviation })
}

/// The order of the faults that leave two pages in different states, causes before their effects.
fn precedence(fault: &Fault) -> Option<u8> {
    let Fault::Differs(Symptom { subject, deviation }) = fault else { return None };
    let (kind, field) = match subject {
        Subject::Entry(kind) if *deviation != Deviation::Late => (kind, ""),
        Subject::Field(kind, field) => (kind, field.as_str()),
        _ => return None,
    };
    Some(match (kind, field) {
        (EntryKind::Threw, _) => 0,
        (EntryKind::Tools, _) => 1,
        (EntryKind::Result, "outcome") => 2,
        (EntryKind::Submit, "" | "target" | "submitter") => 3,
        (EntryKind::Submit, "agentInvoked") => 4,
        (EntryKind::Values, _) => 5,
        (EntryKind::Submit, "data") => 6,
        _ => return None,
    })
}
