//! `run`

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use webmcp_conform::runner;
use webmcp_conform::{Case, Expectations, FORMAT, Factory, Info, Results, Suite};
use webmcp_conform_system::{files, text};

use super::choice::{ImplementationArgs, SuiteArgs};
use super::coverage::Coverage;
use super::summary::Detail;
use super::{Outcome, console, github, known, summary, watch};

/// How much of a run a kill that cannot be caught may lose.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    suite: SuiteArgs,
    /// Known deviations. They change the exit status, never the score
    #[arg(long, value_name = "FILE")]
    expectations: Option<PathBuf>,
    /// Add new failures to the expectations file, and remove the cases that now pass
    #[arg(long, requires = "expectations")]
    update: bool,
    /// Write the results, for `report` and `compare`
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write which lines of the polyfill ran, as lcov
    #[arg(long, value_name = "FILE", requires = "polyfill")]
    coverage: Option<PathBuf>,
    /// Explain every failure, known and disputed ones too, and list skips
    #[arg(long, short)]
    verbose: bool,
    /// Explain all the failures that have the same cause as this case
    #[arg(long, value_name = "CASE", conflicts_with = "verbose")]
    cause: Option<String>,
    /// Print annotations for GitHub Actions
    #[arg(long)]
    github: bool,
    /// Run again whenever a file of the polyfill changes, until Ctrl-C
    #[arg(long, requires = "polyfill", conflicts_with = "update")]
    watch: bool,
    #[command(flatten)]
    implementation: ImplementationArgs,
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        match self.implementation.polyfill().filter(|_| self.watch) {
            Some(entry) => Ok(watch::repeat(entry, || self.run_once())),
            None => self.run_once(),
        }
    }

    fn run_once(&self) -> Result<Outcome> {
        let started = Instant::now();
        let log = self.github.then(github::Log::start).transpose()?;
        let suite = self.suite.load()?;
        let cases = suite.select(&self.suite.selection())?;
        cases.iter().try_for_each(|case| suite.ensure_recorded(case))?;
        let mut expectations = known::load(self.expectations.as_deref(), self.update)?;

        let coverage =
            self.coverage.as_deref().map(|file| Coverage::new(file, &self.implementation)).transpose()?;
        let factory =
            coverage.as_ref().map_or_else(|| self.implementation.factory(), |own| Ok(own.factory()))?;

        let mut results = self.blank_results(&suite, &cases);
        let ran = self.run_cases(&suite, &cases, &*factory, &expectations, &mut results);
        if results.cases.is_empty() {
            ran?;
            return console::ensure_not_interrupted().map(|()| Outcome::CouldNot);
        }
        results.complete = results.cases.len() == cases.len();
        results.causes = webmcp_conform_causes::find(&results.cases);

        // Each output is attempted even if another has failed, so that no verdict is lost.
        let updated = self.update_expectations(&suite, &mut expectations, &mut results);
        let saved = self.json.as_deref().map_or(Ok(()), |path| results.save(path));
        let covered = coverage.map_or(Ok(()), |coverage| coverage.save(&results));
        let printed = summary::print(&suite, &results, &expectations, self.detail(), started.elapsed());
        let file = self.expectations.as_deref();
        let annotated = log.map_or(Ok(()), |log| log.annotate(&suite, &results, &expectations, file));
        ran.and(saved).and(covered).and(annotated)?;
        console::ensure_not_interrupted()?;
        results.ensure_tested().and(updated)?;
        printed
    }

    fn detail(&self) -> Detail<'_> {
        let usual = if self.verbose { Detail::Everything } else { Detail::Surprises };
        self.cause.as_deref().map_or(usual, Detail::CauseOf)
    }

    fn blank_results(&self, suite: &Suite, cases: &[&Case]) -> Results {
        let cited: std::collections::HashSet<_> = cases.iter().map(|case| &case.rule).collect();
        Results {
            format: FORMAT,
            implementation: Info::default(),
            complete: false,
            date: Some(runner::now()),
            os: Some(std::env::consts::OS.into()),
            suite: Some(suite.stamp()),
            selection: self.suite.selection(),
            arguments: [self.implementation.arguments(), self.suite.arguments()].concat(),
            rules: suite.rules.values().filter(|rule| cited.contains(&rule.id)).cloned().collect(),
            causes: Vec::new(),
            cases: Vec::with_capacity(cases.len()),
        }
    }

    fn run_cases(
        &self,
        suite: &Suite,
        cases: &[&Case],
        factory: &Factory<'_>,
        expectations: &Expectations,
        results: &mut Results,
    ) -> Result<()> {
        let progress = console::progress(cases.len());
        let mut checkpoint = Instant::now();
        let options = self.implementation.options();
        let ran = runner::run_cases(suite, cases, factory, options, |info, mut result| {
            if results.cases.is_empty() {
                progress.suspend(|| known::check_implementation(expectations, info, self.update))?;
                results.implementation.clone_from(info);
            }
            progress.inc(1);
            progress.set_message(text::printable(&result.id).into_owned());
            expectations.annotate(&mut result);
            results.cases.push(result);
            // A pipe or a device would get every checkpoint, not just the last.
            let file = self
                .json
                .as_deref()
                .filter(|path| checkpoint.elapsed() > CHECKPOINT_INTERVAL && !files::is_stream(path));
            if let Some(path) = file {
                // The final save reports the error, if it is still there.
                let _ = results.save(path);
                checkpoint = Instant::now();
            }
            Ok(())
        });
        let order: HashMap<_, _> = cases.iter().map(|case| &case.id).zip(0..).collect();
        results.cases.sort_by_cached_key(|result| order[&result.id]);
        ran
    }

    fn update_expectations(
        &self,
        suite: &Suite,
        expectations: &mut Expectations,
        results: &mut Results,
    ) -> Result<()> {
        let Some(path) = self.expectations.as_deref().filter(|_| self.update) else { return Ok(()) };
        *expectations = known::update(path, &results.implementation, |file| file.change_for(suite, results))?;
        results.cases.iter_mut().for_each(|result| expectations.annotate(result));
        Ok(())
    }
}
