//! Firefox as a [`Session`].

mod bidi;
mod preferences;

use std::fs;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use serde_json::{Value, json};
use webmcp_conform_core::RunError;

use self::bidi::Bidi;
use crate::process::{Process, Profile, START_TIMEOUT};
use crate::scripts::link;
use crate::transport::WebSocket;
use crate::webdriver::actions;
use crate::{Launch, Session};

/// A running Firefox.
pub struct Firefox {
    bidi: Bidi,
    version: String,
    /// The id of the tab's browsing context, or null before the first is opened.
    tab: Value,
    /// The function that runs first in every document.
    preload: String,
    /// What removes it from the tab, unless it is suspended.
    preload_handle: Option<Value>,
    _process: Process,
}

impl Firefox {
    /// Starts it with a loopback debugging port.
    pub fn launch(launch: &Launch<'_>) -> Result<Self> {
        let profile = Profile::create(launch.program)?;
        fs::write(profile.path().join("user.js"), preferences::user_js(launch))
            .context("cannot write Firefox's preferences")?;
        let mut command = Command::new(launch.program);
        // A kiosk has no toolbars, which would be drawn anew for each frame that loads.
        command.args(["--headless", "--kiosk", "--no-remote", "--remote-debugging-port=0", "--profile"]);
        command.arg(profile.path()).args(cfg!(windows).then_some("--wait-for-browser"));
        command.args(launch.arguments).arg("about:blank");
        // Whatever the profile, it makes folders in the home folder.
        command.env("HOME", profile.path()).env("MOZ_CRASHREPORTER_DISABLE", "1");
        let mut process = profile.spawn(command)?;
        let (bidi, version) = greet(&mut process).map_err(|error| {
            anyhow!("{} did not answer as Firefox: {error}{}", launch.program.display(), process.last_words())
        })?;
        Ok(Self {
            bidi,
            version,
            tab: Value::Null,
            preload: String::new(),
            preload_handle: None,
            _process: process,
        })
    }

    fn resume_preload(&mut self, deadline: Instant) -> Result<(), RunError> {
        if self.preload_handle.is_none() {
            let params = json!({ "functionDeclaration": self.preload, "contexts": [self.tab] });
            self.preload_handle = Some(self.bidi.call("script.addPreloadScript", params, deadline)?);
        }
        Ok(())
    }

    fn run_script(&mut self, expression: &str, deadline: Instant) -> Result<String, RunError> {
        let params =
            json!({ "expression": expression, "target": { "context": self.tab }, "awaitPromise": true });
        let mut answer = self.bidi.call("script.evaluate", params, deadline)?;
        match answer["result"]["value"].take() {
            Value::String(text) => Ok(text),
            _ => Err(RunError::Protocol(format!(
                "a script failed: {}",
                answer["exceptionDetails"]["text"].as_str().unwrap_or("it gave no string")
            ))),
        }
    }

    fn perform(&mut self, actions: Value, deadline: Instant) -> Result<(), RunError> {
        let params = json!({ "context": self.tab, "actions": actions });
        self.bidi.call("input.performActions", params, deadline).map(drop)
    }
}

fn greet(process: &mut Process) -> Result<(Bidi, String)> {
    let deadline = Instant::now() + START_TIMEOUT;
    let mut bidi = Bidi::new(WebSocket::connect(&format!("{}/session", process.websocket_url(deadline)?))?);
    // It reaches only our own proxy, so no certificate that it sees could be a public one.
    let wanted = json!({
        "acceptInsecureCerts": true,
        "unhandledPromptBehavior": { "default": "accept", "file": "dismiss" },
    });
    let session = bidi.call("session.new", json!({ "capabilities": { "alwaysMatch": wanted } }), deadline)?;
    let version = session["capabilities"]["browserVersion"].as_str().context("it gave no version")?;
    // An older Firefox lacks this command, and then saves downloads in its profile.
    let _ = bidi.call(
        "browser.setDownloadBehavior",
        json!({ "downloadBehavior": { "type": "denied" } }),
        deadline,
    );
    Ok((bidi, version.into()))
}

impl Session for Firefox {
    fn name(&self) -> &str {
        "firefox"
    }

    fn version(&self) -> &str {
        &self.version
    }

    fn open_tab(&mut self, preload: &str, deadline: Instant) -> Result<(), RunError> {
        let tree = self.bidi.call("browsingContext.getTree", json!({ "maxDepth": 0 }), deadline)?;
        self.tab =
            self.bidi.call("browsingContext.create", json!({ "type": "tab" }), deadline)?["context"].take();
        for old in tree["contexts"].as_array().into_iter().flatten() {
            // A popup may have closed by itself. A lost browser shows in the next command.
            let _ = self.bidi.call("browsingContext.close", json!({ "context": old["context"] }), deadline);
        }
        let module = link(include_str!("../../hosts/reused-window.js"));
        self.preload = format!("() => {module}.inRealDocument(window, () => {{ {preload}\n}})");
        self.preload_handle = None;
        self.resume_preload(deadline)
    }

    fn suspend_preload(&mut self, deadline: Instant) -> Result<(), RunError> {
        // Firefox compiles it anew for each frame, which is a third of the cost of a small page.
        match self.preload_handle.take() {
            Some(handle) => self.bidi.call("script.removePreloadScript", handle, deadline).map(drop),
            None => Ok(()),
        }
    }

    fn navigate(&mut self, url: &str, deadline: Instant) -> Result<(), RunError> {
        self.resume_preload(deadline)?;
        let params = json!({ "context": self.tab, "url": url, "wait": "complete" });
        self.bidi.call("browsingContext.navigate", params, deadline).map(drop)
    }

    fn evaluate(&mut self, expression: &str, deadline: Instant) -> Result<String, RunError> {
        self.run_script(expression, deadline).map_err(|error| {
            // BiDi has no event for a crash. Firefox just shows a page about it.
            let crashed = matches!(error, RunError::Protocol(_))
                && self
                    .run_script("document.documentURI", deadline)
                    .is_ok_and(|page| page.starts_with("about:tabcrashed"));
            if crashed { RunError::Crash("the renderer crashed".into()) } else { error }
        })
    }

    fn click(&mut self, x: f64, y: f64, deadline: Instant) -> Result<(), RunError> {
        self.perform(actions::click(x, y), deadline)
    }

    fn press(&mut self, key: &str, deadline: Instant) -> Result<(), RunError> {
        self.perform(actions::press(key), deadline)
    }
}
