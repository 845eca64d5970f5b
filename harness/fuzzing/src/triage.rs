//! From many violations to one finding for each cause.

use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;
use webmcp_conform_core::{Expectations, Known, Scenario, Status, Suite};
use webmcp_conform_system::interrupt;

use crate::catalogue::{Catalogue, Owner, Seen};
use crate::grouping::Evidence;
use crate::lead::{End, Inquirer, Lead};
use crate::{Finding, Input, Judge, Signature, Violation};

const MAX_UNSTEADY: usize = 50;

/// Remembers the wrong behaviours seen so far, and those that the expectations list.
pub struct Triage<'e> {
    expectations: &'e Expectations,
    pub(crate) inquirer: Arc<Inquirer<'e>>,
    pub(crate) catalogue: Catalogue,
    findings: Vec<Finding>,
    /// Each with the position of its finding.
    evidence: Vec<(Evidence, usize)>,
    /// What has become of the violations.
    pub tally: Tally,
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

impl Unsteady {
    pub(crate) fn new(input: &Input, violation: &Violation) -> Self {
        Self { message: violation.to_string(), scenario: input.scenario.clone() }
    }
}

impl<'e> Triage<'e> {
    /// With a suite, a finding names the case that already shows it.
    pub fn new(expectations: &'e Expectations, suite: Option<&'e Suite>) -> Self {
        Self {
            expectations,
            inquirer: Arc::new(Inquirer::new(expectations, suite)),
            catalogue: Catalogue::of(expectations),
            findings: Vec::new(),
            evidence: Vec::new(),
            tally: Tally::default(),
        }
    }

    /// Whether to reduce every violation, even one that a signature already covers.
    pub fn thorough(mut self, is_thorough: bool) -> Self {
        self.catalogue.is_thorough = is_thorough;
        self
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
        let all = &self.catalogue.seen;
        // A later signature may cover an earlier one.
        let is_needed = |seen: &&Seen| {
            let covers =
                |other: &Seen| other.signature != seen.signature && other.signature.covers(&seen.signature);
            !seen.is_stored && !all.iter().any(|other| other.owner != Owner::Pattern && covers(other))
        };
        // A run that found nothing leaves the file alone.
        all.iter().filter(|_| !self.findings.is_empty()).filter(is_needed).filter_map(entry).collect()
    }

    /// Makes a finding of the violation, unless it is muted, known or unsteady.
    pub fn consider(&mut self, input: &Input, violation: &Violation, judge: &mut Judge<'_>) -> Result<()> {
        let inquirer = self.inquirer.clone();
        for lead in Lead::all(input.clone(), std::slice::from_ref(violation)) {
            self.account_for(lead, &mut |lead| inquirer.advance(lead, judge).map(|()| true))?;
        }
        Ok(())
    }

    /// Takes a lead as far as it must go, and says whether `advance` was willing to. The outcome is
    /// the same however far a worker had already taken it.
    pub(crate) fn account_for(
        &mut self,
        mut lead: Lead,
        advance: &mut dyn FnMut(&mut Lead) -> Result<bool>,
    ) -> Result<bool> {
        while self.catalogue.needs_inquiry(&lead) {
            if !advance(&mut lead)? {
                return Ok(false);
            }
        }
        self.tally.violations += 1;
        let owner = match (self.catalogue.recognise(&lead), lead.end.take()) {
            (Some((stage, seen)), _) => {
                if seen.is_stored && !self.tally.muted.contains(&seen.signature) {
                    self.tally.muted.push(seen.signature.clone());
                }
                lead.reduced.truncate(stage);
                if stage == 0 {
                    return Ok(true);
                }
                Some(seen.owner)
            }
            (None, Some(End::InPage(leads))) => {
                return leads
                    .into_iter()
                    .try_fold(true, |all, lead| Ok(self.account_for(lead, advance)? && all));
            }
            (None, Some(End::Muted)) => {
                self.tally.muted.extend(lead.signatures().last().cloned());
                Some(Owner::Pattern)
            }
            (None, Some(End::Confirmed(confirmed))) => Some(self.add_finding(confirmed.0, confirmed.1)),
            (None, Some(End::Unconfirmed(unsteady))) => {
                self.add_unconfirmed(unsteady);
                None
            }
            (None, None) => unreachable!("such a lead needs an inquiry"),
        };
        self.tally.reduced += 1;
        if let Some(owner) = owner {
            self.catalogue.learn(&lead, owner);
        }
        Ok(true)
    }

    fn add_finding(&mut self, finding: Finding, evidence: Evidence) -> Owner {
        let index =
            self.evidence.iter().find(|(earlier, _)| earlier.shares_a_cause_with(&evidence)).map(|own| own.1);
        match index {
            Some(index) => self.findings[index].related.push(finding),
            None => self.findings.push(finding),
        }
        let index = index.unwrap_or(self.findings.len() - 1);
        self.evidence.push((evidence, index));
        Owner::Finding(index)
    }

    fn add_unconfirmed(&mut self, unsteady: Unsteady) {
        if interrupt::is_requested() {
            return;
        }
        self.tally.unconfirmed += 1;
        if self.tally.unsteady.len() < MAX_UNSTEADY {
            self.tally.unsteady.push(unsteady);
        }
    }
}
