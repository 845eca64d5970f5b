//! `report`

use std::path::PathBuf;

use anyhow::Result;
use webmcp_conform_report as report;

use super::{Outcome, console};

#[derive(clap::Args)]
pub struct Args {
    /// Files from `run --json`, or folders of them. Shards of one run are merged
    #[arg(required = true)]
    results: Vec<PathBuf>,
    /// The folder for the site, the summary, JUnit XML, wptreport files and badges
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The web address that the folder will have, for the badges' Markdown
    #[arg(long, value_name = "ADDRESS")]
    url: Option<report::SiteAddress>,
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let runs = report::merge(report::load(&self.results)?)?;
        report::publish(&runs, &self.out, self.url.as_ref())?;
        for run in &runs {
            for flag in &run.flags {
                console::note(
                    format!("warning: {}: {}: {flag}", run.info(), flag.label()).replace('\n', " "),
                );
            }
        }
        console::say(format!("Wrote {}", self.out.join("index.html").display()))?;
        Ok(Outcome::AsExpected)
    }
}
