//! `debug`

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::{io, thread};

use anyhow::{Context, Result};
use webmcp_conform::browser::VisibleBrowser;
use webmcp_conform::{RunError, Status, Suite, failure};
use webmcp_conform_system::interrupt;

use super::browser_choice::BrowserArgs;
use super::{Outcome, console};

#[derive(clap::Args)]
pub struct Args {
    /// The whole id of one case
    #[arg(value_name = "CASE")]
    id: String,
    /// A folder of case files, or one file, in place of the built-in suite
    #[arg(long, value_name = "DIR")]
    suite: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Implementation")]
    browser: BrowserArgs,
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let suite = self.suite.as_deref().map_or_else(Suite::embedded, Suite::load)?;
        let found = suite.cases.iter().find(|case| case.id == self.id);
        let case =
            found.with_context(|| format!("no case has the id `{}`; `list` shows the ids", self.id))?;
        let (rule, mut browser) = (suite.rule(case), VisibleBrowser::start(self.browser.config()?)?);
        let (enters, mut outcome) = (presses_of_enter(), None);
        loop {
            console::note(format!(
                "{} pauses in DevTools before its steps. Set breakpoints, then resume.",
                case.id
            ));
            let attempt = browser.play(&case.scenario);
            match attempt.outcome {
                Err(RunError::Lost(_) | RunError::Interrupted) => break,
                Err(RunError::Protocol(_)) if !browser.is_open() => break,
                _ => {}
            }
            let result = attempt.verdict(case, rule);
            console::say(format!("{} {}", result.status, case.id))?;
            if result.status != Status::Pass {
                console::say(failure::explain(&result, rule, "press Enter"))?;
            }
            if result.status == Status::Skip {
                return Ok(Outcome::CouldNot);
            }
            outcome = Some(Outcome::unexpected_if(result.status.is_failure()));
            console::note("Press Enter to load the page again, with your breakpoints. Close it to end.");
            if !wants_another_try(&enters, &mut browser) {
                break;
            }
        }
        console::ensure_not_interrupted()?;
        outcome.context("the page was closed before the case had ended")
    }
}

fn presses_of_enter() -> Receiver<()> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || io::stdin().lines().map_while(Result::ok).try_for_each(|_| sender.send(())));
    receiver
}

/// Waits for Enter, or for the page to be closed. With no terminal the page still stays open.
fn wants_another_try(enters: &Receiver<()>, browser: &mut VisibleBrowser) -> bool {
    while browser.is_open() {
        if enters.try_recv().is_ok() {
            return true;
        }
        thread::sleep(interrupt::POLL);
    }
    false
}
