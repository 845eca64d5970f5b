//! From many violations to one finding for each cause.

use std::time::Instant;

use anyhow::Result;
use serde::Serialize;
use webmcp_conform_core::{Expectations, Scenario};
use webmcp_conform_system::interrupt;

use crate::narrowing::Narrowing;
use crate::{Finding, Judge, Observer, Probe, Violation, features};

const MAX_UNSTEADY: usize = 50;
/// Which lookalikes of a cause are reduced all the same, in case another cause hides behind it.
const RECHECKED_HITS: [usize; 5] = [10, 100, 1000, 10_000, 100_000];

/// Remembers the causes seen so far.
pub struct Triage<'e> {
    expectations: &'e Expectations,
    narrowing: Narrowing,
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
    /// The first of those. They may be races, or effects of an earlier page.
    pub unsteady: Vec<Unsteady>,
    /// The signatures that the expectations account for.
    pub muted: Vec<String>,
}

/// A violation that could not be confirmed, with its input.
#[derive(Clone, Debug, Serialize)]
pub struct Unsteady {
    pub message: String,
    pub scenario: Scenario,
}

impl Tally {
    fn add_unconfirmed(&mut self, probe: &Probe, violation: &Violation) {
        self.unconfirmed += 1;
        if self.unsteady.len() < MAX_UNSTEADY {
            self.unsteady.push(Unsteady { message: violation.to_string(), scenario: probe.scenario.clone() });
        }
    }
}

impl<'e> Triage<'e> {
    pub fn new(expectations: &'e Expectations, judge: Judge) -> Self {
        Self {
            expectations,
            narrowing: Narrowing::new(judge),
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
        let is_thorough = self.is_thorough;
        if let Some(cause) = self.cause_within(&features::of(probe), violation) {
            cause.hits += 1;
            // Whatever is left after a reduction would have all the features of a cause that has none.
            if cause.finding.features.is_empty() || !(is_thorough || RECHECKED_HITS.contains(&cause.hits)) {
                return Ok(None);
            }
        }
        self.tally.reduced += 1;
        let mut starts = [probe].into_iter().chain((whole != probe).then_some(whole));
        let Some(finding) =
            starts.find_map(|probe| self.narrowing.finding(probe, violation, observer, self.deadline))
        else {
            if !interrupt::is_requested() {
                self.tally.add_unconfirmed(whole, violation);
            }
            return Ok(None);
        };
        if self.cause_within(&finding.features, violation).is_some() {
            return Ok(None);
        }
        if self.causes.iter().any(|cause| cause.finding.id == finding.id) {
            self.causes.push(Cause { finding, hits: 0 });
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
        if !is_muted && case.is_none() {
            self.tally.add_unconfirmed(&finding.probe, &finding.violation);
            return Ok(None);
        }
        if is_muted {
            self.tally.muted.push(finding.signature.clone());
        }
        self.causes.push(Cause { finding: finding.clone(), hits: 0 });
        Ok(case.map(|case| (finding, case)))
    }

    /// A cause of this kind that needs nothing but what is among these features.
    fn cause_within(&mut self, features: &features::Features, violation: &Violation) -> Option<&mut Cause> {
        self.causes.iter_mut().find(|Cause { finding, .. }| {
            // The lack of a name is no feature, so such a cause would pass for that of every parameter.
            let is_as_general = violation.is_at_unnamed() || !finding.violation.is_at_unnamed();
            finding.violation.kind == violation.kind && finding.features.is_subset(features) && is_as_general
        })
    }
}
