//! `reduce`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::json;
use webmcp_conform::Reference;
use webmcp_conform::fuzzing::{Probe, Triage};
use webmcp_conform::runner::Worker;
use webmcp_conform_reference::read_page;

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
        let (expectations, factory) =
            (self.findings.expectations()?, self.implementation.screening_factory()?);
        let (started, probe, judge) = (Instant::now(), Probe::from(html.as_str()), self.findings.judge());
        let mut worker = Worker::start(&*factory, self.implementation.options())?;
        let violations =
            probe.judge(&mut worker, judge).with_context(|| format!("{} cannot list tools", worker.info))?;

        let (mut triage, mut findings) = (Triage::new(&expectations, judge), Vec::new());
        // A whole page has nearly every feature, so they say little about the cause.
        triage.is_thorough = true;
        let progress = console::progress(violations.len());
        let ran = violations.iter().try_for_each(|violation| {
            if let Some((finding, case)) = triage.consider(&probe, violation, &mut worker)? {
                progress.suspend(|| self.findings.keep(&finding, &case, &mut findings))?;
            }
            progress.inc(1);
            console::ensure_not_interrupted()
        });
        drop(progress);
        let seconds = started.elapsed().as_secs_f64();
        self.findings.save_summary(
            &json!({ "documents": 1, "seconds": seconds, "findings": findings, "triage": triage.tally }),
        )?;
        ran?;
        console::say(format!(
            "{}: {} differences, {} findings, {} muted, {} unconfirmed",
            worker.info,
            violations.len(),
            findings.len(),
            triage.tally.muted.len(),
            triage.tally.unconfirmed
        ))?;
        Ok(Outcome::unexpected_if(!findings.is_empty()))
    }
}
