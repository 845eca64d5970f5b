//! Runs many cases: first each with no waiting, then those that need it with many instances at once.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Result;

use super::second_try::passes;
use super::worker::Learned;
use super::{Attempt, Options, Worker, with_shared_workers};
use crate::{Capability, Case, CaseResult, Factory, Info, RunError, Suite};

/// Plain cases go this many at a time, to save round trips. The others go alone, since they may be slow,
/// and an interrupt loses a whole batch.
const BATCH: usize = 16;
/// Once an implementation has hung, a case that takes longer is put aside, and gets its full time later.
const SHORT_TIMEOUT: Duration = Duration::from_secs(2);
/// Another instance is worth starting for this many cases that wait.
const CASES_PER_WAITING_INSTANCE: usize = 2;

/// What the first try made of a case.
enum FirstTry {
    /// It holds whatever the implementation's latency.
    Final(CaseResult),
    /// It holds if the implementation proves to be prompt.
    IfPrompt(CaseResult),
    NeedsWaiting,
    NeedsFullTimeout,
}

/// Judges each case, and hands each verdict to the sink as soon as it is certain, in no fixed order.
/// After an interrupt or an error, the cases with no certain verdict are left out.
pub fn run_cases(
    suite: &Suite,
    cases: &[&Case],
    factory: &Factory<'_>,
    options: Options,
    mut sink: impl FnMut(&Info, CaseResult) -> Result<()>,
) -> Result<()> {
    let learned = Arc::<Learned>::default();
    let (mut held, mut waiting, mut hung) = (Vec::new(), Vec::new(), Vec::new());
    // A browser is fastest while one case after another needs the same of it.
    let mut cases = cases.to_vec();
    cases.sort_by_key(|case| &case.scenario.needs);
    let mut batches = batches(&cases, options);
    spread_watching_cases(&mut batches);
    let first = Options { jobs: options.jobs + usize::from(options.has_spare), ..options };
    let work = |worker: &mut Worker<'_>, batch| (batch, worker.try_without_waiting(suite, batch));
    with_shared_workers(batches, factory, first, &learned, work, |info, (batch, tries)| {
        for (&case, first_try) in batch.iter().zip(tries) {
            match first_try {
                FirstTry::Final(result) => sink(info, result)?,
                FirstTry::IfPrompt(result) => held.push((case, result)),
                FirstTry::NeedsWaiting => waiting.push(case),
                FirstTry::NeedsFullTimeout => hung.push(case),
            }
        }
        match learned.latency.get() {
            Some(latency) if latency.is_late() => waiting.extend(held.drain(..).map(|(case, _)| case)),
            Some(_) => held.drain(..).try_for_each(|(_, result)| sink(info, result))?,
            None => {}
        }
        Ok(())
    })?;
    // Apart, since pages that loop would take the processor from those that are being watched.
    for group in [waiting, hung] {
        if !group.is_empty() && RunError::unless_interrupted().is_ok() {
            let useful = group.len().div_ceil(CASES_PER_WAITING_INSTANCE);
            let options = Options { jobs: options.waiting_jobs.min(useful).max(options.jobs), ..options };
            let work = |worker: &mut Worker<'_>, case| worker.judge(case, suite.rule(case));
            with_shared_workers(group, factory, options, &learned, work, &mut sink)?;
        }
    }
    Ok(())
}

fn batches<'c>(cases: &'c [&'c Case], options: Options) -> Vec<&'c [&'c Case]> {
    // The hosts that can be started many at once are the ones that play a batch of steps in one round trip.
    let takes_steps = options.waiting_jobs > 0;
    let is_plain = |Case { scenario, .. }: &Case| {
        use Capability::{Input, Steps, Tools};
        let can_batch = |need: &Capability| *need == Tools || takes_steps && matches!(need, Steps | Input);
        !options.isolate && scenario.wait_ms.is_empty() && scenario.needs.iter().all(can_batch)
    };
    let go_together =
        |a: &&Case, b: &&Case| is_plain(a) && is_plain(b) && a.scenario.needs == b.scenario.needs;
    // A few cases must still be spread over all the instances.
    let size = (cases.len() / (4 * options.jobs.max(1))).clamp(1, BATCH);
    cases.chunk_by(go_together).flat_map(|run| run.chunks(size)).collect()
}

/// Next to each other, or at the end, they would leave the processor idle.
fn spread_watching_cases(batches: &mut Vec<&[&Case]>) {
    let watching: Vec<_> = batches.extract_if(.., |batch| !batch[0].scenario.wait_ms.is_empty()).collect();
    let gap = batches.len() / (watching.len() + 2);
    for (batch, place) in watching.into_iter().zip(1..) {
        batches.insert(place * gap, batch);
    }
}

impl Worker<'_> {
    fn try_without_waiting(&mut self, suite: &Suite, cases: &[&Case]) -> Vec<FirstTry> {
        if self.is_known_late() {
            return cases.iter().map(|_| FirstTry::NeedsWaiting).collect();
        }
        let scenarios: Vec<_> = cases.iter().map(|case| case.scenario.clone()).collect();
        // A case that hangs in a batch costs its time twice.
        let size = if self.learned.has_hung.load(Ordering::Relaxed) { 1 } else { BATCH };
        let attempts: Vec<_> =
            scenarios.chunks(size).flat_map(|some| self.attempt_all(some, Self::first_timeout)).collect();
        let is_timed = attempts.iter().any(|attempt| attempt.notes.timing.is_some());
        // The other workers go on meanwhile.
        if is_timed && !self.learned.is_measuring.swap(true, Ordering::Relaxed) {
            self.latency();
        }
        cases.iter().zip(attempts).map(|(case, attempt)| self.assess(suite, case, attempt)).collect()
    }

    fn first_timeout(&self) -> Duration {
        // Only with many instances does putting a case aside save time.
        let is_short = self.options.waiting_jobs > 0 && self.learned.has_hung.load(Ordering::Relaxed);
        if is_short { self.options.timeout.min(SHORT_TIMEOUT) } else { self.options.timeout }
    }

    fn assess(&mut self, suite: &Suite, case: &Case, attempt: Attempt) -> FirstTry {
        let rule = suite.rule(case);
        if attempt.notes.timing.is_none() {
            return match attempt.outcome {
                Err(RunError::Timeout) if attempt.was_hurried => FirstTry::NeedsFullTimeout,
                _ => FirstTry::Final(attempt.verdict(case, rule)),
            };
        }
        let (scenario, is_right) = (&case.scenario, |seen: &_| passes(case, seen));
        let needs_waiting = |attempt: &Attempt| {
            attempt.may_be_late() && (!scenario.steps.is_empty() || attempt.is_wrong(is_right))
        };
        if needs_waiting(&attempt) {
            return FirstTry::NeedsWaiting;
        }
        let (attempt, isolate) = self.unless_accident(attempt, scenario, self.options.isolate, is_right);
        if needs_waiting(&attempt) {
            return FirstTry::NeedsWaiting;
        }
        FirstTry::IfPrompt(
            self.unless_timers_explain(attempt, scenario, isolate, is_right).verdict(case, rule),
        )
    }
}
