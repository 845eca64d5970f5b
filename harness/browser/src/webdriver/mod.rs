//! Any browser behind a server of classic WebDriver as a [`Session`]. WebKit is run this way.

pub(crate) mod actions;
mod client;
mod confinement;
mod display;
mod injection;
mod server;

use std::borrow::Cow;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};
use webmcp_conform_core::{RunError, Scenario};

use self::client::Client;
pub use self::injection::end_of_doctype;
use self::server::Started;
pub use self::server::WebDriverServer;
use crate::Session;
use crate::process::START_TIMEOUT;
use crate::scripts::{link, literal};

/// The harness keeps its own deadlines, so the server's must never come first.
const SERVER_TIMEOUT_MS: u32 = i32::MAX as u32;

/// A session on a WebDriver server.
pub struct WebDriver {
    session: Client,
    name: String,
    version: String,
    /// What runs first in every document, once a tab is open.
    script: Option<String>,
    _started: Option<Started>,
}

impl WebDriver {
    /// Opens a session whose pages may reach only this loopback port, starting the server if it is a program.
    pub fn launch(server: &WebDriverServer, port: u16) -> Result<Self> {
        let deadline = Instant::now() + START_TIMEOUT;
        let no_answer = |cause: String| anyhow!("{server} opened no WebDriver session: {cause}");
        let (address, started) = server.reach(deadline).map_err(|error| no_answer(format!("{error:#}")))?;
        let client = Client::new(&address);
        let created = new_session(&client, server, port, deadline).map_err(|error| {
            no_answer(format!("{error}{}", started.as_ref().map_or(String::new(), Started::last_words)))
        })?;
        let id = created["sessionId"].as_str().ok_or_else(|| no_answer("it gave no session id".into()))?;
        let stated = |name: &str| created["capabilities"][name].as_str().unwrap_or("unknown");
        let browser = Self {
            session: client.below(&format!("/session/{id}")),
            // MiniBrowser is only the window around the engine.
            name: stated("browserName").to_lowercase().replace("minibrowser", "webkit").replace(' ', "-"),
            version: stated("browserVersion").into(),
            script: None,
            _started: started,
        };
        ensure!(
            server.allows_network
                || confinement::holds(&browser.session, deadline).context("cannot try the network block")?,
            "the browser of {server} does not send every request to the harness's proxy, so pages under test \
             could reach the network; to run it even so, pass --allow-network"
        );
        Ok(browser)
    }

    fn perform(&self, actions: Value, deadline: Instant) -> Result<(), RunError> {
        self.session.post("/actions", &json!({ "actions": actions }), deadline).map(drop)
    }

    fn switch_to(&self, handle: &Value, deadline: Instant) -> Result<(), RunError> {
        self.session.post("/window", &json!({ "handle": handle }), deadline).map(drop)
    }
}

fn new_session(
    client: &Client,
    server: &WebDriverServer,
    port: u16,
    deadline: Instant,
) -> Result<Value, RunError> {
    let create = |proxy: Option<Value>| {
        let mut wanted = server.capabilities.clone();
        // Its only peer is our proxy, which verifies the servers that it passes requests to.
        wanted.insert("acceptInsecureCerts".into(), true.into());
        wanted.insert("unhandledPromptBehavior".into(), "accept".into());
        // WebKit would time a script with the page's own `setTimeout`, which the page driver puts forward.
        wanted.insert("timeouts".into(), json!({ "script": null, "pageLoad": SERVER_TIMEOUT_MS }));
        match wanted.get_mut("webkitgtk:browserOptions").and_then(|own| own.get_mut("args")?.as_array_mut()) {
            // WebKitGTK takes the capability's `sslProxy` for a proxy that speaks TLS itself.
            Some(arguments) => arguments.push(format!("--proxy=http://127.0.0.1:{port}").into()),
            None => wanted.extend(proxy.map(|proxy| ("proxy".into(), proxy))),
        }
        client.post("/session", &json!({ "capabilities": { "alwaysMatch": wanted } }), deadline)
    };
    match create(Some(confinement::proxy(port))) {
        // A server may refuse a proxy outright. The check of the block then says what that means.
        Err(RunError::Protocol(_)) => create(None),
        created => created,
    }
}

impl Drop for WebDriver {
    fn drop(&mut self) {
        self.session.end_session();
    }
}

impl Session for WebDriver {
    fn name(&self) -> &str {
        &self.name
    }

    fn version(&self) -> &str {
        &self.version
    }

    fn open_tab(&mut self, preload: &str, deadline: Instant) -> Result<(), RunError> {
        let module = link(include_str!("../../hosts/injected.js"));
        let script = format!("{module}.startInjected(window, {});", literal(preload));
        // The window that the session started with is as good as a new one.
        if self.script.replace(script).is_none() {
            return Ok(());
        }
        let old = self.session.get("/window/handles", deadline)?;
        let new = self.session.post("/window/new", &json!({ "type": "window" }), deadline)?;
        for handle in old.as_array().into_iter().flatten() {
            // A popup may have closed by itself. A lost browser shows in the next command.
            let _ = self.switch_to(handle, deadline).and_then(|()| self.session.delete("/window", deadline));
        }
        self.switch_to(&new["handle"], deadline)
    }

    fn to_serve<'a>(&self, scenario: &'a Scenario) -> Cow<'a, Scenario> {
        match &self.script {
            Some(script) => Cow::Owned(injection::with_script(scenario, script)),
            None => Cow::Borrowed(scenario),
        }
    }

    fn navigate(&mut self, url: &str, deadline: Instant) -> Result<(), RunError> {
        self.session.post("/url", &json!({ "url": url }), deadline).map(drop)
    }

    fn evaluate(&mut self, expression: &str, deadline: Instant) -> Result<String, RunError> {
        let script = json!({ "script": format!("return ({expression}\n);"), "args": [] });
        match self.session.post("/execute/sync", &script, deadline)? {
            Value::String(text) => Ok(text),
            _ => Err(RunError::Protocol("a script failed: it gave no string".into())),
        }
    }

    fn click(&mut self, x: f64, y: f64, deadline: Instant) -> Result<(), RunError> {
        self.perform(actions::click(x, y), deadline)
    }

    fn press(&mut self, key: &str, deadline: Instant) -> Result<(), RunError> {
        self.perform(actions::press(key), deadline)
    }
}
