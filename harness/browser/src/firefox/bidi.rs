//! A thin client for WebDriver BiDi.

use std::time::Instant;

use serde::Deserialize;
use serde_json::{Value, json};
use webmcp_conform_core::RunError;

use crate::transport::{Transport, WebSocket, browser_exited};

pub(super) struct Bidi {
    socket: WebSocket,
    last_id: u64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Reply {
    id: Option<u64>,
    result: Value,
    error: Option<String>,
    message: String,
}

impl Bidi {
    pub fn new(socket: WebSocket) -> Self {
        Self { socket, last_id: 0 }
    }

    pub fn call(&mut self, method: &str, params: Value, deadline: Instant) -> Result<Value, RunError> {
        self.last_id += 1;
        let mut command = json!({ "id": self.last_id, "method": method });
        command["params"] = params;
        self.socket.send(&command.to_string()).map_err(|_| browser_exited())?;
        loop {
            let reply: Reply = serde_json::from_slice(&self.socket.receive(deadline)?)
                .map_err(|error| RunError::Protocol(format!("the browser's answer is not JSON: {error}")))?;
            if reply.id == Some(self.last_id) {
                return match reply.error {
                    Some(error) => Err(RunError::Protocol(format!("{method}: {error}: {}", reply.message))),
                    None => Ok(reply.result),
                };
            }
        }
    }
}
