//! Runs cases on an implementation and turns observations into verdicts.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use webmcp_conform_system::pool;

use crate::{Case, CaseResult, Factory, Implementation, Info, Observation, Rule, RunError, Scenario, Status};

/// How to run scenarios.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub jobs: usize,
    /// Give each scenario a page that shares nothing with the others.
    pub isolate: bool,
    /// The time that one scenario may take.
    pub timeout: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self { jobs: pool::default_jobs(), isolate: false, timeout: Duration::from_secs(10) }
    }
}

/// An instance of an implementation that is asked only for what it can do, and is replaced if it
/// panics.
pub struct Worker<'a> {
    factory: &'a Factory<'a>,
    instance: Box<dyn Implementation>,
    pub info: Info,
    pub options: Options,
}

impl<'a> Worker<'a> {
    pub fn start(factory: &'a Factory<'a>, options: Options) -> Result<Self> {
        let instance = factory()?;
        Ok(Self { factory, info: instance.info(), instance, options })
    }

    pub fn observe(&mut self, scenario: &Scenario) -> Result<Observation, RunError> {
        self.observe_with(scenario, self.options.isolate)
    }

    pub fn observe_with(&mut self, scenario: &Scenario, isolate: bool) -> Result<Observation, RunError> {
        self.info.admit(scenario)?;
        let deadline = Instant::now() + self.options.timeout;
        self.guarded(|instance| {
            if isolate { instance.run_isolated(scenario, deadline) } else { instance.run(scenario, deadline) }
        })?
    }

    /// The same outcomes as `observe` on each, in less time.
    pub fn observe_all(&mut self, scenarios: &[Scenario]) -> Vec<Result<Observation, RunError>> {
        let Options { isolate, timeout, .. } = self.options;
        // A batch that fails is run again one by one, which a batch of one would only repeat.
        if !isolate
            && scenarios.len() > 1
            && scenarios.iter().all(|scenario| self.info.admit(scenario).is_ok())
            && let Ok(outcomes) = self.guarded(|instance| instance.run_batch(scenarios, timeout))
        {
            return outcomes;
        }
        scenarios.iter().map(|scenario| self.observe(scenario)).collect()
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

/// Runs `work` on each item with a pool of workers, as [`pool::map`] does. The sink is told who
/// they are.
pub fn with_workers<T, R: Send>(
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    factory: &Factory<'_>,
    options: Options,
    work: impl Fn(&mut Worker<'_>, T) -> R + Sync,
    mut sink: impl FnMut(&Info, R) -> Result<()>,
) -> Result<()> {
    let info = OnceLock::new();
    let start = || {
        let worker = Worker::start(factory, options)?;
        info.get_or_init(|| worker.info.clone());
        Ok(worker)
    };
    pool::map(items, options.jobs, start, work, |output| sink(info.wait(), output))
}

/// The verdict on a case, given what its scenario led to.
pub fn verdict(case: &Case, rule: &Rule, outcome: Result<Observation, RunError>) -> CaseResult {
    let (status, message, checks) = match outcome {
        Ok(observation) => {
            let checks = case.judge(&observation);
            let first = checks.iter().find_map(|check| check.differences().first().map(ToString::to_string));
            (if first.is_some() { Status::Fail } else { Status::Pass }, first, checks)
        }
        Err(error) => (Status::from(&error), Some(error.to_string()), Vec::new()),
    };
    CaseResult {
        id: case.id.clone(),
        rule: rule.id.clone(),
        level: rule.level,
        status,
        topic: case.topic.clone(),
        title: case.title.clone(),
        unreviewed: case.unreviewed,
        message,
        known: None,
        scenario: Some(case.scenario.without_file_text()),
        checks,
    }
}

impl From<&RunError> for Status {
    fn from(error: &RunError) -> Self {
        match error {
            RunError::Unsupported(_) => Self::Skip,
            RunError::Timeout => Self::Timeout,
            RunError::Crash(_) => Self::Crash,
            RunError::Protocol(_) => Self::Error,
        }
    }
}

/// The present moment, as a results file states it.
pub fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}
