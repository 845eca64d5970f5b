//! A browser, or a polyfill in one, as an [`Implementation`].

mod debugging;
mod screening;
mod start;

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use webmcp_conform_core::{Implementation, Info, Notes, Observation, RunError, Scenario};

pub use self::debugging::VisibleBrowser;
use crate::frame_reuse::{fits_but_for_script_steps, fits_reused_frame};
use crate::tab::{Answer, Settings, Tab};
use crate::{Api, BrowserConfig, Gaps, Origins, Server};

/// The time that a browser has for its first pages, on a machine that may be slow or busy.
const START_TIMEOUT: Duration = Duration::from_secs(30);

/// A browser that is restarted whenever it is lost.
pub struct Browser {
    config: BrowserConfig,
    tab: Option<Tab>,
    info: Info,
    /// What the browser lacks as a polyfill's host.
    gaps: Gaps,
    settings: Settings,
    /// Whether the implementation behaved the same in a frame as in a page of its own.
    can_reuse_frame: bool,
    /// Whether the job confirms in a fresh page whatever it finds.
    is_screening: bool,
    /// A call from start to finish, with the waits that this implementation needed for it.
    sample: Scenario,
    notes: Vec<Notes>,
    /// Read when the first stack needs it.
    origins: OnceCell<Origins>,
}

impl Browser {
    /// Starts the browser, and proves that the implementation asked for is the one that answers.
    pub fn start(config: BrowserConfig) -> Result<Self> {
        config.first_usable(Self::start_program)
    }

    /// Whether `executeTool` takes its arguments as a JSON string, as earlier shapes of the API do.
    pub fn takes_string_arguments(&self) -> bool {
        self.settings.string_arguments
    }

    fn in_page(&mut self, scenario: &Scenario, allowed: Duration) -> Result<Answer, RunError> {
        self.attempt(allowed, |tab, deadline| Ok(vec![tab.in_page(scenario, deadline)?]))
            .map(|mut one| one.remove(0))
    }

    fn in_reused_frame(
        &mut self,
        scenarios: &[&Scenario],
        allowed: Duration,
    ) -> Result<Vec<Answer>, RunError> {
        self.attempt(allowed, |tab, deadline| tab.in_reused_frame(scenarios, deadline))
    }

    fn fits_reused_frame(&self, scenario: &Scenario) -> bool {
        // What a step's script leaves behind could matter to a later scenario.
        let fits =
            if self.settings.short_cuts.restarts { fits_but_for_script_steps } else { fits_reused_frame };
        self.can_reuse_frame && fits(scenario)
    }

    fn in_best_place(&mut self, scenario: &Scenario, allowed: Duration) -> Result<Answer, RunError> {
        if self.fits_reused_frame(scenario) {
            match self.in_reused_frame(&[scenario], allowed) {
                Ok(mut answers) => return Ok(answers.remove(0)),
                Err(error @ (RunError::Timeout | RunError::Interrupted)) => return Err(error),
                // Whoever screens makes sure of it later, and a second crash would be costly.
                Err(crash @ RunError::Crash(_)) if self.is_screening => return Err(crash),
                // An earlier scenario may be to blame, so only a page of its own can convict this one.
                Err(_) => {}
            }
        }
        self.in_page(scenario, allowed)
    }

    /// Does something in the tab, and clears away whatever an error leaves behind.
    fn attempt(
        &mut self,
        allowed: Duration,
        work: impl FnOnce(&mut Tab, Instant) -> Result<Vec<Answer>, RunError>,
    ) -> Result<Vec<Answer>, RunError> {
        let mut tab = self.tab.take().map_or_else(|| self.restart(), Ok)?;
        tab.settings = self.settings;
        let mut outcome = work(&mut tab, Instant::now() + allowed);
        if let Some(last) = outcome.as_mut().ok().and_then(|answers| answers.last_mut())
            && self.config.records_coverage
        {
            match tab.take_coverage(Instant::now() + START_TIMEOUT) {
                Ok(executed) => last.notes.executed = executed,
                Err(error) => outcome = Err(error),
            }
        }
        match &outcome {
            // A hung renderer may never close its tab, so the whole browser goes.
            Err(RunError::Timeout | RunError::Lost(_) | RunError::Interrupted) => return outcome,
            Err(_) => tab.discard(),
            Ok(_) => {}
        }
        self.tab = Some(tab);
        outcome
    }

