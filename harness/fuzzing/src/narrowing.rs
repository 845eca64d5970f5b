//! Reduces a probe to a finding, in as few runs of the implementation as will do.

use std::collections::HashMap;
use std::time::Instant;

use webmcp_conform_core::{Entry, EntryKind};
use webmcp_conform_reference::Reference;
use webmcp_conform_system::interrupt;

use crate::probe::field_of;
use crate::{Finding, Judge, Observer, Probe, Violation, reduce};

/// A crash or a timeout costs far more than any other run, so a reduction stops after this many.
const MAX_FAILED_RUNS: usize = 40;
/// Keeps memory flat over a long campaign.
const MAX_REMEMBERED: usize = 20_000;

pub(crate) struct Narrowing {
    judge: Judge,
    /// What earlier candidates showed. Reductions repeat their own, and end in much the same ones.
    verdicts: HashMap<sha1_smol::Digest, Vec<Violation>>,
}

impl Narrowing {
    pub fn new(judge: Judge) -> Self {
        Self { judge, verdicts: HashMap::new() }
    }

    /// `None` if the probe does not show the violation again. At the deadline it stops with what it has.
    pub fn finding(
        &mut self,
        probe: &Probe,
        original: &Violation,
        observer: &mut dyn Observer,
        deadline: Option<Instant>,
    ) -> Option<Finding> {
        if self.verdicts.len() > MAX_REMEMBERED {
            self.verdicts.clear();
        }
        let (mut failed_runs, mut latest) = (0, None);
        let allowed_ends = loose_ends(probe, original);
        reduce(probe, |candidate, may_rename| {
            let is_late =
                deadline.is_some_and(|deadline| Instant::now() > deadline) || failed_runs >= MAX_FAILED_RUNS;
            if interrupt::is_requested()
                || (is_late && latest.is_some())
                || loose_ends(candidate, original) > allowed_ends
            {
                return false;
            }
            let key = sha1_smol::Sha1::from(format!("{candidate:?}")).digest();
            let violations = self.verdicts.entry(key).or_insert_with(|| {
                let violations = candidate.judge(observer, self.judge).unwrap_or_default();
                failed_runs += violations.iter().map(|violation| cost_of(&violation.symptom)).sum::<usize>();
                violations
            });
            let same = violations
                .iter()
                .find(|found| found.kind == original.kind && (may_rename || found.place == original.place));
            same.map(|violation| latest = Some((candidate.clone(), violation.clone()))).is_some()
        })?;
        latest.map(|(probe, violation)| Finding::new(probe, violation))
    }
}

/// By the model, how many steps have lost their tool or target, or whether a page has lost its last
/// tool. A candidate that adds to these has lost its point, and is not worth a run.
fn loose_ends(probe: &Probe, violation: &Violation) -> usize {
    let Ok(seen) = Reference::observe(&probe.recording(|kind| kind == EntryKind::Result)) else { return 0 };
    if violation.step == 0 {
        let needs_a_tool = !violation.is_invariant && violation.symptom != "tool is extra";
        return usize::from(!probe.is_sequence() && needs_a_tool && seen.tools.is_empty());
    }
    // These name no element, and may well go once what they answer has gone.
    let answers =
        |entry: &Entry| ["resolve", "reject", "abort"].iter().any(|name| field_of(entry, "action") == *name);
    let is_loose = |entry: &&Entry| {
        (entry.kind() == EntryKind::Threw && !answers(entry)) || field_of(entry, "outcome") == "unknown-tool"
    };
    seen.trace.iter().filter(is_loose).count()
}

fn cost_of(symptom: &str) -> usize {
    match symptom {
        "timeout" => 10,
        "crash" => 1,
        _ => 0,
    }
}
