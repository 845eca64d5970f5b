//! `tools`, `check` and `call` on running pages.

mod calls;
mod findings;
mod react;
mod rendering;
mod safety;
mod server;

use std::path::Path;

use serde_json::Value;
use webmcp_conform::browser::Engine;
use webmcp_conform::testing::{Trial, requiring};

use crate::common::{self, Ended, run_in};

pub fn trials() -> Vec<Trial> {
    let mut trials =
        vec![calls::trials(), findings::trials(), react::trials(), rendering::trials(), safety::trials()];
    trials.extend([Engine::Chromium, Engine::Firefox, Engine::WebKit].map(in_browser));
    trials.into_iter().flatten().collect()
}

/// What must hold in every browser, with the polyfill.
fn in_browser(engine: Engine) -> Vec<Trial> {
    let trial = |name: &str, test: fn(&[&str])| {
        let prerequisite = engine.locate(None).and(common::polyfill_file());
        requiring(format!("{}::{name}", engine.name()), prerequisite, move |polyfill| {
            test(&["--impl", engine.name(), "--polyfill", polyfill.to_str().unwrap(), "--timeout", "60"]);
            Ok(())
        })
    };
    vec![
        trial("a_call_sends_nothing", safety::a_call_sends_nothing),
        trial("a_call_works_under_a_strict_policy", calls::a_call_works_under_a_strict_policy),
    ]
}

/// A sound form that submits at once.
fn form(name: &str, controls: &str) -> String {
    format!("<form id={name} toolname={name} tooldescription=Does toolautosubmit>{controls}</form>")
}

/// Runs the command, requires this exit status, and gives its one line of JSON.
#[track_caller]
fn json(arguments: &[&str], code: i32) -> Value {
    let format: &[&str] = if arguments[0] == "tools" { &[] } else { &["--format", "json"] };
    let ended = run(&[arguments, format].concat(), code);
    serde_json::from_str(&ended.stdout).unwrap_or_else(|error| panic!("{error}: {ended:?}"))
}

#[track_caller]
fn run(arguments: &[&str], code: i32) -> Ended {
    let ended = run_in(Path::new("."), arguments);
    assert_eq!(ended.code, Some(code), "{arguments:?}: {ended:?}");
    ended
}

/// One field of each item of a list, as text.
fn each(list: &Value, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    list.as_array().into_iter().flatten().map(|item| text(&item[field])).collect()
}
