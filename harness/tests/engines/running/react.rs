//! A React app on Vite's development server.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use webmcp_conform::testing::{Trial, requiring};
use webmcp_conform_system::child::ChildGroup;

use super::{each, json};
use crate::common::{self, repository};

pub fn trials() -> Vec<Trial> {
    let vite = || -> Result<_> {
        ensure!(
            repository("frameworks/node_modules/vite").exists(),
            "Vite is missing; run npm ci --prefix frameworks"
        );
        common::chromium()
    };
    vec![requiring("react::an_app_on_a_development_server", vite(), |_| an_app_on_a_development_server())]
}

fn an_app_on_a_development_server() -> Result<()> {
    let cache = tempfile::tempdir()?;
    let mut command = Command::new("node");
    command.arg(repository("frameworks/vite/serve.mjs")).arg(cache.path()).stdout(Stdio::piped());
    let mut server = ChildGroup::spawn(&mut command)?;
    let mut url = String::new();
    BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut url)?;

    let line = json(&["check", url.trim(), "--timeout", "60"], 1);
    assert_eq!(
        each(&line["diagnostics"], "rule"),
        ["value-not-kept", "prevented-without-response"],
        "{line:#}"
    );
    let message = "the agent sent `true` for `gift`, but React's state holds `false`";
    assert_eq!(
        (line["diagnostics"][0]["message"].as_str(), line["calls"].as_u64()),
        (Some(message), Some(2))
    );

    let arguments = r#"{"item":"tea","gift":true,"urgent":true}"#;
    let call = json(&["call", url.trim(), "order", "--args", arguments, "--press", "--timeout", "60"], 0);
    assert_eq!(call["result"]["value"], r#"{"item":"tea","gift":false,"urgent":true}"#);
    Ok(())
}
