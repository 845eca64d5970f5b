//! Chrome and Chromium as a [`Session`].

mod cdp;
mod coverage;
mod flags;

use std::time::Instant;

use anyhow::{Result, anyhow};
use serde_json::{Value, json};
use webmcp_conform_core::{Executed, RunError};

use self::cdp::Cdp;
use self::coverage::ScriptCoverage;
use crate::process::{Process, Profile, START_TIMEOUT};
use crate::transport::{Transport, WebSocket};
use crate::{Launch, Polyfill, Session};

/// A running Chromium.
pub struct Chromium {
    cdp: Cdp,
    version: String,
    tab: OpenTab,
    /// The tab that is put aside, with its session.
    other_tab: (OpenTab, Option<String>),
    preload: String,
    is_visible: bool,
    records_coverage: bool,
    _process: Process,
}

#[derive(Default)]
struct OpenTab {
    /// Also the id of its top frame. Empty until a tab is opened.
    target: String,
    /// What removes the preload script, unless it is suspended.
    preload_handle: Option<Value>,
    is_hidden: bool,
}

impl Chromium {
    /// Starts it with a pipe, which opens no port.
    #[cfg(unix)]
    pub fn launch(launch: &Launch<'_>) -> Result<Self> {
        let profile = Profile::create(launch.program)?;
        let mut command = flags::command(launch, profile.path());
        let pipe = crate::transport::Pipe::attach(&mut command)?;
        Self::greet(launch, profile.spawn(command)?, |_, _| Ok(Box::new(pipe)))
    }

    #[cfg(not(unix))]
    pub fn launch(launch: &Launch<'_>) -> Result<Self> {
        Self::launch_with_websocket(launch)
    }

    /// Starts it with a loopback debugging port, for systems where it cannot be given a pipe.
    pub fn launch_with_websocket(launch: &Launch<'_>) -> Result<Self> {
        let profile = Profile::create(launch.program)?;
        let mut command = flags::command(launch, profile.path());
        command.arg("--remote-debugging-port=0");
        Self::greet(launch, profile.spawn(command)?, |process, deadline| {
            Ok(Box::new(WebSocket::connect(&process.websocket_url(deadline)?)?))
        })
    }

    fn greet(
        launch: &Launch<'_>,
        mut process: Process,
        connect: impl FnOnce(&mut Process, Instant) -> Result<Box<dyn Transport>>,
    ) -> Result<Self> {
        let deadline = Instant::now() + START_TIMEOUT;
        let greeted = connect(&mut process, deadline).map(Cdp::new).and_then(|mut cdp| {
            let answer = cdp.call("Browser.getVersion", json!({}), deadline)?;
            Ok((cdp, string(&answer["product"]).rsplit('/').next().unwrap_or_default().into()))
        });
        let (cdp, version) = greeted.map_err(|error| {
            anyhow!(
                "{} did not answer as Chromium: {error}{}",
                launch.program.display(),
                process.last_words()
            )
        })?;
        Ok(Self {
            cdp,
            version,
            tab: OpenTab::default(),
            other_tab: Default::default(),
            preload: String::new(),
            is_visible: launch.is_visible,
            records_coverage: launch.records_coverage,
            _process: process,
        })
    }

    fn resume_preload(&mut self, deadline: Instant) -> Result<(), RunError> {
        if self.tab.preload_handle.is_none() {
            let params = json!({ "source": self.preload });
            self.tab.preload_handle =
                Some(self.cdp.call("Page.addScriptToEvaluateOnNewDocument", params, deadline)?);
        }
        Ok(())
    }

    /// A tab that only seems to have the focus stays visible, so a hidden one needs the real thing.
    fn focus_if_hidden(&mut self, deadline: Instant) -> Result<(), RunError> {
        if self.tab.is_hidden {
            self.cdp.call("Page.bringToFront", json!({}), deadline)?;
        }
        Ok(())
    }

    /// Sends any DevTools command to the tab.
    pub fn command(&mut self, method: &str, params: Value, deadline: Instant) -> Result<Value, RunError> {
        self.cdp.call(method, params, deadline)
    }
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

impl Session for Chromium {
    fn name(&self) -> &str {
        "chromium"
    }

    fn version(&self) -> &str {
        &self.version
    }

