//! The trait that everything under test stands behind.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Capability, Observation, Scenario, Tool, is_default};

/// An implementation of the API. Each worker thread has its own instance.
pub trait Implementation {
    fn info(&self) -> Info;

    /// Runs one scenario. A rejected tool call is an observation, not an error. After an error the
    /// instance must be able to run the next scenario.
    fn run(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError>;

    /// Like `run`, but sharing nothing with earlier scenarios. Override it if `run` reuses state.
    fn run_isolated(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError> {
        self.run(scenario, deadline)
    }

    /// Runs several scenarios, with `timeout` for each. Override it if a round trip is costly.
    fn run_batch(&mut self, scenarios: &[Scenario], timeout: Duration) -> Vec<Result<Observation, RunError>> {
        scenarios.iter().map(|scenario| self.run(scenario, Instant::now() + timeout)).collect()
    }
}

/// Starts an instance on the thread that will use it.
pub type Factory<'a> = dyn Fn() -> anyhow::Result<Box<dyn Implementation>> + Send + Sync + 'a;

/// Which implementation this is, and what it can do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Info {
    pub name: String,
    pub version: String,
    /// The browser that a polyfill runs in, with its version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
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
pub enum RunError {
    /// The implementation cannot do this. It is no mismatch.
    #[error("{0}")]
    Unsupported(String),
    #[error("no answer before the deadline")]
    Timeout,
    #[error("{0}")]
    Crash(String),
    /// The answer made no sense, or the input was refused.
    #[error("{0}")]
    Protocol(String),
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
