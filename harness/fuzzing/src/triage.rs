//! From many violations to one finding for each cause.

use std::time::Instant;

use anyhow::Result;
use serde::Serialize;
use webmcp_conform_core::{Expectations, interrupt};

use crate::{Finding, Judge, Observer, Probe, Violation, features, reduce};

/// A crash or a timeout costs far more than any other run, so a reduction stops after this many.
const MAX_FAILED_RUNS: usize = 40;
/// Which lookalikes of a cause are reduced all the same, in case another cause hides behind it.
const RECHECKED_HITS: [usize; 5] = [10, 100, 1000, 10_000, 100_000];

/// Remembers the causes seen so far.
pub struct Triage<'e> {
    expectations: &'e Expectations,
    judge: Judge,
    causes: Vec<Cause>,
    /// Reduce every violation, even one that looks like a cause already seen.
    pub is_thorough: bool,
    /// A reduction that reaches this time stops with what it has.
    pub deadline: Option<Instant>,
    pub tally: Tally,
}

struct Cause {
    finding: Finding,
    /// Violations that were put down to it.
    hits: usize,
}

/// What became of the violations.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally {
    pub violations: usize,
    /// Those that were reduced, and not just matched to a cause by their features.
    pub reduced: usize,
    /// Those that did not happen again, or not in a fresh page.
    pub unconfirmed: usize,
    /// The signatures that the expectations account for.
    pub muted: Vec<String>,
}

impl<'e> Triage<'e> {
    pub fn new(expectations: &'e Expectations, judge: Judge) -> Self {
        Self {
            expectations,
            judge,
            causes: Vec::new(),
            is_thorough: false,
            deadline: None,
            tally: Tally::default(),
        }
    }

    /// The finding and its case file, if the violation has a new cause that is not muted.
    pub fn consider(
        &mut self,
        probe: &Probe,
        violation: &Violation,
        observer: &mut dyn Observer,
    ) -> Result<Option<(Finding, String)>> {
        self.tally.violations += 1;
        // What came after cannot be the cause, though the oracles may need it to see the effect.
        let (whole, probe) = (probe, &probe.until(violation.step));
        if !self.is_thorough
            && let Some(cause) = self.cause_within(&features::of(probe), violation)
        {
            cause.hits += 1;
            if !RECHECKED_HITS.contains(&cause.hits) {
                return Ok(None);
            }
        }
        self.tally.reduced += 1;
        let Some(finding) =
            [probe, whole].into_iter().find_map(|probe| self.reduced(probe, violation, observer))
        else {
            self.tally.unconfirmed += usize::from(!interrupt::is_requested());
            return Ok(None);
        };
        if self.cause_within(&finding.features, violation).is_some() {
            return Ok(None);
        }
        let is_muted = self
            .expectations
            .for_finding(&finding.signature)
            .or(self.expectations.for_case(&finding.id))
            .is_some();
        let case = if is_muted { None } else { finding.confirm(observer)? };
        // After an interrupt every run fails, which would confirm anything.
        if interrupt::is_requested() {
            return Ok(None);
        }
        if is_muted {
            self.tally.muted.push(finding.signature.clone());
        } else if case.is_none() {
            self.tally.unconfirmed += 1;
            return Ok(None);
        }
        self.causes.push(Cause { finding: finding.clone(), hits: 0 });
        Ok(case.map(|case| (finding, case)))
    }

    /// A cause of this kind that needs nothing but what is among these features.
    fn cause_within(&mut self, features: &features::Features, violation: &Violation) -> Option<&mut Cause> {
        self.causes.iter_mut().find(|cause| {
            cause.finding.violation.kind == violation.kind && cause.finding.features.is_subset(features)
        })
    }

    fn reduced(&self, probe: &Probe, original: &Violation, observer: &mut dyn Observer) -> Option<Finding> {
        let (mut failed_runs, mut latest) = (0, None);
        reduce(probe, |candidate, may_rename| {
            let is_late = self.deadline.is_some_and(|deadline| Instant::now() > deadline)
                || failed_runs >= MAX_FAILED_RUNS;
            if interrupt::is_requested() || (is_late && latest.is_some()) {
                return false;
            }
            let violations = candidate.judge(observer, self.judge).unwrap_or_default();
            failed_runs += violations.iter().map(|violation| cost_of(&violation.symptom)).sum::<usize>();
            let same = violations
                .into_iter()
                .find(|found| found.kind == original.kind && (may_rename || found.place == original.place));
            same.map(|violation| latest = Some((candidate.clone(), violation))).is_some()
        })?;
        latest.map(|(probe, violation)| Finding::new(probe, violation))
    }
}

fn cost_of(symptom: &str) -> usize {
    match symptom {
        "timeout" => 10,
        "crash" => 1,
        _ => 0,
    }
}
