//! `tools`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use webmcp_conform::runner::{self, Worker};
use webmcp_conform::{Capability, Reference, RunError, Scenario, Status};
use webmcp_conform_check::{Language, check_file};
use webmcp_conform_live::{Request, Visitor, is_address, name_of};
use webmcp_conform_reference::read_page;
use webmcp_conform_system::pool;

use super::choice::ImplementationArgs;
use super::console::counted;
use super::sites::{SiteArgs, note};
use super::{Outcome, console};

#[derive(clap::Args)]
pub struct Args {
    /// HTML files, or addresses of running pages
    #[arg(value_name = "PAGE", required = true)]
    pages: Vec<PathBuf>,
    /// Run the files' scripts in a browser
    #[arg(long)]
    scripts: bool,
    #[command(flatten)]
    implementation: ImplementationArgs,
    #[command(flatten)]
    site: SiteArgs,
}

#[derive(Serialize)]
struct Line<'a, T> {
    file: std::borrow::Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tools: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    running: Option<Running>,
}

/// What is known only of a page that ran in a browser.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Running {
    tool_forms: usize,
    blocked: Vec<Request>,
    notes: Vec<String>,
}

/// The lines of some pages, and what went wrong with any of them.
#[derive(Default)]
struct Output {
    lines: Vec<u8>,
    errors: Vec<anyhow::Error>,
    warnings: Vec<String>,
    /// How many of the pages seem to have scripts.
    scripted: usize,
}

impl Output {
    fn read(&mut self, path: &Path) -> Result<String> {
        let is_component = Language::of(path).is_some_and(|language| !language.is_html_based());
        ensure!(
            !is_component,
            "{} is not HTML; start the site and run `webmcp-conform tools URL`",
            path.display()
        );
        let page = read_page(path)?;
        self.warnings.extend(page.warning().map(|warning| format!("warning: {}: {warning}", path.display())));
        self.scripted += usize::from(page.text.contains("<script") || page.text.contains("<SCRIPT"));
        Ok(page.text.into_owned())
    }

    fn add(&mut self, path: &Path, tools: Option<impl Serialize>, error: Option<String>) {
        self.write(&Line { file: name_of(path), tools, error, running: None });
    }

    fn write(&mut self, line: &Line<'_, impl Serialize>) {
        serde_json::to_writer(&mut self.lines, line).expect("tools are plain data");
        self.lines.push(b'\n');
    }

    fn fail(&mut self, path: &Path, error: anyhow::Error) {
        self.add(path, None::<()>, Some(format!("{error:#}")));
        self.errors.push(error);
    }
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let (mut outcome, mut scripted) = (Outcome::AsExpected, 0);
        let mut print = |output: Output| {
            output.warnings.iter().for_each(console::note);
            scripted += output.scripted;
            for error in output.errors {
                console::error(&error);
                let is_the_pages_doing = matches!(
                    error.downcast_ref::<RunError>().map(Status::from),
                    Some(Status::Crash | Status::Timeout)
                );
                outcome =
                    outcome.max(if is_the_pages_doing { Outcome::Unexpected } else { Outcome::CouldNot });
            }
            console::write(&output.lines)
        };
        let mut rest = &self.pages[..];
        for alike in Vec::from_iter(rest.iter().map(|page| self.must_run(page))).chunk_by(PartialEq::eq) {
            let pages = rest.split_off(..alike.len()).expect("there is an answer for each page");
            if alike[0] { self.run(pages, &mut print)? } else { self.load(pages, &mut print)? }
        }
        console::ensure_not_interrupted()?;
        let pages = counted(scripted, "page", "pages");
        match (scripted, self.scripts, self.implementation.browser()) {
            (1.., false, _) => {
                console::note(format!("warning: the scripts of {pages} were not run; pass --scripts"))
            }
            (1.., true, None) => {
                console::note(format!("warning: {pages} had inline scripts run, and no script files"))
            }
            _ => {}
        }
        Ok(outcome)
    }

    /// Whether the page needs a browser that is served more than its markup.
    fn must_run(&self, path: &Path) -> bool {
        let has_scripts = |page| check_file(path, &page).is_ok_and(|checked| checked.scripts.is_some());
        let may_run = self.scripts && self.implementation.browser().is_some() && path.is_file();
        is_address(path) || (may_run && read_page(path).is_ok_and(has_scripts))
    }

    /// Lists the tools of running pages.
    fn run(&self, pages: &[PathBuf], print: impl FnMut(Output) -> Result<()>) -> Result<()> {
        let options = self.implementation.options();
        let browser = self.implementation.browser().context("only a browser can load a URL")?;
        let visitor = Visitor::new(browser.config()?, options.timeout)?;
        let list = |(): &mut (), path: &PathBuf| {
            let (mut output, file) = (Output::default(), name_of(path));
            match self.site.site(path, None).and_then(|site| visitor.open(&site)) {
                Ok(visit) => {
                    let running = Running {
                        tool_forms: visit.tool_forms(),
                        blocked: visit.blocked(),
                        notes: visit.notes(),
                    };
                    output.warnings.extend(running.notes.iter().map(|text| note(&file, text)));
                    output.warnings.push(match running.tool_forms {
                        0 => format!("warning: {file}: the page has no tool form"),
                        count => note(&file, &format!("{} found", counted(count, "tool form", "tool forms"))),
                    });
                    output.write(&Line {
                        file,
                        tools: Some(visit.tools()),
                        error: None,
                        running: Some(running),
                    });
                }
                Err(error) => output.fail(path, error),
            }
            output
        };
        pool::map(pages, options.jobs, || Ok(()), list, print)
    }

    /// Lists the tools of pages that are given to the implementation as markup.
    fn load(&self, pages: &[PathBuf], mut print: impl FnMut(Output) -> Result<()>) -> Result<()> {
        let (factory, options) = (self.implementation.factory()?, self.implementation.options());
        let batches = pool::batches(pages, options.jobs);
        let work = |worker: &mut Worker<'_>, pages: &&[PathBuf]| {
            worker
                .info
                .admit(&self.scenario(String::new()))
                .map_err(|error| anyhow!("{} cannot do this: it {error}", worker.info))?;
            Ok(if self.implementation.is_reference() { from_model(pages) } else { self.ask(worker, pages) })
        };
        runner::with_workers(&batches, &*factory, options, work, |_, output: Result<Output>| print(output?))?;
        Ok(())
    }

    fn scenario(&self, html: String) -> Scenario {
        let mut scenario = Scenario::page(html);
        scenario
            .needs
            .extend((self.scripts && !self.implementation.is_reference()).then_some(Capability::Script));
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
