//! `fuzz`

use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use webmcp_conform::fuzzing::{Campaign, Progress, Triage};

use super::choice::{ImplementationArgs, seconds};
use super::findings::FindingArgs;
use super::{Outcome, console};

const DEFAULT_TIME: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// Stop after this long [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// The same seed gives the same inputs [default: from the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The share of inputs that are call sequences, which are much slower than pages
    #[arg(long, value_name = "PERCENT", default_value_t = 2, value_parser = clap::value_parser!(u64).range(..=100))]
    sequences: u64,
    /// Reduce every difference, even one that looks like a cause already seen
    #[arg(long)]
    thorough: bool,
    #[command(flatten)]
    findings: FindingArgs,
    #[command(flatten)]
    implementation: ImplementationArgs,
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let campaign = Campaign {
            seed: self.seed.unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()),
            count: self.count,
            time: self.time.or(self.count.is_none().then_some(DEFAULT_TIME)),
            sequence_percent: self.sequences,
            judge: self.findings.judge(),
            options: self.implementation.options(),
        };
        let (expectations, factory) =
            (self.findings.expectations()?, self.implementation.screening_factory()?);
        let out = &self.findings.out;
        let mut triage = Triage::new(&expectations, campaign.judge);
        triage.is_thorough = self.thorough;

        let (started, bar) = (Instant::now(), console::status());
        let (mut progress, mut findings) = (Progress::default(), Vec::new());
        let ran = campaign.run(&*factory, &mut triage, &mut progress, |progress, found| {
            if let Some((finding, case)) = found {
                bar.suspend(|| self.findings.keep(&finding, &case, &mut findings))?;
            }
            bar.set_message(headline(progress, started, findings.len()));
            Ok(())
        });
        drop(bar);
        let Some(implementation) = &progress.implementation else {
            ran?;
            console::ensure_not_interrupted()?;
            return None.context("the time ran out before the first input");
        };

        let advice: Vec<_> = progress.advice.values().collect();
        self.findings.save_summary(&json!({
            "implementation": implementation,
            "seed": campaign.seed,
            "documents": progress.documents,
            "sequences": progress.sequences,
            "skipped": progress.skipped,
            "seconds": started.elapsed().as_secs_f64(),
            "findings": findings,
            "triage": triage.tally,
            "advice": advice,
        }))?;
        ran?;
        ensure!(
            progress.skipped < progress.documents.max(1),
            "{implementation} could run none of the inputs"
        );
        for advice in advice {
            console::say(format!(
                "advice: {}, such as {} in {}",
                advice.signature, advice.value, advice.html
            ))?;
        }
        let (muted, unconfirmed) = (triage.tally.muted.len(), triage.tally.unconfirmed);
        let headline = headline(&progress, started, findings.len());
        console::say(format!(
            "{implementation}, seed {}: {headline}, {muted} muted, {unconfirmed} unconfirmed",
            campaign.seed
        ))?;
        if !findings.is_empty() {
            let again = [
                vec!["webmcp-conform".into(), "run".into(), "--suite".into(), out.display().to_string()],
                self.implementation.arguments(),
            ];
            console::say(format!(
                "reproduce: {}",
                webmcp_conform_system::text::command_line(again.iter().flatten().map(String::as_str))
            ))?;
        }
        Ok(Outcome::unexpected_if(!findings.is_empty()))
    }
}

fn headline(progress: &Progress, started: Instant, findings: usize) -> String {
    let (documents, seconds) = (progress.documents, started.elapsed().as_secs_f64());
    format!(
        "{documents} inputs ({} sequences, {} skipped) in {seconds:.1} s, {:.0} a second, {findings} findings",
        progress.sequences,
        progress.skipped,
        documents as f64 / seconds
    )
}
