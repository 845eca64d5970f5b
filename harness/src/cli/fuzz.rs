//! `fuzz`

use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use webmcp_conform::Suite;
use webmcp_conform::fuzzing::{Campaign, Mix, Progress, Triage};
use webmcp_conform_system::text::command_line;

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
    /// The share of inputs that are call sequences, which are slower than pages [default: 2; 40 with --against]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u64).range(..=100))]
    sequences: Option<u64>,
    /// The share of inputs that vary the suite's scenarios [default: 0; 75 with --against]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u64).range(..=100))]
    variations: Option<u64>,
    /// Reduce every difference, even one that a signature already covers
    #[arg(long)]
    thorough: bool,
    /// Also list the kinds of value on which a schema and its form disagree
    #[arg(long)]
    advice: bool,
    #[command(flatten)]
    findings: FindingArgs,
    #[command(flatten)]
    implementation: ImplementationArgs,
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let seed =
            self.seed.unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
        let (expectations, suite) = (self.findings.expectations()?, Suite::embedded()?);
        let tested = self.implementation.screening_factory()?;
        let other = self.findings.against.factory(&self.implementation)?;
        let campaign = Campaign {
            tested: &*tested,
            standard: self.findings.standard(other.as_deref()),
            mix: self.mix(seed, &suite, other.is_some()),
            count: self.count,
            time: self.time.or(self.count.is_none().then_some(DEFAULT_TIME)),
            wants_advice: self.advice,
            options: self.implementation.options(),
        };
        let mut triage = Triage::new(&expectations, Some(&suite)).thorough(self.thorough);

        let (started, bar) = (Instant::now(), console::status());
        let (mut progress, mut kept, mut is_checked) = (Progress::default(), 0, false);
        let ran = campaign.run(&mut triage, &mut progress, |progress, triage| {
            if let Some(info) = progress.implementation.as_ref().filter(|_| !is_checked) {
                is_checked = true;
                bar.suspend(|| self.findings.check_implementation(&expectations, info))?;
            }
            if kept < triage.findings().len() {
                bar.suspend(|| self.findings.keep_new(triage, &mut kept))?;
            }
            bar.set_message(headline(progress, started, triage));
            Ok(())
        });
        drop(bar);
        let Some(implementation) = &progress.implementation else {
            ran?;
            console::ensure_not_interrupted()?;
            return None.context("the time ran out before the first input");
        };

        let summary = json!({
            "implementation": implementation,
            "against": progress.other,
            "seed": seed,
            "documents": progress.documents,
            "sequences": progress.sequences,
            "skipped": progress.skipped,
            "seconds": started.elapsed().as_secs_f64(),
            "advice": Vec::from_iter(progress.advice.values()),
        });
        self.findings.save_summary(summary, &triage, ran.is_err())?;
        ran?;
        let against = progress.other.as_ref().map(|other| format!(" against {other}")).unwrap_or_default();
        ensure!(
            progress.skipped < progress.documents.max(1),
            "{implementation}{against} could run none of the inputs"
        );
        FindingArgs::show_related(&triage)?;
        for advice in progress.advice.values() {
            console::say(format!(
                "advice: {}, such as {} in {}",
                advice.signature, advice.value, advice.html
            ))?;
        }
        console::say(format!(
            "{implementation}{against}, seed {seed}: {}",
            headline(&progress, started, &triage)
        ))?;
        if !triage.findings().is_empty() {
            let (out, chosen) = (self.findings.out.display().to_string(), self.implementation.arguments());
            let again = ["webmcp-conform", "run", "--suite", &out]
                .into_iter()
                .chain(chosen.iter().map(String::as_str));
            console::say(format!("reproduce: {}", command_line(again)))?;
        }
        self.findings.conclude(&triage, implementation)
    }

    /// Against another implementation nothing needs a model, and most defects are in calls.
    fn mix<'s>(&self, seed: u64, suite: &'s Suite, has_other: bool) -> Mix<'s> {
        let (sequences, variations) = if has_other { (40, 75) } else { (2, 0) };
        let mix = Mix::new(seed, self.sequences.unwrap_or(sequences));
        if has_other { mix.scripted() } else { mix }.varying(suite, self.variations.unwrap_or(variations))
    }
}

fn headline(progress: &Progress, started: Instant, triage: &Triage<'_>) -> String {
    let (documents, seconds) = (progress.documents, started.elapsed().as_secs_f64());
    format!(
        "{documents} inputs ({} sequences, {} skipped) in {seconds:.1} s, {:.0} a second, {}",
        progress.sequences,
        progress.skipped,
        documents as f64 / seconds,
        FindingArgs::counts(triage)
    )
}
