//! Which browser to run, and whose WebMCP is under test in it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use webmcp_conform_system::interrupt;

use crate::{Engine, Launch, Polyfill, Session, WebDriver, WebDriverServer};

const LOAD_TIMEOUT: Duration = Duration::from_secs(10);

/// Whose WebMCP is under test.
#[derive(Clone, Debug)]
pub enum Api {
    /// The browser's own.
    Native,
    /// A polyfill's. The browser's own is turned off.
    Polyfill(Polyfill),
    /// Nobody's: forms must simply work.
    Off,
}

/// Which browser to run, and how.
#[derive(Clone, Debug)]
pub struct BrowserConfig {
    /// Whose WebMCP is under test.
    pub api: Api,
    /// The time that a polyfill has to load in a small page, before it is taken to loop.
    pub load_timeout: Duration,
    pub(crate) records_coverage: bool,
    pub(crate) is_visible: bool,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    Installed {
        engine: Engine,
        /// The programs to try, best first. There is at least one.
        programs: Vec<PathBuf>,
        /// The user's additions to the command line.
        arguments: Vec<String>,
    },
    WebDriver(WebDriverServer),
}

/// Why a browser cannot do the job, where another of its family may.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unusable(pub String);

impl BrowserConfig {
    /// For the program that the user named, or else for the browsers of this family that are installed.
    pub fn locate(engine: Engine, named: Option<&Path>, api: Api) -> Result<Self> {
        let programs = crate::locate::programs(engine, named)?;
        Ok(Self::new(api, Source::Installed { engine, programs, arguments: Vec::new() }))
    }

    /// For whatever browser a WebDriver server drives.
    pub fn behind(server: WebDriverServer, api: Api) -> Self {
        Self::new(api, Source::WebDriver(server))
    }

    fn new(api: Api, source: Source) -> Self {
        Self { api, load_timeout: LOAD_TIMEOUT, records_coverage: false, is_visible: false, source }
    }

    /// Has the notes on each scenario say which parts of the polyfill ran.
    pub fn with_coverage(self) -> Result<Self> {
        ensure!(matches!(self.api, Api::Polyfill(_)), "coverage is of a polyfill; name one with --polyfill");
        ensure!(self.engine() == Some(Engine::Chromium), "only Chromium can record coverage");
        Ok(Self { records_coverage: true, ..self })
    }

    /// Keeps only the programs that can open a window with DevTools.
    pub(crate) fn with_window(mut self) -> Result<Self> {
        let Source::Installed { engine: Engine::Chromium, programs, .. } = &mut self.source else {
            bail!("only Chrome, Chromium and Edge can be opened with DevTools");
        };
        programs.retain(|program| {
            !program.file_name().unwrap_or_default().to_string_lossy().contains("headless")
        });
        ensure!(!programs.is_empty(), "the headless shell has no window; name a full browser with --browser");
        Ok(self)
    }

    /// Adds to the browser's command line, unless that would undo the network block.
    pub fn with_arguments(mut self, added: &[String]) -> Result<Self> {
        let Source::Installed { engine, arguments, .. } = &mut self.source else {
            bail!("a WebDriver server takes its browser's arguments among its capabilities");
        };
        crate::arguments::check(*engine, added)?;
        arguments.extend_from_slice(added);
        Ok(self)
    }

    /// The browser's family, unless a WebDriver server chooses the browser.
    pub fn engine(&self) -> Option<Engine> {
        match self.source {
            Source::Installed { engine, .. } => Some(engine),
            Source::WebDriver(_) => None,
        }
    }

    /// Whether the browser is sure to send every request to the proxy that it is launched with.
    pub fn is_confined(&self) -> bool {
        !matches!(&self.source, Source::WebDriver(server) if server.allows_network)
    }

    /// Starts the best program, whose pages may reach only this loopback port.
    pub fn launch(&self, port: u16) -> Result<Box<dyn Session>> {
        match &self.source {
            Source::Installed { engine, programs, arguments } => {
                let native = matches!(self.api, Api::Native);
                let Self { is_visible, records_coverage, .. } = *self;
                let launch =
                    Launch { program: &programs[0], native, port, arguments, is_visible, records_coverage };
                engine.launch(&launch).map_err(|error| Unusable(format!("{error:#}")).into())
            }
            Source::WebDriver(server) => Ok(Box::new(WebDriver::launch(server, port)?)),
        }
    }

    /// Calls `start` with each program by itself, until one is not [`Unusable`].
    pub fn first_usable<T>(&self, mut start: impl FnMut(Self) -> Result<T>) -> Result<T> {
        let (engine, programs, arguments) = match &self.source {
            Source::Installed { engine, programs, arguments } if programs.len() > 1 => {
                (*engine, programs, arguments)
            }
            _ => return start(self.clone()),
        };
        let mut refusals = String::new();
        for program in programs {
            let source =
                Source::Installed { engine, programs: vec![program.clone()], arguments: arguments.clone() };
            match start(Self { source, ..self.clone() }) {
                Err(error) if error.is::<Unusable>() && !interrupt::is_requested() => {
                    refusals += &format!("\n  {error:#}");
                }
                outcome => return outcome,
            }
        }
        bail!("none of the browsers that are installed can be used; name another with --browser{refusals}")
    }
}
