//! From many violations to one finding for each cause.

use std::time::Instant;

use anyhow::Result;
use serde::Serialize;
use webmcp_conform_core::compare::{Subject, Symptom};
use webmcp_conform_core::{EntryKind, Expectations, Known, Scenario, Status, Suite};
use webmcp_conform_system::interrupt;

use crate::confirmation::confirm;
use crate::grouping::Evidence;
use crate::narrowing::{Example, Narrowing};
use crate::signature::Content;
use crate::suite_cases::SuiteCases;
use crate::{Fault, Finding, Input, Judge, Signature, Violation, oracles, reduce};

const MAX_UNSTEADY: usize = 50;

/// Remembers the wrong behaviours seen so far, and those that the expectations list.
pub struct Triage<'e> {
    expectations: &'e Expectations,
    suite_cases: Option<SuiteCases<'e>>,
    narrowing: Narrowing,
    seen: Vec<Seen>,
    findings: Vec<Finding>,
    /// Each with the position of its finding.
    evidence: Vec<(Evidence, usize)>,
    /// Reduce every violation, even one that a signature already covers.
    pub is_thorough: bool,
    /// What has become of the violations.
    pub tally: Tally,
}

struct Seen {
    signature: Signature,
    owner: Owner,
    is_stored: bool,
}

/// What accounts for a wrong behaviour: an entry of the expectations, or a finding.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    /// It lists the very signature.
    Entry(usize),
    /// An entry has a pattern or an id that fits.
    Pattern,
    Finding(usize),
}

/// What became of the violations.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// All of them.
    pub violations: usize,
    /// Those that were reduced, and not just recognised by a signature.
    pub reduced: usize,
    /// Those that did not happen again, or not in a fresh page.
    pub unconfirmed: usize,
    /// The first of those. They may be races, or effects of an earlier page.
    pub unsteady: Vec<Unsteady>,
    /// The signatures that the expectations account for.
    pub muted: Vec<Signature>,
}

/// A violation that could not be confirmed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unsteady {
    /// What was wrong.
    pub message: String,
    /// The input.
    pub scenario: Scenario,
}

impl<'e> Triage<'e> {
    /// With a suite, a finding names the case that already shows it.
    pub fn new(expectations: &'e Expectations, suite: Option<&'e Suite>) -> Self {
        let stored = expectations.entries().iter().enumerate().flat_map(|(index, known)| {
            let signatures = known.findings.iter().filter_map(|text| Signature::parse(text));
            signatures.map(move |signature| Seen { signature, owner: Owner::Entry(index), is_stored: true })
        });
        Self {
            expectations,
            suite_cases: suite.map(SuiteCases::new),
            narrowing: Narrowing::default(),
            seen: stored.collect(),
            findings: Vec::new(),
            evidence: Vec::new(),
            is_thorough: false,
            tally: Tally::default(),
        }
    }

    /// The findings so far, in the order in which they came.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// What to add to the expectations, so that the same inputs give no finding.
    pub fn entries_to_add(&self) -> Vec<Known> {
        let entry = |seen: &Seen| {
            let known = match seen.owner {
                Owner::Entry(index) => self.expectations.entries()[index].clone(),
                Owner::Pattern => return None,
                Owner::Finding(index) => {
                    let finding = &self.findings[index];
                    let listed = finding.suite_case.as_ref().and_then(|id| self.expectations.for_case(id));
                    listed
                        .cloned()
                        .unwrap_or_else(|| Known::draft(&finding.signature.to_string(), Status::Fail))
                }
            };
            Some(Known { cases: Vec::new(), findings: vec![seen.signature.to_string()], ..known })
        };
        // A later signature may cover an earlier one.
        let is_needed = |seen: &&Seen| {
            let covers =
                |other: &Seen| other.signature != seen.signature && other.signature.covers(&seen.signature);
            !seen.is_stored && !self.seen.iter().any(|other| other.owner != Owner::Pattern && covers(other))
        };
        // A run that found nothing leaves the file alone.
        self.seen.iter().filter(|_| !self.findings.is_empty()).filter(is_needed).filter_map(entry).collect()
    }

    /// Makes a finding of the violation, unless it is muted, known or unsteady.
    pub fn consider(&mut self, input: &Input, violation: &Violation, judge: &mut Judge<'_>) -> Result<()> {
        if self.recognises(input, violation) { Ok(()) } else { self.investigate(input, violation, judge) }
    }

    pub(crate) fn stop_reducing_at(&mut self, deadline: Option<Instant>) {
        self.narrowing.deadline = deadline;
    }

