//! What there is to find out about one violation. It depends on no other, so any worker may do it.

use std::sync::Arc;

use anyhow::Result;
use webmcp_conform_core::compare::{Subject, Symptom};
use webmcp_conform_core::{EntryKind, Expectations, Suite};
use webmcp_conform_system::interrupt;

use crate::confirmation::confirm;
use crate::grouping::Evidence;
use crate::narrowing::{Example, Narrowing};
use crate::signature::Content;
use crate::suite_cases::SuiteCases;
use crate::{Fault, Finding, Input, Judge, Signature, Unsteady, Violation, oracles, reduce};

/// A violation, and how far the inquiry into it has come.
pub(crate) struct Lead {
    pub input: Arc<Input>,
    pub violation: Violation,
    /// Of the input as it is, up to the step that shows the violation.
    pub signature: Signature,
    /// The input at its smallest, then the plainest of its relatives.
    pub reduced: Vec<Example>,
    /// The cost of the runs that crashed or hung so far.
    crashes: usize,
    pub end: Option<End>,
}

/// Where an inquiry ends, unless a signature that is already known ends it sooner.
pub(crate) enum End {
    /// A page with no steps shows it too, with these violations.
    InPage(Vec<Lead>),
    Unconfirmed(Unsteady),
    /// A pattern or an id in the expectations fits.
    Muted,
    Confirmed(Box<(Finding, Evidence)>),
}

impl Lead {
    pub fn all(input: Input, violations: &[Violation]) -> Vec<Self> {
        let input = Arc::new(input);
        let mut contents = std::collections::BTreeMap::new();
        let lead = |violation: &Violation| {
            // What came after cannot be the cause.
            let content = || Content::of(&input.until(violation.step).scenario);
            Self {
                signature: Signature::new(
                    violation,
                    contents.entry(violation.step).or_insert_with(content).clone(),
                ),
                input: input.clone(),
                violation: violation.clone(),
                reduced: Vec::new(),
                crashes: 0,
                end: None,
            }
        };
        violations.iter().filter(|violation| !violation.is_shadowed).map(lead).collect()
    }

    /// The signatures so far, in the order in which they were found.
    pub fn signatures(&self) -> impl Iterator<Item = &Signature> {
        std::iter::once(&self.signature).chain(self.reduced.iter().map(|example| &example.signature))
    }
}

/// Follows leads. Several threads share one, each with a judge of its own.
pub(crate) struct Inquirer<'e> {
    expectations: &'e Expectations,
    suite_cases: Option<SuiteCases<'e>>,
    pub narrowing: Narrowing,
}

impl<'e> Inquirer<'e> {
    pub fn new(expectations: &'e Expectations, suite: Option<&'e Suite>) -> Self {
        Self { expectations, suite_cases: suite.map(SuiteCases::new), narrowing: Narrowing::default() }
    }

    /// Takes a lead that has not ended one stage further.
    pub fn advance(&self, lead: &mut Lead, judge: &mut Judge<'_>) -> Result<()> {
        match &lead.reduced[..] {
            [] => self.minimise(lead, judge),
            [minimal] => {
                let plainest = self.narrowing.apply(reduce::generalise, minimal, &mut lead.crashes, judge);
                lead.reduced.push(plainest);
            }
            all if all.iter().any(|example| self.is_muted(&example.signature)) => lead.end = Some(End::Muted),
            [.., plainest] => lead.end = Some(self.confirm(plainest, judge)?),
        }
        Ok(())
    }

    fn minimise(&self, lead: &mut Lead, judge: &mut Judge<'_>) {
        let shorter = lead.input.until(lead.violation.step);
        if let Some(leads) = self.in_page(&shorter, &lead.violation, judge) {
            lead.end = Some(End::InPage(leads));
            return;
        }
        // The oracles may need the later steps in order to see the effect.
        let reproduce = |input| self.narrowing.reproduce(input, &lead.violation, judge);
        match [&shorter, &*lead.input].into_iter().find_map(reproduce) {
            Some(start) => {
                lead.reduced.push(self.narrowing.apply(reduce::minimise, &start, &mut lead.crashes, judge));
            }
            None => lead.end = Some(End::Unconfirmed(Unsteady::new(&lead.input, &lead.violation))),
        }
    }

    /// Tools that differ after a change may differ just as well in a page that loads that way.
    fn in_page(&self, input: &Input, violation: &Violation, judge: &mut Judge<'_>) -> Option<Vec<Lead>> {
        let Fault::Differs(Symptom { subject: Subject::Field(EntryKind::Tools, _), .. }) = violation.fault
        else {
            return None;
        };
        let page = Input::from(oracles::fresh_parse_of(&input.scenario)?.as_str());
        let violations = self.narrowing.violations(&page, judge);
        violations.iter().any(|own| own.place == violation.place).then(|| Lead::all(page, &violations))
    }

    fn is_muted(&self, signature: &Signature) -> bool {
        self.expectations.for_finding(&signature.to_string()).is_some()
            || signature.ids().iter().any(|id| self.expectations.for_case(id).is_some())
    }

    fn confirm(&self, example: &Example, judge: &mut Judge<'_>) -> Result<End> {
        // After an interrupt every run fails, which would confirm a crash.
        let Some(mut finding) = confirm(example, judge)?.filter(|_| !interrupt::is_requested()) else {
            return Ok(End::Unconfirmed(Unsteady::new(&example.input, &example.violation)));
        };
        let cases = self.suite_cases.as_ref();
        let case = cases.and_then(|cases| cases.showing(example, self.expectations, &self.narrowing, judge));
        finding.suite_case = case.map(|case| case.id.clone());
        let evidence = Evidence { example: example.clone(), rule: case.map(|case| case.rule.clone()) };
        Ok(End::Confirmed(Box::new((finding, evidence))))
    }
}