    /// None of this comes out of a scenario's time, or one timeout could cause the next.
    fn restart(&self) -> Result<Tab, RunError> {
        RunError::unless_interrupted()?;
        let mut tab = open(&self.config).map_err(|error| RunError::Lost(format!("{error:#}")))?;
        tab.load_empty_page(Instant::now() + START_TIMEOUT)?;
        Ok(tab)
    }

    /// Keeps an answer's notes for `take_notes`.
    fn observation_of(&mut self, answer: Result<Answer, RunError>) -> Result<Observation, RunError> {
        let (outcome, mut notes) = match answer {
            Ok(Answer { observation, notes }) => (Ok(observation), notes),
            Err(error) => (Err(error), Notes::default()),
        };
        if let Some(timing) = &mut notes.timing {
            timing.may_be_late |= !self.sample.wait_ms.is_empty();
        }
        if let Api::Polyfill(polyfill) = &self.config.api
            && !notes.log.is_empty()
        {
            self.origins.get_or_init(|| Origins::of(polyfill)).locate_stacks(&mut notes.log);
        } else {
            // These would be the driver's own frames.
            notes.log.iter_mut().for_each(|line| line.stack.clear());
        }
        self.notes.push(notes);
        outcome
    }
}

impl Implementation for Browser {
    fn info(&self) -> Info {
        self.info.clone()
    }

    fn admit(&self, scenario: &Scenario) -> Result<(), RunError> {
        self.gaps.admit(scenario)
    }

    fn run(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError> {
        self.notes.clear();
        let answer = self.in_best_place(scenario, deadline.saturating_duration_since(Instant::now()));
        self.observation_of(answer)
    }

    fn run_isolated(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError> {
        self.notes.clear();
        let answer = self.in_page(scenario, deadline.saturating_duration_since(Instant::now()));
        self.observation_of(answer)
    }

    fn run_batch(&mut self, scenarios: &[Scenario], timeout: Duration) -> Vec<Result<Observation, RunError>> {
        self.notes.clear();
        // Coverage is read after each scenario.
        let can_batch = !self.config.records_coverage;
        let mut batched: Vec<_> = scenarios.iter().map(|_| None).collect();
        for is_shown in [false, true] {
            let belongs = |(_, one): &(_, &Scenario)| {
                can_batch && self.settings.short_cuts.shows(one) == is_shown && self.fits_reused_frame(one)
            };
            let (places, batch): (Vec<_>, Vec<_>) = batched.iter_mut().zip(scenarios).filter(belongs).unzip();
            match (!batch.is_empty()).then(|| self.in_reused_frame(&batch, timeout)) {
                Some(Err(RunError::Timeout | RunError::Interrupted)) => return Vec::new(),
                Some(Ok(answers)) => {
                    places.into_iter().zip(answers).for_each(|(place, one)| *place = Some(one))
                }
                // After an error each runs alone, so that only the culprit pays.
                _ => {}
            }
        }
        let mut outcomes = Vec::new();
        for (scenario, batched) in scenarios.iter().zip(batched) {
            let answer = batched.map_or_else(|| self.in_best_place(scenario, timeout), Ok);
            let has_hung = matches!(answer, Err(RunError::Timeout | RunError::Interrupted));
            outcomes.push(self.observation_of(answer));
            if has_hung {
                break;
            }
        }
        outcomes
    }

    fn take_notes(&mut self) -> Vec<Notes> {
        std::mem::take(&mut self.notes)
    }
}

fn open(config: &BrowserConfig) -> Result<Tab> {
    let server = Server::start().context("cannot start the loopback server")?;
    let polyfill = match &config.api {
        Api::Polyfill(polyfill) if config.is_visible => Some(polyfill.source_for_devtools()),
        Api::Polyfill(polyfill) => Some(polyfill.named_source()),
        _ => None,
    };
    Ok(Tab::new(config.launch(server.port())?, server, polyfill.as_deref()))
}
