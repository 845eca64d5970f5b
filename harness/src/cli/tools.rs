//! `tools`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use webmcp_conform::runner::{self, Worker};
use webmcp_conform::{Capability, Reference, RunError, Scenario, Status};
use webmcp_conform_reference::read_page;
use webmcp_conform_system::pool;

use super::choice::ImplementationArgs;
use super::{Outcome, console};

#[derive(clap::Args)]
pub struct Args {
    /// HTML files
    #[arg(value_name = "PAGE", required = true)]
    pages: Vec<PathBuf>,
    /// Run the pages' own inline scripts; needs a browser
    #[arg(long)]
    scripts: bool,
    #[command(flatten)]
    implementation: ImplementationArgs,
}

#[derive(Serialize)]
struct Line<'a, T> {
    file: std::borrow::Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tools: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// The lines of some pages, and what went wrong with any of them.
#[derive(Default)]
struct Output {
    lines: Vec<u8>,
    errors: Vec<anyhow::Error>,
    warnings: Vec<String>,
}

impl Output {
    fn read(&mut self, path: &Path) -> Result<String> {
        let page = read_page(path)?;
        self.warnings.extend(page.warning().map(|warning| format!("warning: {}: {warning}", path.display())));
        Ok(page.text.into_owned())
    }

    fn add(&mut self, path: &Path, tools: Option<impl Serialize>, error: Option<String>) {
        let line = Line { file: path.to_string_lossy(), tools, error };
        serde_json::to_writer(&mut self.lines, &line).expect("tools are plain data");
        self.lines.push(b'\n');
    }

    fn fail(&mut self, path: &Path, error: anyhow::Error) {
        self.add(path, None::<()>, Some(format!("{error:#}")));
        self.errors.push(error);
    }
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let (factory, options) = (self.implementation.factory()?, self.implementation.options());
        let batches = pool::batches(&self.pages, options.jobs);
        let mut outcome = Outcome::AsExpected;
        let work = |worker: &mut Worker<'_>, pages: &&[PathBuf]| {
            worker
                .info
                .admit(&self.scenario(String::new()))
                .map_err(|error| anyhow!("{} cannot do this: it {error}", worker.info))?;
            Ok(if self.implementation.is_reference() { from_model(pages) } else { self.ask(worker, pages) })
        };
        runner::with_workers(&batches, &*factory, options, work, |_, output: Result<Output>| {
            let Output { lines, errors, warnings } = output?;
            warnings.iter().for_each(console::note);
            for error in errors {
                console::error(&error);
                let is_the_pages_doing = matches!(
                    error.downcast_ref::<RunError>().map(Status::from),
                    Some(Status::Crash | Status::Timeout)
                );
                outcome =
                    outcome.max(if is_the_pages_doing { Outcome::Unexpected } else { Outcome::CouldNot });
            }
            console::write(&lines)
        })?;
        console::ensure_not_interrupted()?;
        Ok(outcome)
    }

    fn scenario(&self, html: String) -> Scenario {
        let mut scenario = Scenario::page(html);
        scenario.needs.extend(self.scripts.then_some(Capability::Script));
        scenario
    }

    fn ask(&self, worker: &mut Worker<'_>, pages: &[PathBuf]) -> Output {
        let (mut scenarios, mut output) = (Vec::new(), Output::default());
        let mut read = |path: &PathBuf| output.read(path).map(|html| scenarios.push(self.scenario(html)));
        let reads: Vec<_> = pages.iter().map(&mut read).collect();
        let mut observations = worker.observe_all(&scenarios).into_iter();
        for (path, read) in pages.iter().zip(reads) {
            let observed = read.and_then(|()| {
                observations.next().context("no observation")?.with_context(|| path.display().to_string())
            });
            match observed {
                Ok(mut observation) => {
                    observation.tools.sort_by(|a, b| a.name.cmp(&b.name));
                    output.add(path, Some(observation.tools), None);
                }
                Err(error) => output.fail(path, error),
            }
        }
        output
    }
}

/// Writes the model's tools straight from the page. Building JSON values first would double the time.
fn from_model(pages: &[PathBuf]) -> Output {
    let mut output = Output::default();
    for path in pages {
        let written = output.read(path).and_then(|html| {
            Reference::with_tools(&html, |tools| output.add(path, Some(tools), None))
                .with_context(|| path.display().to_string())
        });
        written.unwrap_or_else(|error| output.fail(path, error));
    }
    output
}
