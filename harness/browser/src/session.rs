//! What the adapter needs from a browser, whatever its protocol.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use serde_json::Value;
use webmcp_conform_core::RunError;

use crate::{Chromium, Firefox};

/// One running browser with at most one tab. Dropping it leaves no process and no profile.
pub trait Session {
    fn version(&self) -> &str;

    /// Closes every tab and opens a new one, in which `preload` runs first in every document.
    fn open_tab(&mut self, preload: &str, deadline: Instant) -> Result<(), RunError>;

    /// Returns once the page has loaded.
    fn navigate(&mut self, url: &str, deadline: Instant) -> Result<(), RunError>;

    /// Hides the tab, if that saves the browser work, or shows it again. A hidden tab only evaluates:
    /// it takes no input, does not navigate and answers no dialog.
    fn set_hidden(&mut self, _is_hidden: bool, _deadline: Instant) -> Result<(), RunError> {
        Ok(())
    }

    /// Evaluates an expression that gives a string, or a promise of one.
    fn evaluate(&mut self, expression: &str, deadline: Instant) -> Result<String, RunError>;

    /// A real click at a point of the viewport.
    fn click(&mut self, x: f64, y: f64, deadline: Instant) -> Result<(), RunError>;

    /// A real press of a character's key, or of `Enter`.
    fn press(&mut self, key: &str, deadline: Instant) -> Result<(), RunError>;

    /// Calls a tool of the top frame as the browser's own agent. `None` is a failed call.
    fn call_as_agent(
        &mut self,
        _tool: &str,
        _args: &Value,
        _deadline: Instant,
    ) -> Result<Option<Value>, RunError> {
        Err(RunError::Unsupported("this browser has no agent".into()))
    }
}

/// How to start a browser.
#[derive(Clone, Debug)]
pub struct Launch<'a> {
    pub program: &'a Path,
    /// Whether the browser's own WebMCP is on.
    pub native: bool,
    /// The loopback port of the [`Server`](crate::Server), the only one that pages may reach.
    pub port: u16,
}

/// A family of browsers that share a protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Chromium,
    Firefox,
}

impl Engine {
    /// The family of a browser's program: Firefox if its name or its folder says so.
    pub fn of(program: &Path) -> Self {
        let is_firefox = |path: &Path| {
            path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains("firefox"))
        };
        let real = which::which(program).ok().and_then(|path| path.canonicalize().ok());
        // Every browser built on Gecko has this file beside its program.
        let is_gecko = |real: PathBuf| is_firefox(&real) || real.with_file_name("application.ini").exists();
        if is_firefox(program) || real.is_some_and(is_gecko) { Self::Firefox } else { Self::Chromium }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Chromium => "chromium",
            Self::Firefox => "firefox",
        }
    }

    /// The program that the user named, or one from PATH or the usual places.
    pub fn locate(self, named: Option<&Path>) -> Result<PathBuf> {
        match self {
            Self::Chromium => crate::locate::program(named, "Chrome or Chromium", Chromium::PROGRAMS),
            Self::Firefox => crate::locate::program(named, "Firefox", Firefox::PROGRAMS),
        }
    }

    pub fn launch(self, launch: &Launch<'_>) -> Result<Box<dyn Session>> {
        match self {
            Self::Chromium => Ok(Box::new(Chromium::launch(launch)?)),
            Self::Firefox => Ok(Box::new(Firefox::launch(launch)?)),
        }
    }
}
