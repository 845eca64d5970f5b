//! A thin client for the Chrome DevTools Protocol.

use std::time::Instant;

use serde::Deserialize;
use serde_json::{Value, json};
use webmcp_conform_core::RunError;

use crate::transport::{Transport, browser_exited};

/// The events that anybody waits for. Keeping the others would only fill memory.
const KEPT_EVENTS: &[&str] = &["Page.frameStoppedLoading", "Page.loadEventFired", "WebMCP.toolResponded"];

pub(super) struct Cdp {
    transport: Box<dyn Transport>,
    last_id: u64,
    /// The tab that commands go to. Without one they go to the browser.
    pub session: Option<String>,
    events: Vec<Message>,
    /// The last tab that crashed while commands went to another.
    crashed: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Message {
    id: Option<u64>,
    session_id: Option<String>,
    pub method: String,
    pub params: Value,
    result: Value,
    error: Option<Value>,
}

impl Cdp {
    pub fn new(transport: Box<dyn Transport>) -> Self {
        Self { transport, last_id: 0, session: None, events: Vec::new(), crashed: None }
    }

    /// Sends a command without waiting for its answer.
    pub fn send(&mut self, method: &str, params: Value) -> Result<u64, RunError> {
        if self.crashed.is_some() && self.crashed == self.session {
            return Err(crash());
        }
        self.last_id += 1;
        let mut message = json!({ "id": self.last_id, "method": method });
        message["params"] = params;
        if let Some(session) = &self.session {
            message["sessionId"] = session.as_str().into();
        }
        self.transport.send(&message.to_string()).map_err(|_| browser_exited())?;
        Ok(self.last_id)
    }

    pub fn call(&mut self, method: &str, params: Value, deadline: Instant) -> Result<Value, RunError> {
        let id = self.send(method, params)?;
        loop {
            if let Some(reply) = self.read(deadline)?.filter(|reply| reply.id == Some(id)) {
                return match reply.error {
                    Some(error) => Err(RunError::Protocol(format!("{method}: {}", error["message"]))),
                    None => Ok(reply.result),
                };
            }
        }
    }

    pub fn forget_events(&mut self) {
        self.events.clear();
    }

    /// The parameters of the first such event since the last `forget_events`.
    pub fn wait_for(
        &mut self,
        wanted: impl Fn(&Message) -> bool,
        deadline: Instant,
    ) -> Result<Value, RunError> {
        loop {
            if let Some(event) = self.events.drain(..).find(&wanted) {
                return Ok(event.params);
            }
            self.read(deadline)?;
        }
    }

    /// Reads one message, and returns it if it is a reply.
    fn read(&mut self, deadline: Instant) -> Result<Option<Message>, RunError> {
        let message: Message = serde_json::from_slice(&self.transport.receive(deadline)?)
            .map_err(|error| RunError::Protocol(format!("the browser's answer is not JSON: {error}")))?;
        match message.method.as_str() {
            "" => return Ok(Some(message)),
            // A pending command is never answered after a crash.
            "Inspector.targetCrashed" if message.session_id == self.session => return Err(crash()),
            "Inspector.targetCrashed" => self.crashed = message.session_id,
            _ if message.session_id != self.session => {}
            "Page.javascriptDialogOpening" => {
                self.send("Page.handleJavaScriptDialog", json!({ "accept": true }))?;
            }
            method if KEPT_EVENTS.contains(&method) => self.events.push(message),
            _ => {}
        }
        Ok(None)
    }
}

fn crash() -> RunError {
    RunError::Crash("the renderer crashed".into())
}
