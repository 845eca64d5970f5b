//! One instance of an implementation, and the ways to put a scenario to it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Options;
use super::latency::Latency;
use crate::{Factory, Implementation, Info, Notes, Observation, RunError, Scenario};

/// An instance of an implementation that is asked only for what it can do, is given the time that it
/// has been found to need, and is replaced if it panics.
pub struct Worker<'a> {
    factory: &'a Factory<'a>,
    instance: Box<dyn Implementation>,
    pub(super) learned: Arc<Learned>,
    /// Which implementation this is.
    pub info: Info,
    /// How it runs scenarios.
    pub options: Options,
}

/// What the workers of one job have found out about their implementation.
#[derive(Default)]
pub(super) struct Learned {
    pub latency: OnceLock<Latency>,
    /// A worker has taken it on to measure the latency.
    pub is_measuring: AtomicBool,
    /// Some scenario has run into its deadline.
    pub has_hung: AtomicBool,
}

/// What one try of a scenario led to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// The observation, or why there is none.
    pub outcome: Result<Observation, RunError>,
    /// What the implementation told besides.
    pub notes: Notes,
    /// It had less than the timeout that the user chose.
    pub(super) was_hurried: bool,
}

impl From<RunError> for Attempt {
    fn from(error: RunError) -> Self {
        Self::new(Err(error), Notes::default())
    }
}

impl Attempt {
    /// A try that was made outside a [`Worker`].
    pub fn new(outcome: Result<Observation, RunError>, notes: Notes) -> Self {
        Self { outcome, notes, was_hurried: false }
    }

    pub(super) fn may_be_late(&self) -> bool {
        self.notes.timing.as_ref().is_some_and(|timing| timing.may_be_late)
    }
}

impl<'a> Worker<'a> {
    /// Starts an instance.
    pub fn start(factory: &'a Factory<'a>, options: Options) -> Result<Self> {
        let instance = factory()?;
        Ok(Self { factory, info: instance.info(), instance, learned: Arc::default(), options })
    }

    /// Runs a scenario. Use [`Self::examine`] where a wrong observation counts against the implementation.
    pub fn observe(&mut self, scenario: &Scenario) -> Result<Observation, RunError> {
        self.observe_with(scenario, self.options.isolate)
    }

    /// The same, in a page that shares nothing with the others if `isolate` is set.
    pub fn observe_with(&mut self, scenario: &Scenario, isolate: bool) -> Result<Observation, RunError> {
        self.attempt_at_its_pace(scenario, isolate).outcome
    }

    /// The same outcomes as `observe` on each, in less time.
    pub fn observe_all(&mut self, scenarios: &[Scenario]) -> Vec<Result<Observation, RunError>> {
        if !self.is_known_late() {
            let attempts = self.attempt_all(scenarios, |worker| worker.options.timeout);
            if !attempts.iter().any(Attempt::may_be_late) || !self.latency().is_late() {
                return attempts.into_iter().map(|attempt| attempt.outcome).collect();
            }
        }
        scenarios.iter().map(|scenario| self.observe(scenario)).collect()
    }

    /// Measured on first use, which takes a second and a half or more.
    pub(super) fn latency(&mut self) -> Latency {
        *self.learned.clone().latency.get_or_init(|| Latency::measure(self))
    }

    pub(super) fn is_known_late(&self) -> bool {
        self.learned.latency.get().is_some_and(Latency::is_late)
    }

    /// One try with the waits that the implementation needs, which are measured at the first sign of any.
    pub(super) fn attempt_at_its_pace(&mut self, scenario: &Scenario, isolate: bool) -> Attempt {
        if !self.is_known_late() {
            let attempt = self.attempt(scenario, isolate, self.options.timeout);
            if !attempt.may_be_late() || !self.latency().is_late() {
                return attempt;
            }
        }
        let paced = self.latency().paced(scenario);
        self.attempt_in_full_time(&paced, isolate)
    }

