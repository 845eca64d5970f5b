//! `export`

use std::path::PathBuf;

use anyhow::Result;
use webmcp_conform::export::{self, Format, LeftOut};

use super::choice::SuiteArgs;
use super::{Outcome, console};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    suite: SuiteArgs,
    /// What to write
    #[arg(long)]
    format: Format,
    /// The folder to write to. An earlier export there is replaced, and other files are kept
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let suite = self.suite.load()?;
        let cases = suite.select(&self.suite.selection())?;
        let index = export::write(self.format, &suite, &cases, &self.out)?;
        for LeftOut { id, reason } in &index.left_out {
            console::say(format!("left out {id}: {reason}"))?;
        }
        console::say(format!("exported {} of {} to {}", index.cases.len(), cases.len(), self.out.display()))?;
        Ok(Outcome::AsExpected)
    }
}
