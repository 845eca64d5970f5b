//! The arguments that several commands share: which implementation, and which cases.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use webmcp_conform::browser::{Api, Browser, Config, Engine, Polyfill};
use webmcp_conform::exec::{self, Exec};
use webmcp_conform::runner::Options;
use webmcp_conform::{Factory, Reference, Selection, Shard, Suite};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    /// The built-in model, which needs no browser
    Reference,
    /// Chrome or Chromium
    Chromium,
    /// Firefox, by itself or as a polyfill's host
    Firefox,
}

/// The implementation under test.
#[derive(clap::Args)]
#[command(next_help_heading = "Implementation")]
pub struct ImplementationArgs {
    /// What to test [default: reference; with a browser option, chromium or what --browser names]
    #[arg(long = "impl", value_name = "NAME")]
    kind: Option<Kind>,
    /// Test this script in the browser, with native WebMCP turned off
    #[arg(long, value_name = "FILE.js")]
    polyfill: Option<PathBuf>,
    /// The browser's program [default: found on PATH or in the usual places]
    #[arg(long, value_name = "PATH")]
    browser: Option<PathBuf>,
    /// Test the browser with its WebMCP turned off
    #[arg(long, conflicts_with = "polyfill")]
    without_webmcp: bool,
    /// Test an adapter in any language: a shell command that speaks JSON lines
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["kind", "polyfill", "browser", "without_webmcp"])]
    exec: Option<String>,
    /// Print each line that the adapter gets (>), sends (<) or logs (!) to standard error
    #[arg(long, requires = "exec")]
    dump_protocol: bool,
    /// The time that the adapter has to start and answer `hello` [default: 5]
    #[arg(long, value_name = "SECONDS", requires = "exec", value_parser = seconds)]
    start_timeout: Option<Duration>,
    /// Workers, each with its own instance [default: one for each core, up to 8]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Load a fresh page each time instead of reusing a frame; with --exec, start a fresh process
    #[arg(long)]
    isolate: bool,
    /// The time that one page may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
}

/// A positive duration of at most a year, so that a deadline cannot overflow.
pub fn seconds(text: &str) -> Result<Duration> {
    let seconds: f64 = text.parse()?;
    ensure!(seconds > 0.0 && seconds <= 3.2e7, "it must be above 0 and at most a year");
    Ok(Duration::from_secs_f64(seconds))
}

impl ImplementationArgs {
    fn wants_browser(&self) -> bool {
        self.polyfill.is_some() || self.browser.is_some() || self.without_webmcp
    }

    pub fn is_reference(&self) -> bool {
        self.exec.is_none() && self.kind.map_or(!self.wants_browser(), |kind| kind == Kind::Reference)
    }

    pub fn options(&self) -> Options {
        let jobs = self.jobs.map_or(Options::default().jobs, NonZeroUsize::get);
        Options { jobs, isolate: self.isolate, timeout: self.timeout }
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
            ensure!(!self.wants_browser(), "--impl reference uses no browser, so it takes no browser option");
            return Ok(Box::new(|| Ok(Box::new(Reference))));
        }
        let api = match &self.polyfill {
            Some(path) => Api::Polyfill(Polyfill::load(path)?),
            None if self.without_webmcp => Api::Off,
            None => Api::Native,
        };
        let engine = match (self.kind, &self.browser) {
            (Some(Kind::Firefox), _) => Engine::Firefox,
            (None, Some(program)) => Engine::of(program),
            _ => Engine::Chromium,
        };
        let config = Config { engine, program: engine.locate(self.browser.as_deref())?, api };
        Ok(Box::new(move || Ok(Box::new(prepare(Browser::start(config.clone())?)))))
    }

    /// The arguments that choose this implementation again.
    pub fn arguments(&self) -> Vec<String> {
        let kind = self.kind.and_then(|kind| kind.to_possible_value()).map(|kind| kind.get_name().to_owned());
        let valued = [
            ("--impl", kind),
            ("--polyfill", shown(&self.polyfill)),
            ("--browser", shown(&self.browser)),
            ("--exec", self.exec.clone()),
            ("--start-timeout", self.start_timeout.map(|time| time.as_secs_f64().to_string())),
        ];
        let mut arguments: Vec<_> =
            valued.into_iter().flat_map(|(flag, value)| option(flag, value)).collect();
        arguments.extend(self.without_webmcp.then(|| "--without-webmcp".into()));
        arguments
    }
}

fn shown(path: &Option<PathBuf>) -> Option<String> {
    path.as_ref().map(|path| path.display().to_string())
}

fn option(flag: &str, value: Option<String>) -> Vec<String> {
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
