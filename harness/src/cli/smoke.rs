//! `smoke`

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use webmcp_conform::runner::Worker;
use webmcp_conform::{Status, Suite, failure};
use webmcp_conform_system::text;

use super::choice::ImplementationArgs;
use super::{Outcome, console};

/// Longer than the 64 KiB that a pipe holds and that many line readers allow.
const PADDING_BYTES: usize = 200_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    implementation: ImplementationArgs,
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let checks = include_str!("smoke.toml").replace("{{padding}}", &" ".repeat(PADDING_BYTES));
        let suite = Suite::parse(Path::new("smoke.toml"), &checks)?;
        let started = Instant::now();
        let factory = self.implementation.factory()?;
        let mut worker = Worker::start(&*factory, self.implementation.options())?;
        console::say(format!("ok    {} answered in {:.2} s", worker.info, started.elapsed().as_secs_f64()))?;
        let capabilities: Vec<_> = worker.info.capabilities.iter().map(ToString::to_string).collect();
        if !suite.cases.iter().any(|case| worker.admit(&case.scenario).is_ok()) {
            console::say(
                "FAIL  it has neither the capability `tools` nor `steps`, so every case is skipped",
            )?;
            return Ok(Outcome::Unexpected);
        }
        console::say(format!("ok    its capabilities are: {}", capabilities.join(", ")))?;

        let arguments = self.implementation.arguments();
        let command = |name| {
            text::command_line(
                ["webmcp-conform", name].into_iter().chain(arguments.iter().map(String::as_str)),
            )
        };
        for case in &suite.cases {
            if let Err(lack) = worker.admit(&case.scenario) {
                console::say(format!("skip  {} ({lack})", case.title))?;
                continue;
            }
            let result = worker.judge(case, suite.rule(case));
            console::ensure_not_interrupted()?;
            if result.status != Status::Pass {
                console::say(format!(
                    "FAIL  {}\n{}",
                    case.title,
                    failure::explain(&result, suite.rule(case), &command("smoke"))
                ))?;
                return Ok(Outcome::Unexpected);
            }
            console::say(format!("ok    {}", case.title))?;
        }

        let whole = Suite::embedded()?.cases;
        let runnable = whole.iter().filter(|case| worker.admit(&case.scenario).is_ok()).count();
        console::say(format!(
            "\nThe set-up works, and can run {runnable} of the suite's {} cases:\n  {}",
            whole.len(),
            command("run")
        ))?;
        Ok(Outcome::AsExpected)
    }
}
