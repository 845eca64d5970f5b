//! A polyfill in jsdom as an [`Implementation`]. It needs no browser.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::browser::JsdomAdapter;
use crate::exec::{Config, Exec};
use crate::{Implementation, Info, Notes, Observation, RunError, Scenario};

/// Loading jsdom takes a second on an idle machine.
const START_TIMEOUT: Duration = Duration::from_secs(60);

/// A Node process that gives each scenario a new window, and is restarted after a fault.
pub struct Jsdom {
    exec: Exec,
    // Declared last, so that the files outlast the process.
    adapter: Arc<JsdomAdapter>,
}

impl Jsdom {
    /// Starts Node, and proves that the polyfill installs the API.
    pub fn start(adapter: Arc<JsdomAdapter>) -> Result<Self> {
        let entry = adapter.entry().display().to_string();
        let command = match cfg!(windows) {
            true => format!("node \"{entry}\""),
            false => webmcp_conform_system::text::command_line(["node", &entry]),
        };
        let exec = Exec::start(Config { start_timeout: START_TIMEOUT, ..Config::new(command) });
        Ok(Self { exec: exec.context("cannot run the polyfill in jsdom")?, adapter })
    }
}

/// A new window is isolation enough, so `run_isolated` starts no new process.
impl Implementation for Jsdom {
    fn info(&self) -> Info {
        self.exec.info()
    }

    fn admit(&self, scenario: &Scenario) -> Result<(), RunError> {
        self.exec.admit(scenario)
    }

    fn run(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError> {
        self.exec.run(scenario, deadline)
    }

    fn run_batch(&mut self, scenarios: &[Scenario], timeout: Duration) -> Vec<Result<Observation, RunError>> {
        self.exec.run_batch(scenarios, timeout)
    }

    fn take_notes(&mut self) -> Vec<Notes> {
        let mut all = self.exec.take_notes();
        all.iter_mut().for_each(|notes| self.adapter.origins.locate_stacks(&mut notes.log));
        all
    }
}
