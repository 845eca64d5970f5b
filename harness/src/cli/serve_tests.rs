//! `serve-tests`, which runs cases one at a time for `defineTests` of the npm package.
//!
//! Each line of input is a case's id, or is empty to check the set-up. Each gets a line of JSON.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;
use webmcp_conform::runner::Worker;
use webmcp_conform::{Case, CaseResult, Expectations, Status, Suite, failure};
use webmcp_conform_system::text;

use super::choice::{ImplementationArgs, SuiteArgs};
use super::{Outcome, console, known};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    suite: SuiteArgs,
    /// Known deviations
    #[arg(long, value_name = "FILE")]
    expectations: Option<PathBuf>,
    #[command(flatten)]
    implementation: ImplementationArgs,
}

/// How a test ends.
#[derive(Serialize)]
#[serde(rename_all = "lowercase", tag = "outcome", content = "message")]
enum Verdict {
    Pass,
    Fail(String),
    Skip(String),
}

struct Tests<'a> {
    suite: &'a Suite,
    expectations: Expectations,
    worker: Worker<'a>,
    /// Those of `run` that choose the same implementation and suite.
    arguments: Vec<String>,
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let suite = self.suite.load()?;
        let cases = suite.select(&self.suite.selection())?;
        cases.iter().try_for_each(|case| suite.ensure_recorded(case))?;
        let expectations = known::load(self.expectations.as_deref(), false)?;
        let factory = self.implementation.factory()?;
        let worker = Worker::start(&*factory, self.implementation.options())?;
        known::check_implementation(&expectations, &worker.info, false)?;

        let arguments = [self.implementation.arguments(), self.suite.arguments()].concat();
        let mut tests = Tests { suite: &suite, expectations, worker, arguments };
        let by_id: HashMap<_, _> = cases.iter().map(|&case| (&*case.id, case)).collect();
        for line in std::io::stdin().lines() {
            let verdict = match &*line? {
                "" => tests.check_set_up(&cases),
                id => tests.run(by_id.get(id).with_context(|| format!("there is no case `{id}`"))?),
            };
            console::say(serde_json::to_string(&verdict)?)?;
        }
        Ok(Outcome::AsExpected)
    }
}

impl Tests<'_> {
    /// A test runner counts a file whose tests all skip as a success.
    fn check_set_up(&mut self, cases: &[&Case]) -> Verdict {
        if let Err(error) = self.expectations.ensure_ids_exist(self.suite) {
            return Verdict::Fail(error.to_string());
        }
        let mut reason = String::new();
        for case in cases {
            match self.run(case) {
                Verdict::Skip(why) => reason = why,
                Verdict::Pass | Verdict::Fail(_) => return Verdict::Pass,
            }
        }
        Verdict::Fail(format!("nothing can be tested: {} skips every case ({reason})", self.worker.info))
    }

    fn run(&mut self, case: &Case) -> Verdict {
        let rule = self.suite.rule(case);
        if !rule.level.is_scored() && self.expectations.for_case(&case.id).is_none() {
            return Verdict::Skip("disputed".into());
        }
        let result = self.worker.judge(case, rule);
        match self.expectations.surprise(&result) {
            Some(surprise) => Verdict::Fail(self.explain(&surprise, &result)),
            None if result.status == Status::Skip => Verdict::Skip(result.message.unwrap_or_default()),
            None => Verdict::Pass,
        }
    }

    fn explain(&self, surprise: &str, result: &CaseResult) -> String {
        let words = ["npx", "webmcp-conform", "run", &result.id];
        let rerun = text::command_line(words.into_iter().chain(self.arguments.iter().map(String::as_str)));
        let details = failure::explain(result, &self.suite.rules[&result.rule], &rerun);
        format!("{}\n{details}", text::printable(surprise))
    }
}
