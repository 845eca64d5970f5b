//! Looks for a case of the suite that already shows a finding.

use std::sync::OnceLock;

use webmcp_conform_core::compare::{self, Subject, Symptom};
use webmcp_conform_core::{Case, Expectations, Expected, Status, Suite, runner};

use crate::narrowing::{Example, Narrowing};
use crate::prospects::shortcomings;
use crate::signature::{Content, oddities};
use crate::{Fault, Input, Judge, Signature};

/// The whole suite would take longer than most runs of the fuzzer, so only the likeliest cases run.
const MAX_PAGES: usize = 150;
const MAX_SEQUENCES: usize = 12;
const PAGES_IN_BATCH: usize = 25;

pub(crate) struct SuiteCases<'s> {
    suite: &'s Suite,
    /// For each case, once there is a finding.
    contents: OnceLock<Vec<Content>>,
    /// For each case that has run, its symptoms if it fails.
    failures: Vec<OnceLock<Option<Vec<Symptom>>>>,
}

impl<'s> SuiteCases<'s> {
    pub fn new(suite: &'s Suite) -> Self {
        Self { suite, contents: OnceLock::new(), failures: vec![OnceLock::new(); suite.cases.len()] }
    }

    /// A case that fails, and whose scenario shows the same wrong behaviour.
    pub fn showing(
        &self,
        example: &Example,
        known: &Expectations,
        narrowing: &Narrowing,
        judge: &mut Judge<'_>,
    ) -> Option<&'s Case> {
        let cases = &self.suite.cases;
        let candidates = self.candidates(example, known);
        let mut batches = candidates.chunks(if example.input.is_sequence() { 1 } else { PAGES_IN_BATCH });
        let shows = |index: usize, judge: &mut Judge<'_>| {
            let Some(Some(symptoms)) = self.failures[index].get() else { return false };
            // A trace holds much that its case does not look at, and that is not why it fails.
            let is_why = match &example.violation.fault {
                Fault::Differs(symptom) if example.violation.step > 0 => symptoms.contains(symptom),
                _ => true,
            };
            let (input, content) = (Input::from(cases[index].scenario.clone()), &self.contents()[index]);
            let is_same = |shown| example.signature.covers(&Signature::new(shown, content.clone()));
            is_why && narrowing.violations(&input, judge).iter().any(is_same)
        };
        let found = batches.find_map(|batch| {
            self.run(batch, judge);
            batch.iter().find(|index| shows(**index, judge))
        });
        found.map(|index| &cases[*index])
    }

    fn contents(&self) -> &[Content] {
        self.contents
            .get_or_init(|| self.suite.cases.iter().map(|case| Content::of(&case.scenario)).collect())
    }

    /// The positions of the cases that have all that the example needs, the likeliest first.
    fn candidates(&self, example: &Example, known: &Expectations) -> Vec<usize> {
        let could_show = |(_, (case, content)): &(usize, (&Case, &Content))| {
            case.scenario.steps.is_empty() != example.input.is_sequence()
                && example.signature.content.is_within(content)
                // Another awkward value may be the whole reason why it fails.
                && content.oddities.difference(&example.signature.content.oddities).all(|word| oddities::is_mild(word))
        };
        let mut found: Vec<_> =
            self.suite.cases.iter().zip(self.contents()).enumerate().filter(could_show).collect();
        found.sort_by_cached_key(|(_, (case, content))| {
            let is_about = matches!(&example.violation.fault, Fault::Differs(symptom) if asserts(case, &symptom.subject));
            (!is_about, known.for_case(&case.id).is_none(), content.features.len() + content.oddities.len())
        });
        let lacks = |input: &Input| shortcomings(input, &example.violation, false);
        let allowed = lacks(&example.input);
        let hopeful =
            found.into_iter().filter(|(_, (case, _))| lacks(&case.scenario.clone().into()) <= allowed);
        let most = if example.input.is_sequence() { MAX_SEQUENCES } else { MAX_PAGES };
        hopeful.take(most).map(|(index, _)| index).collect()
    }

    /// Runs those of the cases that have not run yet.
    fn run(&self, positions: &[usize], judge: &mut Judge<'_>) {
        let new: Vec<_> =
            positions.iter().copied().filter(|&index| self.failures[index].get().is_none()).collect();
        let scenarios: Vec<_> = new.iter().map(|&index| self.suite.cases[index].scenario.clone()).collect();
        for (index, outcome) in new.into_iter().zip(judge.tested.observe_all(&scenarios)) {
            let case = &self.suite.cases[index];
            let result = runner::verdict(case, self.suite.rule(case), outcome);
            let symptoms = result.checks.iter().flat_map(|check| check.differences()).map(|own| own.symptom);
            self.failures[index]
                .get_or_init(|| Status::is_failure(result.status).then(|| symptoms.collect()));
        }
    }
}

fn asserts(case: &Case, subject: &Subject) -> bool {
    let is_watched = |kind| case.scenario.watch.contains(kind);
    matches!(subject, Subject::Entry(kind) if is_watched(kind))
        || case.expect.iter().any(|(path, expected)| {
            let value = if let Expected::Value(value) = expected { Some(value) } else { None };
            compare::subjects(path, value).iter().any(|(own, _)| own == subject)
        })
}
