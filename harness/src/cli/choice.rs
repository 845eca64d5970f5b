//! The arguments that several commands share: which implementation, and which cases.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use webmcp_conform::browser::{Browser, BrowserConfig, JsdomAdapter};
use webmcp_conform::exec::{self, Exec};
use webmcp_conform::jsdom::Jsdom;
use webmcp_conform::runner::Options;
use webmcp_conform::{Factory, Reference, Selection, Shard, Suite};

use super::browser_choice::{BrowserArgs, Kind};

/// The implementation under test.
#[derive(clap::Args)]
#[command(next_help_heading = "Implementation")]
pub struct ImplementationArgs {
    #[command(flatten)]
    browser: BrowserArgs,
    /// Test an adapter in any language: a shell command that speaks JSON lines
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["kind", "polyfill", "browser", "browser_arg", "without_webmcp", "webdriver"])]
    exec: Option<String>,
    /// Print each line that the adapter gets (>), sends (<) or logs (!) to standard error
    #[arg(long, requires = "exec")]
    dump_protocol: bool,
    /// The time that the adapter has to start and answer `hello` [default: 5]
    #[arg(long, value_name = "SECONDS", requires = "exec", value_parser = seconds)]
    start_timeout: Option<Duration>,
    /// Workers, each with its own instance [default: one for each core, up to 8; with --webdriver, 1]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Load a fresh page each time instead of reusing a frame; with --exec, start a fresh process
    #[arg(long)]
    isolate: bool,
    /// The time that one page may take [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

/// A positive duration of at most a year, so that a deadline cannot overflow.
pub fn seconds(text: &str) -> Result<Duration> {
    let seconds: f64 = text.parse()?;
    ensure!(seconds > 0.0 && seconds <= 3.2e7, "it must be above 0 and at most a year");
    Ok(Duration::from_secs_f64(seconds))
}

impl ImplementationArgs {
    pub fn is_reference(&self) -> bool {
        self.exec.is_none() && self.browser.kind() == Kind::Reference
    }

    /// The browser arguments, unless something other than a browser is under test.
    pub fn browser(&self) -> Option<&BrowserArgs> {
        (self.exec.is_none() && self.browser.kind() != Kind::Jsdom).then_some(&self.browser)
    }

    /// The entry of the polyfill under test, in whatever host.
    pub fn polyfill(&self) -> Option<&Path> {
        self.browser.polyfill.as_deref()
    }

    pub fn options(&self) -> Options {
        let defaults = Options::default();
        let jobs = if self.browser.is_shared() { 1 } else { defaults.jobs };
        let jobs = self.jobs.map_or(jobs, NonZeroUsize::get);
        Options {
            jobs,
            waiting_jobs: self.browser.waiting_jobs(jobs),
            has_spare: self.browser.starts_quickly(),
            isolate: self.isolate,
            timeout: self.timeout.unwrap_or(defaults.timeout),
        }
    }

    pub fn factory(&self) -> Result<Box<Factory<'static>>> {
        self.factory_with(|browser| browser)
    }

    /// For a command that confirms each finding in a fresh page.
    pub fn screening_factory(&self) -> Result<Box<Factory<'static>>> {
        self.factory_with(Browser::for_screening)
    }

    fn factory_with(&self, prepare: fn(Browser) -> Browser) -> Result<Box<Factory<'static>>> {
        if let Some(command) = &self.exec {
            let mut config = exec::Config { dump: self.dump_protocol, ..exec::Config::new(command) };
            config.start_timeout = self.start_timeout.unwrap_or(config.start_timeout);
            return Ok(Box::new(move || Ok(Box::new(Exec::start(config.clone())?))));
        }
        if self.is_reference() {
            self.browser.ensure_none()?;
            return Ok(Box::new(|| Ok(Box::new(Reference))));
        }
        if self.browser.kind() == Kind::Jsdom {
            let adapter =
                Arc::new(JsdomAdapter::write(&self.browser.jsdom_polyfill()?, self.options().timeout)?);
            return Ok(Box::new(move || Ok(Box::new(Jsdom::start(adapter.clone())?))));
        }
        let config = self.browser_config()?;
        Ok(Box::new(move || Ok(Box::new(prepare(Browser::start(config.clone())?)))))
    }

    /// The browser to start, for a job that needs one.
    pub fn browser_config(&self) -> Result<BrowserConfig> {
        let mut config = self.browser.config()?;
        config.load_timeout = self.options().timeout;
        Ok(config)
    }

    /// The arguments that choose this implementation again, and run it in the same way.
    pub fn arguments(&self) -> Vec<String> {
        let in_seconds = |time: Option<Duration>| time.map(|time| time.as_secs_f64().to_string());
        [
            self.browser.arguments(),
            option("--exec", self.exec.clone()),
            option("--start-timeout", in_seconds(self.start_timeout)),
            option("--timeout", in_seconds(self.timeout)),
            Vec::from_iter(self.isolate.then(|| "--isolate".into())),
        ]
        .concat()
    }
}

/// A path as an argument.
pub fn shown(path: &Option<PathBuf>) -> Option<String> {
    path.as_ref().map(|path| path.display().to_string())
}

/// A flag and its value, if it has one.
pub fn option(flag: &str, value: Option<String>) -> Vec<String> {
    value.map_or(Vec::new(), |value| vec![flag.into(), value])
}

/// The cases to use.
#[derive(clap::Args)]
pub struct SuiteArgs {
    /// A case's id or part of one, a rule, a topic, a level, or a statement of the guide such as G5
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// A folder of case files, or one file, in place of the built-in suite
    #[arg(long, value_name = "DIR")]
    suite: Option<PathBuf>,
    /// Only the Ith of N equal parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl SuiteArgs {
    pub fn load(&self) -> Result<Suite> {
        self.suite.as_deref().map_or_else(Suite::embedded, Suite::load)
    }

    pub fn selection(&self) -> Selection {
        Selection { filters: self.filters.clone(), shard: self.shard }
    }

    /// The arguments that choose this suite again.
    pub fn arguments(&self) -> Vec<String> {
        option("--suite", shown(&self.suite))
    }
}
