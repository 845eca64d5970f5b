//! The trait that everything under test stands behind.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use webmcp_conform_system::interrupt;

use crate::{Capability, Notes, Observation, Scenario, Timing, Tool, is_default};

/// An implementation of the API. Each worker thread has its own instance.
pub trait Implementation {
    /// Which implementation this is, and what it can do.
    fn info(&self) -> Info;

    /// Refuses, as [`RunError::Unsupported`], a scenario that its capabilities allow but that it cannot be
    /// judged on, such as one that uses what a polyfill's host lacks.
    fn admit(&self, _scenario: &Scenario) -> Result<(), RunError> {
        Ok(())
    }

    /// Runs one scenario. A rejected tool call is an observation, not an error. After an error the
    /// instance must be able to run the next scenario.
    fn run(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError>;

    /// Like `run`, but sharing nothing with earlier scenarios. Override it if `run` reuses state.
    fn run_isolated(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError> {
        self.run(scenario, deadline)
    }

    /// Runs several scenarios, with `timeout` for each. Override it if a round trip is costly.
    /// After a hang it may give fewer outcomes, and then the other scenarios are run one by one.
    fn run_batch(&mut self, scenarios: &[Scenario], timeout: Duration) -> Vec<Result<Observation, RunError>> {
        scenarios.iter().map(|scenario| self.run(scenario, Instant::now() + timeout)).collect()
    }

    /// Hands over the notes on each outcome of the last `run`, `run_isolated` or `run_batch`, if it keeps any.
    fn take_notes(&mut self) -> Vec<Notes> {
        Vec::new()
    }
}

/// Starts an instance on the thread that will use it.
pub type Factory<'a> = dyn Fn() -> anyhow::Result<Box<dyn Implementation>> + Send + Sync + 'a;

/// Which implementation this is, and what it can do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Info {
    /// How results and reports name it.
    pub name: String,
    /// Its version, in any form.
    pub version: String,
    /// The browser that a polyfill runs in, with its version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    /// A scenario that needs anything else is skipped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub capabilities: BTreeSet<Capability>,
}

impl Info {
    /// The name of the reference model, which is in no ranking.
    pub const REFERENCE: &str = "reference";

    /// Refuses a scenario that needs more than this implementation can do.
    pub fn admit(&self, scenario: &Scenario) -> Result<(), RunError> {
        let missing: Vec<_> =
            scenario.needs.difference(&self.capabilities).map(ToString::to_string).collect();
        if missing.is_empty() {
            Ok(())
        } else {
            Err(RunError::Unsupported(format!("needs {}", missing.join(", "))))
        }
    }
}

impl std::fmt::Display for Info {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.name, self.version)?;
        self.host.iter().try_for_each(|host| write!(f, " in {host}"))
    }
}

/// Why a scenario gave no observation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The implementation cannot do this. It is no mismatch.
    #[error("{0}")]
    Unsupported(String),
    /// There was no answer before the deadline.
    #[error("no answer before the deadline")]
    Timeout,
    /// The implementation died, with this message.
    #[error("{0}")]
    Crash(String),
    /// The answer made no sense, or the input was refused.
    #[error("{0}")]
    Protocol(String),
    /// The implementation does its work later than the harness waits for it.
    #[error("slower than the limit of {limit} ms: {0}", limit = Timing::LIMIT_MS)]
    TooSlow(String),
    /// The whole browser or process has gone, and not just one of its pages.
    #[error("{0}")]
    Lost(String),
    /// The user stopped the command, which says nothing about the implementation.
    #[error("interrupted")]
    Interrupted,
}

impl RunError {
    /// For the start of work, and for each turn of a wait.
    pub fn unless_interrupted() -> Result<(), Self> {
        if interrupt::is_requested() { Err(Self::Interrupted) } else { Ok(()) }
    }

    /// Why a wait has ended with no answer: an interrupt, or else its deadline.
    pub fn of_ended_wait() -> Self {
        Self::unless_interrupted().err().unwrap_or(Self::Timeout)
    }
}

/// An implementation that only turns HTML into tools.
///
/// ```
/// use webmcp_conform_core::{Implementation, Tool, ToolsOnly};
///
/// let mine = ToolsOnly::new("mine", "0.1", |_html: &str| Vec::<Tool>::new());
/// assert_eq!(mine.info().to_string(), "mine 0.1");
/// ```
pub struct ToolsOnly<F> {
    info: Info,
    tools: F,
}

impl<F: FnMut(&str) -> Vec<Tool>> ToolsOnly<F> {
    /// Wraps a function from a page's HTML to its tools.
    pub fn new(name: &str, version: &str, tools: F) -> Self {
        let capabilities = [Capability::Tools].into();
        Self { info: Info { name: name.into(), version: version.into(), host: None, capabilities }, tools }
    }
}

impl<F: FnMut(&str) -> Vec<Tool>> Implementation for ToolsOnly<F> {
    fn info(&self) -> Info {
        self.info.clone()
    }

    fn run(&mut self, scenario: &Scenario, _deadline: Instant) -> Result<Observation, RunError> {
        self.info.admit(scenario)?;
        Ok(Observation { tools: (self.tools)(&scenario.html), trace: Vec::new() })
    }
}