    /// Counts a violation, and says whether it can be accounted for without running anything.
    pub(crate) fn recognises(&mut self, input: &Input, violation: &Violation) -> bool {
        self.tally.violations += 1;
        // What came after cannot be the cause.
        let content = || Content::of(&input.until(violation.step).scenario);
        !self.is_thorough && self.owner_of(&Signature::new(violation, content())).is_some()
    }

    pub(crate) fn investigate(
        &mut self,
        input: &Input,
        violation: &Violation,
        judge: &mut Judge<'_>,
    ) -> Result<()> {
        let shorter = input.until(violation.step);
        if let Some((page, violations)) = self.as_page(&shorter, violation, judge) {
            return violations.iter().try_for_each(|violation| self.consider(&page, violation, judge));
        }
        self.tally.reduced += 1;
        // The oracles may need the later steps in order to see the effect.
        let Some(start) =
            [&shorter, input].into_iter().find_map(|one| self.narrowing.reproduce(one, violation, judge))
        else {
            self.add_unconfirmed(input, violation);
            return Ok(());
        };
        let minimal = self.narrowing.apply(reduce::minimise, &start, judge);
        if self.owner_of(&minimal.signature).is_some() {
            return Ok(());
        }
        let plainest = self.narrowing.apply(reduce::generalise, &minimal, judge);
        let owner = match self.owner_of(&plainest.signature) {
            Some(owner) => Some(owner),
            None if self.is_muted(&plainest.signature) || self.is_muted(&minimal.signature) => {
                self.tally.muted.push(plainest.signature.clone());
                Some(Owner::Pattern)
            }
            None => self.report(&plainest, judge)?,
        };
        for Example { signature, .. } in [plainest, minimal] {
            if let Some(owner) =
                owner.filter(|_| !self.seen.iter().any(|seen| seen.signature.covers(&signature)))
            {
                self.seen.push(Seen { signature, owner, is_stored: false });
            }
        }
        Ok(())
    }

    /// Tools that differ after a change may differ just as well in a page that loads that way.
    fn as_page(
        &mut self,
        input: &Input,
        violation: &Violation,
        judge: &mut Judge<'_>,
    ) -> Option<(Input, Vec<Violation>)> {
        let Fault::Differs(Symptom { subject: Subject::Field(EntryKind::Tools, _), .. }) = violation.fault
        else {
            return None;
        };
        let page = Input::from(oracles::fresh_parse_of(&input.scenario)?.as_str());
        let violations = self.narrowing.violations(&page, judge).to_vec();
        violations.iter().any(|own| own.place == violation.place).then_some((page, violations))
    }

    fn owner_of(&mut self, signature: &Signature) -> Option<Owner> {
        let seen = self.seen.iter().find(|seen| seen.signature.covers(signature))?;
        if seen.is_stored && !self.tally.muted.contains(&seen.signature) {
            self.tally.muted.push(seen.signature.clone());
        }
        Some(seen.owner)
    }

    fn is_muted(&self, signature: &Signature) -> bool {
        self.expectations.for_finding(&signature.to_string()).is_some()
            || signature.ids().iter().any(|id| self.expectations.for_case(id).is_some())
    }

    fn report(&mut self, example: &Example, judge: &mut Judge<'_>) -> Result<Option<Owner>> {
        // After an interrupt every run fails, which would confirm a crash.
        let Some(mut finding) = confirm(example, judge)?.filter(|_| !interrupt::is_requested()) else {
            self.add_unconfirmed(&example.input, &example.violation);
            return Ok(None);
        };
        let cases = self.suite_cases.as_mut();
        let case =
            cases.and_then(|cases| cases.showing(example, self.expectations, &mut self.narrowing, judge));
        finding.suite_case = case.map(|case| case.id.clone());
        let evidence = Evidence { example: example.clone(), rule: case.map(|case| case.rule.clone()) };
        let index =
            self.evidence.iter().find(|(earlier, _)| earlier.shares_a_cause_with(&evidence)).map(|own| own.1);
        match index {
            Some(index) => self.findings[index].related.push(finding),
            None => self.findings.push(finding),
        }
        let index = index.unwrap_or(self.findings.len() - 1);
        self.evidence.push((evidence, index));
        Ok(Some(Owner::Finding(index)))
    }

    fn add_unconfirmed(&mut self, input: &Input, violation: &Violation) {
        if interrupt::is_requested() {
            return;
        }
        self.tally.unconfirmed += 1;
        if self.tally.unsteady.len() < MAX_UNSTEADY {
            self.tally
                .unsteady
                .push(Unsteady { message: violation.to_string(), scenario: input.scenario.clone() });
        }
    }
}
