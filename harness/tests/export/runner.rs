//! Runs exported files under the real testharness.js in a real Chromium.

use std::path::Path;
use std::time::{Duration, Instant};

use serde::Deserialize;
use webmcp_conform::browser::{Chromium, Launch, Session};
use webmcp_conform::{RunError, Status};

use crate::server::Server;

pub struct Runner<'a> {
    server: &'a Server,
    browser: Chromium,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Message {
    Click(f64, f64),
    Key(String),
    Done { error: Option<String>, tests: Vec<Subtest> },
}

#[derive(Deserialize)]
pub struct Subtest {
    pub name: String,
    status: String,
    pub message: Option<String>,
}

impl Subtest {
    pub fn status(&self) -> Status {
        match self.status.as_str() {
            "Pass" => Status::Pass,
            // Any other message is from an exception, which is no verdict.
            "Fail" if self.message.as_ref().is_some_and(|text| text.starts_with("assert_true")) => {
                Status::Fail
            }
            "Timeout" => Status::Timeout,
            _ => Status::Error,
        }
    }
}

/// Beyond the timeout that we give testharness.js.
fn deadline() -> Instant {
    Instant::now() + Duration::from_secs(70)
}

impl<'a> Runner<'a> {
    pub fn start(program: &Path, server: &'a Server) -> anyhow::Result<Self> {
        let browser = Chromium::launch(&Launch::new(program, server.port))?;
        let mut runner = Self { server, browser };
        runner.new_tab();
        Ok(runner)
    }

    pub fn new_tab(&mut self) {
        self.browser.open_tab("", deadline()).unwrap();
    }

    pub fn run(&mut self, file: &str) -> Result<Vec<Subtest>, RunError> {
        let deadline = deadline();
        self.browser.navigate(&self.server.url(file), deadline)?;
        loop {
            match serde_json::from_str(&self.evaluate("nextMessage()")?).unwrap() {
                Message::Click(x, y) => self.browser.click(x, y, deadline)?,
                Message::Key(key) => self.browser.press(&key.replace('\u{e007}', "Enter"), deadline)?,
                Message::Done { error: Some(error), .. } => return Err(RunError::Protocol(error)),
                Message::Done { tests, .. } => return Ok(tests),
            }
        }
    }

    pub fn evaluate(&mut self, expression: &str) -> Result<String, RunError> {
        self.browser.evaluate(expression, deadline())
    }
}
