//! Runs the MCP-B polyfill inside a script that changes it.

use std::fs;

use serde_json::Value;
use webmcp_conform::testing::{Trial, requiring};
use webmcp_conform::{CaseResult, Expectations, Results, Status};

use crate::common::{self, Scratch};

/// A test that needs Chromium and the polyfill, and fails by panicking.
pub fn trial(name: String, test: impl FnOnce() + Send + 'static) -> Trial {
    requiring(name, common::chromium().and(common::polyfill_file()), |_| {
        test();
        Ok(())
    })
}

/// The results of the cases that the filters name. The wrapper sees `settings`, and must call
/// `installPolyfill()`.
pub fn run(wrapper: &str, settings: &Value, filters: &[&str]) -> Vec<CaseResult> {
    let polyfill = fs::read_to_string(common::polyfill_file().unwrap()).unwrap();
    let script =
        format!("((settings, installPolyfill) => {{\n{wrapper}\n}})({settings}, () => {{\n{polyfill}\n}});");
    let scratch = Scratch::new().with("variant.js", script);
    let options = ["run", "--impl", "chromium", "--polyfill", "variant.js", "-j1", "--json", "results.json"];
    let ended = scratch.command(&[&options, filters].concat());
    assert!(matches!(ended.code, Some(0 | 1)), "{}", ended.stderr);
    Results::load(&scratch.path("results.json")).unwrap().cases
}

/// The scored cases that the unchanged polyfill passes, and these results do not.
pub fn lost(results: &[CaseResult]) -> Vec<&CaseResult> {
    let known =
        Expectations::load(&common::repository("expectations/mcp-b-5.1.0-chromium-156.toml")).unwrap();
    let is_lost = |result: &&CaseResult| {
        result.level.is_scored() && result.status.is_failure() && known.for_case(&result.id).is_none()
    };
    results.iter().filter(is_lost).collect()
}

/// How the case with this id ended.
pub fn status_of(results: &[CaseResult], id: &str) -> Status {
    results.iter().find(|result| result.id == id).unwrap_or_else(|| panic!("{id} did not run")).status
}
