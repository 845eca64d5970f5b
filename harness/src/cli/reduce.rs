//! `reduce`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::json;
use webmcp_conform::fuzzing::{Input, Judge, Triage};
use webmcp_conform::{Reference, Suite};
use webmcp_conform_reference::read_page;
use webmcp_conform_system::interrupt;

use super::choice::ImplementationArgs;
use super::findings::FindingArgs;
use super::{Outcome, console};

#[derive(clap::Args)]
pub struct Args {
    /// An HTML file. Its own scripts do not run
    page: PathBuf,
    #[command(flatten)]
    findings: FindingArgs,
    #[command(flatten)]
    implementation: ImplementationArgs,
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let html = read_page(&self.page)?.text.into_owned();
        Reference::tools(&html).with_context(|| self.page.display().to_string())?;
        let (expectations, suite) = (self.findings.expectations()?, Suite::embedded()?);
        let tested = self.implementation.screening_factory()?;
        let other = self.findings.against.factory(&self.implementation)?;
        let (started, input) = (Instant::now(), Input::from(html.as_str()));
        let standard = self.findings.standard(other.as_deref());
        let mut judge = Judge::start(&*tested, standard, self.implementation.options())?;
        let info = judge.info();
        self.findings.check_implementation(&expectations, &info)?;
        let violations = judge.judge(&input).with_context(|| match judge.other() {
            Some(other) => format!("{info} or {other} cannot list the page's tools"),
            None => format!("{info} cannot list tools"),
        })?;

        // A whole page has nearly every feature, so they say little about the cause.
        let (mut triage, mut kept) = (Triage::new(&expectations, Some(&suite)).thorough(true), 0);
        let progress = console::progress(violations.len());
        let ran = violations.iter().take_while(|_| !interrupt::is_requested()).try_for_each(|violation| {
            triage.consider(&input, violation, &mut judge)?;
            progress.inc(1);
            progress.suspend(|| self.findings.keep_new(&triage, &mut kept))
        });
        drop(progress);
        let summary = json!({ "documents": 1, "seconds": started.elapsed().as_secs_f64() });
        self.findings.save_summary(summary, &triage, ran.is_err())?;
        ran?;
        FindingArgs::show_related(&triage)?;
        console::say(format!("{info}: {} differences, {}", violations.len(), FindingArgs::counts(&triage)))?;
        self.findings.conclude(&triage, &info)
    }
}
