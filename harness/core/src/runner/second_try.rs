//! Makes sure that a wrong observation is not merely an early one.

use super::{Attempt, Worker};
use crate::{
    CallOutcome, Case, CaseResult, Check, Entry, Fact, Observation, Rule, RunError, Scenario, Timing,
};

/// How many timers of different lengths, each over the limit, may stand between a case and its pass.
const MAX_LONGER_TRIES: usize = 3;

impl Attempt {
    /// Whether a wrong observation from a browser may be none of the implementation's doing. A file that
    /// the page asks for may fail to arrive, and Chromium 150 has been seen not to answer a call in a frame
    /// that earlier pages had used.
    fn may_be_accident(&self, scenario: &Scenario, was_isolated: bool) -> bool {
        let is_pending = |entry: &Entry| matches!(&entry.fact, Fact::Result(result) if result.outcome == CallOutcome::Pending);
        let has_pending_call = self.outcome.as_ref().is_ok_and(|seen| seen.trace.iter().any(is_pending));
        self.notes.timing.is_some() && (!scenario.pages.is_empty() || has_pending_call && !was_isolated)
    }

    pub(super) fn is_wrong(&self, is_right: impl Fn(&Observation) -> bool) -> bool {
        self.outcome.as_ref().is_ok_and(|seen| !is_right(seen))
    }
}

impl Worker<'_> {
    /// The verdict on a case, with as many tries as that takes.
    pub fn judge(&mut self, case: &Case, rule: &Rule) -> CaseResult {
        self.examine(&case.scenario, self.options.isolate, |seen| passes(case, seen)).verdict(case, rule)
    }

    /// Runs a scenario so that latency up to [`Timing::LIMIT_MS`] cannot decide whether `is_right` holds.
    /// An observation that may be wrong only because of longer latency becomes [`RunError::TooSlow`].
    pub fn examine(
        &mut self,
        scenario: &Scenario,
        isolate: bool,
        is_right: impl Fn(&Observation) -> bool,
    ) -> Attempt {
        let first = self.watchful_attempt(scenario, isolate);
        let (mut attempt, isolate) = self.unless_accident(first, scenario, isolate, &is_right);
        if !attempt.is_wrong(&is_right) || attempt.notes.timing.is_none() {
            return attempt;
        }
        let latency = self.latency();
        if let Some(excuse) = latency.excuse(scenario) {
            return Attempt { outcome: Err(excuse), ..attempt };
        }
        if latency.is_late() || attempt.may_be_late() {
            attempt = self.attempt_in_full_time(&latency.patient(scenario), isolate);
        }
        self.unless_timers_explain(attempt, &latency.paced(scenario), isolate, is_right)
    }

    /// The attempt, or another in a page of its own if it may be wrong by accident. Says which it is.
    pub(super) fn unless_accident(
        &mut self,
        attempt: Attempt,
        scenario: &Scenario,
        isolate: bool,
        is_right: impl Fn(&Observation) -> bool,
    ) -> (Attempt, bool) {
        match attempt.may_be_accident(scenario, isolate) && attempt.is_wrong(is_right) {
            true => (self.watchful_attempt(scenario, true), true),
            false => (attempt, isolate),
        }
    }

    /// A try that goes on watching after its last step, if work may come back from where the page
    /// cannot see. Something that must not happen could be on its way.
    fn watchful_attempt(&mut self, scenario: &Scenario, isolate: bool) -> Attempt {
        if scenario.steps.is_empty() {
            return self.attempt_at_its_pace(scenario, isolate);
        }
        if !self.learned.latency.get().is_some_and(|latency| latency.is_opaque) {
            let attempt = self.attempt_at_its_pace(scenario, isolate);
            if !attempt.may_be_late() {
                return attempt;
            }
        }
        let watchful = self.latency().paced(scenario).watching_at_the_end(Timing::PATIENCE_MS);
        self.attempt_in_full_time(&watchful, isolate)
    }

    /// The attempt, or an error if it is wrong and comes right once timers past the limit have run. They run
    /// on the page's own clock, so this takes no waiting.
    pub(super) fn unless_timers_explain(
        &mut self,
        attempt: Attempt,
        scenario: &Scenario,
        isolate: bool,
        is_right: impl Fn(&Observation) -> bool,
    ) -> Attempt {
        let next_timer = |attempt: &Attempt| attempt.notes.timing.as_ref()?.next_timer_ms;
        let mut timer_ms = next_timer(&attempt).filter(|_| attempt.is_wrong(&is_right));
        for _ in 0..MAX_LONGER_TRIES {
            let Some(ms) = timer_ms else { break };
            let longer =
                self.attempt(&Scenario { timer_ms, ..scenario.clone() }, isolate, self.options.timeout);
            if longer.outcome.as_ref().is_ok_and(&is_right) {
                let reason = format!("the case passes only if its timers get up to {ms} ms to run");
                return Attempt { outcome: Err(RunError::TooSlow(reason)), ..attempt };
            }
            timer_ms = next_timer(&longer);
        }
        attempt
    }
}

pub(super) fn passes(case: &Case, observation: &Observation) -> bool {
    case.judge(observation).iter().all(Check::passes)
}
