//! An implementation as the fuzzer uses it.

use std::time::{Duration, Instant};

use webmcp_conform_core::runner::Worker;
use webmcp_conform_core::{Implementation, Info, Observation, RunError, Scenario};

const IN_PROCESS_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) type Outcome = Result<Observation, RunError>;

/// Runs scenarios.
pub(crate) trait Observer {
    fn info(&self) -> Info;

    /// In a page that shares nothing with earlier ones.
    fn observe_fresh(&mut self, scenario: &Scenario) -> Outcome;

    /// The same, but an observation that is not right is given time to come right.
    fn examine(&mut self, scenario: &Scenario, _is_right: &dyn Fn(&Observation) -> bool) -> Outcome {
        self.observe_fresh(scenario)
    }

    /// As fast as it can.
    fn observe_all(&mut self, scenarios: &[Scenario]) -> Vec<Outcome> {
        scenarios.iter().map(|scenario| self.observe_fresh(scenario)).collect()
    }
}

impl Observer for Worker<'_> {
    fn info(&self) -> Info {
        self.info.clone()
    }

    fn observe_fresh(&mut self, scenario: &Scenario) -> Outcome {
        self.observe_with(scenario, true)
    }

    fn examine(&mut self, scenario: &Scenario, is_right: &dyn Fn(&Observation) -> bool) -> Outcome {
        Worker::examine(self, scenario, true, is_right).outcome
    }

    fn observe_all(&mut self, scenarios: &[Scenario]) -> Vec<Outcome> {
        Worker::observe_all(self, scenarios)
    }
}

/// Unlike a worker it lets a panic through, for a coverage-guided fuzzer to see.
impl Observer for &mut dyn Implementation {
    fn info(&self) -> Info {
        Implementation::info(&**self)
    }

    fn observe_fresh(&mut self, scenario: &Scenario) -> Outcome {
        Observer::info(self).admit(scenario)?;
        self.run_isolated(scenario, Instant::now() + IN_PROCESS_TIMEOUT)
    }
}
