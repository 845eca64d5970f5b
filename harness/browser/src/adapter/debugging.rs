//! One scenario in a visible browser, paused in DevTools before its steps.

use std::time::{Duration, Instant};

use anyhow::Result;
use webmcp_conform_core::{RunError, Scenario, Timing, runner::Attempt};

use super::{Browser, START_TIMEOUT};
use crate::BrowserConfig;

/// A person takes as long as they like.
const NO_HURRY: Duration = Duration::from_secs(7 * 24 * 3600);

/// A Chromium with a window and DevTools.
pub struct VisibleBrowser(Browser);

impl VisibleBrowser {
    /// Finds the implementation's shape out of sight first, where no breakpoint can stop that.
    pub fn start(config: BrowserConfig) -> Result<Self> {
        let mut browser = Browser::start(config.with_window()?)?;
        browser.config.is_visible = true;
        browser.tab = None;
        browser.tab = Some(browser.restart()?);
        Ok(Self(browser))
    }

    /// Loads the page, pauses until the user resumes in DevTools, and then takes the steps with all patience.
    pub fn play(&mut self, scenario: &Scenario) -> Attempt {
        let browser = &mut self.0;
        let answer = browser
            .info
            .admit(scenario)
            .and_then(|()| browser.gaps.admit(scenario))
            .and_then(|()| browser.in_page(&scenario.waiting(|_| Timing::PATIENCE_MS), NO_HURRY));
        Attempt::new(browser.observation_of(answer), browser.notes.pop().unwrap_or_default())
    }

    /// False once the user has closed the page.
    pub fn is_open(&mut self) -> bool {
        let Some(tab) = &mut self.0.tab else { return false };
        // A page that is paused at a breakpoint does not answer.
        matches!(tab.session.evaluate("''", Instant::now() + START_TIMEOUT), Ok(_) | Err(RunError::Timeout))
    }
}
