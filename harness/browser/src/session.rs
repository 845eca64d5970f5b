//! What the adapter needs from a browser, whatever its protocol.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use serde_json::Value;
use webmcp_conform_core::{Executed, RunError, Scenario};

use crate::{Chromium, Firefox, WebDriver, WebDriverServer};

/// One running browser, with one tab in use. Dropping it leaves no process and no profile.
pub trait Session {
    /// What results call the browser, such as `chromium`.
    fn name(&self) -> &str;

    /// The browser's whole version number.
    fn version(&self) -> &str;

    /// Opens a new tab, in which `preload` runs first in every document. It closes every other, except
    /// one that is put aside.
    fn open_tab(&mut self, preload: &str, deadline: Instant) -> Result<(), RunError>;

    /// Whether it can put a tab aside.
    fn has_two_tabs(&self) -> bool {
        false
    }

    /// Puts the tab aside as it is, and takes up the one that was put aside. The first time there is none,
    /// so one must be opened.
    fn swap_tabs(&mut self, _deadline: Instant) -> Result<(), RunError> {
        Ok(())
    }

    /// Says that no frame needs the preload script until the next navigation, if that saves the browser work.
    fn suspend_preload(&mut self, _deadline: Instant) -> Result<(), RunError> {
        Ok(())
    }

    /// What the server must hold for a scenario. A browser with no preload scripts gets ours in its pages.
    fn to_serve<'a>(&self, scenario: &'a Scenario) -> Cow<'a, Scenario> {
        Cow::Borrowed(scenario)
    }

    /// Returns once the page has loaded.
    fn navigate(&mut self, url: &str, deadline: Instant) -> Result<(), RunError>;

    /// Hides the tab, if that saves the browser work, or shows it again. A hidden tab only evaluates:
    /// it keeps the focus, but takes no input, does not navigate and answers no dialog.
    fn set_hidden(&mut self, _is_hidden: bool, _deadline: Instant) -> Result<(), RunError> {
        Ok(())
    }

    /// Evaluates an expression that gives a string, or a promise of one.
    fn evaluate(&mut self, expression: &str, deadline: Instant) -> Result<String, RunError>;

    /// A real click at a point of the viewport.
    fn click(&mut self, x: f64, y: f64, deadline: Instant) -> Result<(), RunError>;

    /// A real press of a character's key, or of `Enter`.
    fn press(&mut self, key: &str, deadline: Instant) -> Result<(), RunError>;

    /// The parts of the polyfill that have run since the last call, if [`Launch::records_coverage`] was set.
    fn take_coverage(&mut self, _deadline: Instant) -> Result<Vec<Executed>, RunError> {
        Ok(Vec::new())
    }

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
#[non_exhaustive]
pub struct Launch<'a> {
    /// The browser's program.
    pub program: &'a Path,
    /// Whether the browser's own WebMCP is on.
    pub native: bool,
    /// The loopback port of the [`Server`](crate::Server), the only one that pages may reach.
    pub port: u16,
    /// The user's additions to the command line.
    pub arguments: &'a [String],
    /// Whether it has a window with DevTools, and pauses at `debugger` statements. Only Chromium can.
    pub is_visible: bool,
    /// Whether it counts how often each block of a script runs. Only Chromium can.
    pub records_coverage: bool,
}

impl<'a> Launch<'a> {
    /// With the browser's own WebMCP on, and nothing added to its command line.
    pub fn new(program: &'a Path, port: u16) -> Self {
        Self { program, native: true, port, arguments: &[], is_visible: false, records_coverage: false }
    }
}

/// A family of browsers that share a protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Chrome, Chromium and Edge, over the DevTools protocol.
    Chromium,
    /// Firefox, over WebDriver BiDi.
    Firefox,
    /// WebKitGTK, over classic WebDriver. Its program is the server, `WebKitWebDriver`.
    WebKit,
}

impl Engine {
    /// The family of a browser's program: Chromium, unless its name or its folder says otherwise.
    pub fn of(program: &Path) -> Self {
        let real = which::which(program).ok().and_then(|path| path.canonicalize().ok());
        let names = [Some(program), real.as_deref()].map(|path| path?.file_name());
        let is_named =
            |word| names.iter().flatten().any(|name| name.to_string_lossy().to_lowercase().contains(word));
        // Every browser built on Gecko has this file beside its program.
        if is_named("firefox")
            || real.as_ref().is_some_and(|real| real.with_file_name("application.ini").exists())
        {
            Self::Firefox
        } else if is_named("webkit") {
            Self::WebKit
        } else {
            Self::Chromium
        }
    }

    /// What `--impl` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Chromium => "chromium",
            Self::Firefox => "firefox",
            Self::WebKit => "webkit",
        }
    }

    /// The program that the user named, or the best one that is installed.
    pub fn locate(self, named: Option<&Path>) -> Result<PathBuf> {
        Ok(crate::locate::programs(self, named)?.remove(0))
    }

    /// Starts a browser of this family.
    pub fn launch(self, launch: &Launch<'_>) -> Result<Box<dyn Session>> {
        match self {
            Self::Chromium => Ok(Box::new(Chromium::launch(launch)?)),
            Self::Firefox => Ok(Box::new(Firefox::launch(launch)?)),
            Self::WebKit => {
                let server = WebDriverServer::webkit(launch.program, launch.arguments);
                Ok(Box::new(WebDriver::launch(&server, launch.port)?))
            }
        }
    }
}
