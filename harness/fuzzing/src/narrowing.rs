//! Reduces an input while it shows the same wrong behaviour, in as few runs as will do.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use webmcp_conform_core::Status;
use webmcp_conform_system::interrupt;

use crate::prospects::shortcomings;
use crate::reduce::{Latitude, Predicate};
use crate::signature::{Content, oddities};
use crate::{Fault, Input, Judge, Signature, Violation};

/// A crash costs far more than any other run, so a reduction stops after this many.
const MAX_CRASHES: usize = 40;
const CRASHES_IN_A_TIMEOUT: usize = 10;
/// Keeps memory flat over a long campaign.
const MAX_REMEMBERED: usize = 20_000;

/// An input, and one violation that it shows.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub input: Input,
    pub violation: Violation,
    pub signature: Signature,
}

impl Example {
    pub fn new(input: Input, violation: Violation) -> Self {
        Self { signature: Signature::of_reduced(&violation, Content::of(&input.scenario)), input, violation }
    }

    /// The same wrong behaviour among the violations of another input.
    fn counterpart<'v>(
        &self,
        input: &Input,
        content: &Content,
        shown: impl Iterator<Item = &'v Violation>,
        latitude: Latitude,
    ) -> Option<Self> {
        let is_alike = |found: &&Violation| {
            found.fault == self.violation.fault
                && (latitude > Latitude::SameNames || found.place == self.violation.place)
        };
        let (signature, violation) = shown
            .filter(is_alike)
            .map(|found| (Signature::of_reduced(found, content.clone()), found))
            .find(|(signature, found)| {
                signature.behaviour.is_empty() || found.behaviour.is_subset(&self.violation.behaviour)
            })?;
        Some(Self { input: input.clone(), violation: violation.clone(), signature })
    }
}

#[derive(Default)]
pub(crate) struct Narrowing(Mutex<Shared>);

#[derive(Default)]
struct Shared {
    deadline: Option<Instant>,
    /// What earlier candidates showed. Reductions repeat their own, and end in much the same ones.
    verdicts: HashMap<sha1_smol::Digest, Arc<[Violation]>>,
}

impl Narrowing {
    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().expect("nothing panics with the lock")
    }

    /// At this time a reduction stops with what it has.
    pub fn stop_at(&self, deadline: Option<Instant>) {
        self.shared().deadline = deadline;
    }

    /// The violation as this input shows it, if it does.
    pub fn reproduce(&self, input: &Input, original: &Violation, judge: &mut Judge<'_>) -> Option<Example> {
        let (wanted, shown) = (Example::new(input.clone(), original.clone()), self.violations(input, judge));
        wanted.counterpart(input, &wanted.signature.content, shown.iter(), Latitude::SameNames)
    }

    /// Runs a reducer. A candidate never gains an awkward value, or a way of being wrong, since
    /// that is how a reduction slips from one defect to another. `crashes` adds up the cost of failed runs.
    pub fn apply(
        &self,
        reducer: fn(&Input, &mut Predicate<'_>),
        start: &Example,
        crashes: &mut usize,
        judge: &mut Judge<'_>,
    ) -> Example {
        let mut best = start.clone();
        let allowed = shortcomings(&start.input, &start.violation, true);
        reducer(&start.input, &mut |candidate, latitude| {
            let is_late = self.shared().deadline.is_some_and(|deadline| Instant::now() > deadline);
            if is_late || *crashes >= MAX_CRASHES || interrupt::is_requested() {
                return false;
            }
            let (content, limit) = (Content::of(&candidate.scenario), &best.signature.content);
            let is_within = match latitude {
                Latitude::Relatives => {
                    content.oddities.difference(&limit.oddities).all(|word| oddities::is_mild(word))
                }
                _ => content.is_within(limit),
            };
            if !is_within
                || shortcomings(candidate, &best.violation, latitude == Latitude::SameNames) > allowed
            {
                return false;
            }
            let shown = self.violations(candidate, judge);
            *crashes += shown.iter().map(|violation| cost_of(&violation.fault)).sum::<usize>();
            let Some(same) = best.counterpart(candidate, &content, shown.iter(), latitude) else {
                return false;
            };
            best = same;
            true
        });
        best
    }

    pub fn violations(&self, input: &Input, judge: &mut Judge<'_>) -> Arc<[Violation]> {
        let key = sha1_smol::Sha1::from(format!("{input:?}")).digest();
        if let Some(known) = self.shared().verdicts.get(&key) {
            return known.clone();
        }
        let violations: Arc<[_]> = judge.judge_one(input).unwrap_or_default().into();
        let verdicts = &mut self.shared().verdicts;
        if verdicts.len() >= MAX_REMEMBERED {
            verdicts.clear();
        }
        verdicts.insert(key, violations.clone());
        violations
    }
}

fn cost_of(fault: &Fault) -> usize {
    match fault {
        Fault::Fails(Status::Timeout) => CRASHES_IN_A_TIMEOUT,
        Fault::Fails(Status::Crash) => 1,
        _ => 0,
    }
}
