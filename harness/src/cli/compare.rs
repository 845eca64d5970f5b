//! `compare`

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use webmcp_conform_report::{self as report, Comparison, Conclusion, Run};

use super::{Outcome, console};

#[derive(clap::Args)]
pub struct Args {
    /// The earlier results: a file from `run --json`, or a folder of shards
    old: PathBuf,
    /// The later results
    new: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let (old, new) = (single_run(&self.old)?, single_run(&self.new)?);
        let comparison = Comparison::new(&old, &new)?;
        let output = match self.format {
            Format::Text => comparison.text(),
            Format::Markdown => comparison.markdown(),
        };
        console::write(output.as_bytes())?;
        Ok(match comparison.conclusion() {
            Conclusion::Clean => new.results.ensure_tested().map(|()| Outcome::AsExpected)?,
            Conclusion::Regressed => Outcome::Unexpected,
            Conclusion::Inconclusive => Outcome::CouldNot,
        })
    }
}

fn single_run(path: &Path) -> Result<Run> {
    let runs = report::merge(report::load(&[path])?)?;
    let [run] = runs.try_into().map_err(|runs: Vec<Run>| {
        let labels: Vec<_> = runs.into_iter().map(|run| run.label).collect();
        anyhow!("{} holds more than one run: {}", path.display(), labels.join("; "))
    })?;
    Ok(run)
}
