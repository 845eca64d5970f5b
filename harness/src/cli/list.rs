//! `list`

use anyhow::Result;
use webmcp_conform::Case;

use super::choice::SuiteArgs;
use super::{Outcome, console};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    suite: SuiteArgs,
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let suite = self.suite.load()?;
        let cases = suite.select(&self.suite.selection())?;
        let width = cases.iter().map(|case| case.id.len()).max().unwrap_or_default();
        let line = |case: &Case| {
            format!(
                "{:width$}  {:10}  {}",
                case.id,
                suite.rule(case).level.to_string(),
                case.title.replace('\n', " ")
            )
        };
        console::say(cases.into_iter().map(line).collect::<Vec<_>>().join("\n"))?;
        Ok(Outcome::AsExpected)
    }
}