    fn open_tab(&mut self, preload: &str, deadline: Instant) -> Result<(), RunError> {
        self.cdp.session = None;
        let targets = self.cdp.call("Target.getTargets", json!({}), deadline)?;
        let is_tab =
            |target: &&Value| target["type"] == "page" && !string(&target["url"]).starts_with("devtools:");
        let tabs = targets["targetInfos"].as_array().into_iter().flatten().filter(is_tab);
        let mut tabs: Vec<&str> = tabs.map(|tab| string(&tab["targetId"])).collect();
        let other = &self.other_tab.0.target;
        tabs.retain(|tab| tab != other);
        // The tab that the browser started with is as good as a new one, and already has a process.
        let target = match tabs.pop_if(|_| self.tab.target.is_empty() && other.is_empty()) {
            Some(first) => first.into(),
            None => string(
                &self.cdp.call("Target.createTarget", json!({ "url": "about:blank" }), deadline)?["targetId"],
            )
            .into(),
        };
        self.tab = OpenTab { target, ..OpenTab::default() };
        for tab in tabs {
            self.cdp.send("Target.closeTarget", json!({ "targetId": tab }))?;
        }
        let attached = self.cdp.call(
            "Target.attachToTarget",
            json!({ "targetId": self.tab.target, "flatten": true }),
            deadline,
        )?;
        self.cdp.session = Some(string(&attached["sessionId"]).into());
        self.cdp.send("Inspector.enable", json!({}))?;
        self.cdp.send("Page.setDownloadBehavior", json!({ "behavior": "deny" }))?;
        self.cdp.send("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }))?;
        if self.is_visible {
            // The window with DevTools may come up only after the page has reached its pause.
            self.cdp.send("Debugger.enable", json!({}))?;
        }
        if self.records_coverage {
            self.cdp.send("Profiler.enable", json!({}))?;
            self.cdp.send("Profiler.startPreciseCoverage", json!({ "callCount": true, "detailed": true }))?;
        }
        self.preload = preload.into();
        self.cdp.send("Page.enable", json!({}))?;
        self.resume_preload(deadline)
    }

    fn has_two_tabs(&self) -> bool {
        true
    }

    fn swap_tabs(&mut self, deadline: Instant) -> Result<(), RunError> {
        std::mem::swap(&mut self.tab, &mut self.other_tab.0);
        std::mem::swap(&mut self.cdp.session, &mut self.other_tab.1);
        self.focus_if_hidden(deadline)
    }

    fn suspend_preload(&mut self, _deadline: Instant) -> Result<(), RunError> {
        match self.tab.preload_handle.take() {
            Some(handle) => self.cdp.send("Page.removeScriptToEvaluateOnNewDocument", handle).map(drop),
            None => Ok(()),
        }
    }

    fn set_hidden(&mut self, is_hidden: bool, deadline: Instant) -> Result<(), RunError> {
        if std::mem::replace(&mut self.tab.is_hidden, is_hidden) == is_hidden {
            return Ok(());
        }
        // Telling us of each document that is opened is a seventh of a small page's cost.
        self.cdp.send(if is_hidden { "Page.disable" } else { "Page.enable" }, json!({}))?;
        let mut window = self.cdp.call("Browser.getWindowForTarget", json!({}), deadline)?;
        window["bounds"] = json!({ "windowState": if is_hidden { "minimized" } else { "normal" } });
        self.cdp.call("Browser.setWindowBounds", window, deadline)?;
        self.cdp.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": !is_hidden }), deadline)?;
        self.focus_if_hidden(deadline)
    }

    fn navigate(&mut self, url: &str, deadline: Instant) -> Result<(), RunError> {
        self.resume_preload(deadline)?;
        let answer = self.cdp.call("Page.navigate", json!({ "url": url }), deadline)?;
        if let Some(error) = answer["errorText"].as_str() {
            return Err(RunError::Protocol(format!("the page did not load: {error}")));
        }
        // The answer comes before the new document starts, so earlier events are the old one's.
        self.cdp.forget_events();
        // A page that starts a navigation of its own stops loading with no load event.
        let loaded = |event: &cdp::Message| {
            event.method == "Page.loadEventFired" || event.params["frameId"] == *self.tab.target
        };
        self.cdp.wait_for(loaded, deadline).map(drop)
    }

    fn evaluate(&mut self, expression: &str, deadline: Instant) -> Result<String, RunError> {
        self.cdp.forget_events();
        let params = json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
        let mut answer = self.cdp.call("Runtime.evaluate", params, deadline)?;
        match answer["result"]["value"].take() {
            Value::String(text) if answer.get("exceptionDetails").is_none() => Ok(text),
            _ => Err(RunError::Protocol(format!(
                "a script failed: {}",
                string(&answer["result"]["description"])
            ))),
        }
    }

    fn click(&mut self, x: f64, y: f64, deadline: Instant) -> Result<(), RunError> {
        let event = |kind| json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
        self.cdp.call("Input.dispatchMouseEvent", event("mousePressed"), deadline)?;
        self.cdp.call("Input.dispatchMouseEvent", event("mouseReleased"), deadline).map(drop)
    }

    fn press(&mut self, key: &str, deadline: Instant) -> Result<(), RunError> {
        let (text, code) = match key {
            "Enter" => ("\r", 13),
            " " => (key, 32),
            _ => (key, 0),
        };
        let event = |kind| json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code });
        self.cdp.call("Input.dispatchKeyEvent", event("keyDown"), deadline)?;
        self.cdp.call("Input.dispatchKeyEvent", event("keyUp"), deadline).map(drop)
    }

    fn take_coverage(&mut self, deadline: Instant) -> Result<Vec<Executed>, RunError> {
        let mut answer = self.cdp.call("Profiler.takePreciseCoverage", json!({}), deadline)?;
        let scripts: Vec<ScriptCoverage> = serde_json::from_value(answer["result"].take())
            .map_err(|error| RunError::Protocol(format!("the browser's coverage makes no sense: {error}")))?;
        let own = scripts.into_iter().filter(|script| script.url == Polyfill::SCRIPT_NAME);
        Ok(own.flat_map(ScriptCoverage::executed).collect())
    }

    fn call_as_agent(
        &mut self,
        tool: &str,
        args: &Value,
        deadline: Instant,
    ) -> Result<Option<Value>, RunError> {
        self.cdp.call("WebMCP.enable", json!({}), deadline)?;
        let params = json!({ "frameId": self.tab.target, "toolName": tool, "input": args });
        let started = self.cdp.call("WebMCP.invokeTool", params, deadline)?;
        let is_ours = |event: &cdp::Message| event.params.get("invocationId") == started.get("invocationId");
        let mut response = self.cdp.wait_for(is_ours, deadline)?;
        Ok((response["status"] == "Completed").then(|| response["output"].take()))
    }
}