    /// One try, in which waiting for a late implementation does not come out of the timeout.
    pub(super) fn attempt_in_full_time(&mut self, scenario: &Scenario, isolate: bool) -> Attempt {
        let latency = self.latency();
        match self.admit(scenario).and_then(|()| latency.admit()) {
            Ok(()) => self.attempt(scenario, isolate, self.options.timeout + latency.time_to_list(scenario)),
            Err(error) => error.into(),
        }
    }

    /// One try of the scenario as it stands. Its own waits are added to the timeout.
    pub(super) fn attempt(&mut self, scenario: &Scenario, isolate: bool, timeout: Duration) -> Attempt {
        let deadline = Instant::now() + timeout + scenario.time_to_wait();
        let was_hurried = timeout < self.options.timeout;
        let run = |instance: &mut dyn Implementation| {
            let outcome = if isolate {
                instance.run_isolated(scenario, deadline)
            } else {
                instance.run(scenario, deadline)
            };
            Attempt { outcome, notes: instance.take_notes().pop().unwrap_or_default(), was_hurried }
        };
        let attempt = self.admit(scenario).and_then(|()| self.guarded(run)).unwrap_or_else(Attempt::from);
        self.learned.has_hung.fetch_or(matches!(attempt.outcome, Err(RunError::Timeout)), Ordering::Relaxed);
        attempt
    }

    /// One try of each. The timeout is asked for each time, since a hang may change it.
    pub(super) fn attempt_all(
        &mut self,
        scenarios: &[Scenario],
        timeout: impl Fn(&Self) -> Duration,
    ) -> Vec<Attempt> {
        let can_batch =
            |one: &Scenario| !self.options.isolate && one.wait_ms.is_empty() && self.admit(one).is_ok();
        let batches: Vec<_> = scenarios.chunk_by(|a, b| can_batch(a) && can_batch(b)).collect();
        batches.into_iter().flat_map(|batch| self.attempt_batch(batch, &timeout)).collect()
    }

    fn attempt_batch(&mut self, scenarios: &[Scenario], timeout: impl Fn(&Self) -> Duration) -> Vec<Attempt> {
        let mut attempts = Vec::new();
        // A batch that fails is run again one by one, which a batch of one would only repeat.
        if scenarios.len() > 1 {
            let timeout = timeout(self);
            let was_hurried = timeout < self.options.timeout;
            let run = |instance: &mut dyn Implementation| {
                (instance.run_batch(scenarios, timeout), instance.take_notes())
            };
            if let Ok((outcomes, notes)) = self.guarded(run) {
                self.learned.has_hung.fetch_or(outcomes.len() < scenarios.len(), Ordering::Relaxed);
                let notes = notes.into_iter().chain(std::iter::repeat_with(Notes::default));
                attempts.extend(outcomes.into_iter().zip(notes).map(|(outcome, notes)| Attempt {
                    outcome,
                    notes,
                    was_hurried,
                }));
            }
        }
        for scenario in scenarios.iter().skip(attempts.len()) {
            attempts.push(self.attempt(scenario, self.options.isolate, timeout(self)));
        }
        attempts
    }

    /// Refuses a scenario that would be skipped, with the reason.
    pub fn admit(&self, scenario: &Scenario) -> Result<(), RunError> {
        RunError::unless_interrupted()?;
        self.info.admit(scenario)?;
        self.instance.admit(scenario)
    }

    fn guarded<T>(&mut self, work: impl FnOnce(&mut dyn Implementation) -> T) -> Result<T, RunError> {
        catch_unwind(AssertUnwindSafe(|| work(&mut *self.instance))).map_err(|panic| {
            if let Ok(instance) = (self.factory)() {
                self.instance = instance;
            }
            let message =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            RunError::Crash(format!("panicked: {}", message.unwrap_or("no message")))
        })
    }
}
