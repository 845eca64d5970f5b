//! Runs cases on an implementation and turns observations into verdicts.

mod cases;
mod latency;
mod latency_sample;
mod second_try;
mod worker;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Result;
use webmcp_conform_system::pool;

pub use self::cases::run_cases;
use self::worker::Learned;
pub use self::worker::{Attempt, Worker};
use crate::{Case, CaseResult, Factory, Info, Observation, Rule, RunError, Status, notes};

/// How to run scenarios.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// How many instances run at once.
    pub jobs: usize,
    /// How many instances may run at once while they mostly wait for a late implementation, if that is
    /// more than `jobs`.
    pub waiting_jobs: usize,
    /// Whether one more instance makes up for whichever is watching in real time. That pays only where
    /// an instance starts quickly.
    pub has_spare: bool,
    /// Give each scenario a page that shares nothing with the others.
    pub isolate: bool,
    /// The time that one scenario may take.
    pub timeout: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            jobs: pool::default_jobs(),
            waiting_jobs: 0,
            has_spare: false,
            isolate: false,
            timeout: Duration::from_secs(10),
        }
    }
}

/// Runs `work` on each item with a pool of workers, as [`pool::map`] does. The sink is told who
/// they are.
pub fn with_workers<T, R: Send>(
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    factory: &Factory<'_>,
    options: Options,
    work: impl Fn(&mut Worker<'_>, T) -> R + Sync,
    sink: impl FnMut(&Info, R) -> Result<()>,
) -> Result<()> {
    with_shared_workers(items, factory, options, &Arc::default(), work, sink)
}

fn with_shared_workers<T, R: Send>(
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    factory: &Factory<'_>,
    options: Options,
    learned: &Arc<Learned>,
    work: impl Fn(&mut Worker<'_>, T) -> R + Sync,
    mut sink: impl FnMut(&Info, R) -> Result<()>,
) -> Result<()> {
    let info = OnceLock::new();
    let start = || {
        let mut worker = Worker::start(factory, options)?;
        worker.learned = learned.clone();
        info.get_or_init(|| worker.info.clone());
        Ok(worker)
    };
    pool::map(items, options.jobs, start, work, |output| sink(info.wait(), output))
}

/// The verdict on a case, given what its scenario led to.
pub fn verdict(case: &Case, rule: &Rule, outcome: Result<Observation, RunError>) -> CaseResult {
    let (status, message, checks, tools) = match outcome {
        Ok(observation) => {
            let checks = case.judge(&observation);
            let first = checks.iter().find_map(|check| check.differences().first().map(ToString::to_string));
            match first {
                Some(_) => (Status::Fail, first, checks, Some(observation.tools)),
                None => (Status::Pass, None, checks, None),
            }
        }
        Err(error) => (Status::from(&error), Some(error.to_string()), Vec::new(), None),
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
        tools,
        log: Vec::new(),
        executed: Vec::new(),
    }
}

impl Attempt {
    /// The verdict on the case that this was a try of. A failure keeps the log.
    pub fn verdict(self, case: &Case, rule: &Rule) -> CaseResult {
        let result = verdict(case, rule, self.outcome);
        let log = if result.status.is_failure() { notes::bounded(self.notes.log) } else { Vec::new() };
        CaseResult { log, executed: self.notes.executed, ..result }
    }
}

impl From<&RunError> for Status {
    fn from(error: &RunError) -> Self {
        match error {
            RunError::Unsupported(_) => Self::Skip,
            RunError::Timeout | RunError::TooSlow(_) => Self::Timeout,
            RunError::Crash(_) | RunError::Lost(_) => Self::Crash,
            RunError::Protocol(_) | RunError::Interrupted => Self::Error,
        }
    }
}

/// The present moment, as a results file states it.
pub fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}
