//! The conversation with our script in a running page, and the waiting between its answers.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use webmcp_conform_browser::{Session, scripts};
use webmcp_conform_core::{RunError, Tool};
use webmcp_conform_system::interrupt;

use crate::gate::Gate;
use crate::listeners::Listeners;

const INSPECTOR: &str = "window.__conformInspector";
const MODULES: &[(&str, &str)] = &[
    ("call.js", include_str!("../page/call.js")),
    ("fields.js", include_str!("../page/fields.js")),
    ("markup.js", include_str!("../page/markup.js")),
    ("notes.js", include_str!("../page/notes.js")),
];

/// Waits are counted in polls, so that they stretch when the machine is busy and the page is slow.
const POLL: Duration = Duration::from_millis(50);
/// How long a page must be still to count as being at rest.
const QUIET: u32 = 6;
/// How long to wait for what may never come: a first tool form, or the end of a page's timers.
const PATIENCE: u32 = 60;

/// A browser's tab, and the gate that it is behind.
pub(crate) struct Page {
    // Declared first: a closing page still makes requests, and another program could take the port.
    pub session: Box<dyn Session>,
    pub gate: Gate,
    pub timeout: Duration,
}

/// The page's state in brief.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Pulse {
    /// It differs whenever the tools, the forms or the call have changed.
    state: String,
    has_timers: bool,
    pub has_tools: bool,
    pub call: Option<Progress>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Progress {
    pub has_begun: bool,
    pub has_settled: bool,
    pub awaits_review: bool,
}

/// What a page has rendered.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Rendered {
    pub has_api: bool,
    pub is_secure: bool,
    pub tools: Vec<Tool>,
    /// The `toolname` of each form that has one.
    pub forms: Vec<String>,
    /// The page's own, then those of its same-origin frames that hold a form.
    pub documents: Vec<RenderedDocument>,
}

#[derive(Deserialize)]
pub(crate) struct RenderedDocument {
    pub url: String,
    pub html: String,
    #[serde(flatten)]
    pub listeners: Listeners,
}

/// What runs first in every document. A site's Content Security Policy may forbid `eval`, so the
/// polyfill is part of the script. It comes first, so that its listeners and timers are not the page's.
pub(crate) fn preload(polyfill: &str) -> String {
    let inspector = scripts::link_with(include_str!("../page/index.js"), MODULES);
    format!(
        "try {{ (function () {{\n{polyfill}\n}}).call(window); }} finally {{ {INSPECTOR} = new ({inspector}.Inspector)(window); }}"
    )
}

impl Page {
    pub fn deadline(&self) -> Instant {
        Instant::now() + self.timeout
    }

    /// Runs a method of the page's `Inspector`. `arguments` is an array.
    pub fn ask<T: DeserializeOwned>(&mut self, method: &str, arguments: Value) -> Result<T> {
        // As text, since `__proto__` in an object literal is no ordinary key.
        let expression =
            format!("{INSPECTOR}.ask({}, JSON.parse({}))", json!(method), json!(arguments.to_string()));
        let answer = self.session.evaluate(&expression, self.deadline())?;
        serde_json::from_str(&answer).context("the page's answer makes no sense")
    }

    /// Waits until the page's tools have stopped changing and no request is under way. It gives
    /// timers, polling and `is_ready` a while longer. Says whether all that came about in time.
    pub fn come_to_rest(&mut self, is_ready: impl Fn(&Pulse) -> bool) -> Result<(Pulse, bool)> {
        let (deadline, mut state, mut requests) = (self.deadline(), String::new(), 0);
        // All the polls, those since the last change, and those since the last timer or new request.
        let (mut polls, mut steady, mut idle) = (0, 0, 0);
        loop {
            let pulse = self.pulse()?;
            let ledger = self.gate.ledger();
            (polls, steady, idle) = (polls + 1, steady + 1, idle + 1);
            if pulse.state != state || ledger.is_busy() {
                (state, steady) = (pulse.state.clone(), 0);
            }
            if pulse.has_timers || ledger.count() != requests {
                (requests, idle) = (ledger.count(), 0);
            }
            let is_steady = steady >= if is_ready(&pulse) { QUIET } else { PATIENCE };
            let is_at_rest = is_steady && (idle >= QUIET || polls >= PATIENCE + QUIET);
            if is_at_rest || Instant::now() >= deadline {
                return Ok((pulse, is_at_rest));
            }
        }
    }

    /// The page's state after a short pause. A script that runs as the page navigates is cut off.
    pub fn pulse(&mut self) -> Result<Pulse> {
        let deadline = self.deadline();
        loop {
            thread::sleep(POLL);
            ensure!(!interrupt::is_requested(), "interrupted");
            match self.ask("pulse", json!([])) {
                Err(error)
                    if matches!(error.downcast_ref(), Some(RunError::Protocol(_)))
                        && Instant::now() < deadline => {}
                pulse => return pulse,
            }
        }
    }
}
