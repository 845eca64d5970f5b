//! A thin client for classic WebDriver.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use ureq::http::{Method, Request};
use webmcp_conform_core::RunError;
use webmcp_conform_system::interrupt;

use crate::transport::browser_exited;

/// The time that a server has to close its browser.
const FAREWELL: Duration = Duration::from_secs(2);

/// The commands below one URL: a server's, or a session's.
#[derive(Clone)]
pub(super) struct Client {
    agent: ureq::Agent,
    base: String,
}

impl Client {
    pub fn new(address: &str) -> Self {
        // The server is on this machine, whatever proxy the environment names.
        let config = ureq::Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false);
        Self { agent: config.build().into(), base: address.trim_end_matches('/').into() }
    }

    pub fn below(&self, path: &str) -> Self {
        Self { agent: self.agent.clone(), base: format!("{}{path}", self.base) }
    }

    pub fn get(&self, path: &str, deadline: Instant) -> Result<Value, RunError> {
        self.call(Method::GET, path, String::new(), deadline)
    }

    pub fn post(&self, path: &str, body: &Value, deadline: Instant) -> Result<Value, RunError> {
        self.call(Method::POST, path, body.to_string(), deadline)
    }

    pub fn delete(&self, path: &str, deadline: Instant) -> Result<Value, RunError> {
        self.call(Method::DELETE, path, String::new(), deadline)
    }

    /// Ends a session, even after an interrupt. A server that does not answer is past helping.
    pub fn end_session(&self) {
        let _ = self.exchange(Method::DELETE, String::new(), FAREWELL);
    }

    /// A request blocks, so it gets a thread, and the wait for it can be interrupted.
    fn call(&self, method: Method, path: &str, body: String, deadline: Instant) -> Result<Value, RunError> {
        let (command, (sender, answers)) = (self.below(path), mpsc::channel());
        let allowed = deadline.saturating_duration_since(Instant::now());
        thread::spawn(move || sender.send(command.exchange(method, body, allowed)));
        while !interrupt::is_requested() {
            match answers.recv_timeout(interrupt::POLL) {
                Ok(answer) => return answer,
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => return Err(browser_exited()),
            }
        }
        Err(RunError::Interrupted)
    }

    fn exchange(&self, method: Method, body: String, allowed: Duration) -> Result<Value, RunError> {
        let send = || {
            let request = Request::builder().method(method).uri(&self.base);
            let request = request.header("Content-Type", "application/json; charset=utf-8").body(body)?;
            let request = self.agent.configure_request(request).timeout_global(Some(allowed)).build();
            let mut response = self.agent.run(request)?;
            Ok((response.status(), response.body_mut().with_config().read_to_vec()?))
        };
        let (status, body) = send().map_err(|error| match error {
            ureq::Error::Timeout(_) => RunError::Timeout,
            _ => browser_exited(),
        })?;
        let value = serde_json::from_slice(&body)
            .ok()
            .and_then(|mut answer: Value| Some(answer.get_mut("value")?.take()));
        match value {
            Some(value) if status.is_success() => Ok(value),
            Some(error) => Err(error_of(&error)),
            None => Err(RunError::Protocol(format!("the answer ({status}) is not one of WebDriver"))),
        }
    }
}

/// The error codes are those of the WebDriver standard.
fn error_of(error: &Value) -> RunError {
    let text = |field: &str| error[field].as_str().unwrap_or_default();
    match text("error") {
        "invalid session id" => browser_exited(),
        "timeout" | "script timeout" => RunError::Timeout,
        code => RunError::Protocol(format!("{code}: {}", text("message"))),
    }
}
