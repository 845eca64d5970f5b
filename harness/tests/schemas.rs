//! The files in `schemas/` are what the types generate, and they accept the real files.

mod common;
#[path = "schemas/typescript.rs"]
mod typescript;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use schemars::transform::{RecursiveTransform, Transform};
use schemars::{Schema, schema_for};
use serde_json::{Value, json};
use webmcp_conform::exec::protocol::{HelloReply, Request, RunReply, VERSION};
use webmcp_conform::{CaseFile, Expectations, Implementation, Reference, Results, Suite};
use webmcp_conform_core::schema::{self, Validator};
use webmcp_conform_core::stored;
use webmcp_conform_system::files;

use crate::common::{repository, run_in};

fn schema_path(name: &str) -> PathBuf {
    repository(&format!("schemas/{name}.schema.json"))
}

fn published(name: &str) -> Validator {
    Validator::new(&serde_json::from_slice(&fs::read(schema_path(name)).unwrap()).unwrap()).unwrap()
}

fn assert_accepts_toml_files(name: &str, folder: &str) {
    let validator = published(name);
    let mut paths = files::find(&repository(folder), &["toml"]).unwrap();
    paths.retain(|path| !path.ends_with("Cargo.toml"));
    assert!(!paths.is_empty(), "{folder} has no files");
    for path in paths {
        let file: Value = stored::parse_toml(&path, &fs::read_to_string(&path).unwrap()).unwrap();
        assert!(validator.accepts(&file), "{}", path.display());
    }
}

/// Formats such as `uint32` are the generator's own, and a strict validator refuses what it does not know.
fn without_number_format(schema: &mut Schema) {
    let is_number =
        |format: &str| ["uint", "int", "float", "double"].iter().any(|kind| format.starts_with(kind));
    if schema.get("format").and_then(Value::as_str).is_some_and(is_number) {
        schema.remove("format");
    }
}

#[test]
fn published_schemas_are_current() {
    let generated = [
        ("cases", schema_for!(CaseFile)),
        ("expectations", schema_for!(Expectations)),
        ("results", schema_for!(Results)),
        ("request", schema_for!(Request)),
        ("hello-reply", schema_for!(HelloReply)),
        ("run-reply", schema_for!(RunReply)),
    ];
    for (name, mut generated) in generated {
        RecursiveTransform(without_number_format).transform(&mut generated);
        assert_eq!(schema::invalidity(generated.as_value()), None, "{name}");
        assert_current(&schema_path(name), &format!("{:#}\n", generated.as_value()));
    }
}

#[test]
fn published_types_of_the_driver_are_current() {
    assert_current(&repository("harness/browser/driver/protocol.d.ts"), &typescript::declarations());
}

fn assert_current(path: &Path, generated: &str) {
    if env::var_os("UPDATE_SCHEMAS").is_some() {
        files::write_atomically(path, generated).unwrap();
    }
    assert!(
        fs::read_to_string(path).is_ok_and(|file| file == generated),
        "{} is out of date; run `UPDATE_SCHEMAS=1 cargo test --test schemas published`",
        path.display()
    );
}

#[test]
fn the_suite_fits_its_schema() {
    assert_accepts_toml_files("cases", "suite");
    let case = |step: Value| json!({ "case": [{ "id": "a", "rule": "r", "title": "t", "html": "", "steps": [step] }] });
    assert!(published("cases").accepts(&case(json!({ "do": "click", "target": "button" }))));
    assert!(!published("cases").accepts(&case(json!({ "do": "click", "on": "button" }))));
}

#[test]
fn the_expectations_fit_their_schema() {
    assert_accepts_toml_files("expectations", "expectations");
    assert!(!published("expectations").accepts(&json!({ "known": [{ "cases": ["no-reason"] }] })));
}

#[test]
fn results_fit_their_schema() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("results.json");
    run_in(folder.path(), &["run", "--json", "results.json"]);
    let mut results: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    assert!(published("results").accepts(&results));
    results["cases"][0]["status"] = "passed".into();
    assert!(!published("results").accepts(&results));
}

#[test]
fn the_messages_of_a_whole_run_fit_their_schemas() {
    let (request, reply) = (published("request"), published("run-reply"));
    assert!(request.accepts(&json!(Request::Hello { id: 1, protocol: VERSION })));
    assert!(published("hello-reply").accepts(&json!(HelloReply::new(1, Reference.info()))));
    for case in Suite::embedded().unwrap().cases {
        let outcome = Reference.run(&case.scenario, Instant::now() + Duration::from_secs(10));
        assert!(reply.accepts(&json!(RunReply::new(2, outcome))), "{}", case.id);
        let run = Request::Run { id: 2, scenario: Box::new(case.scenario), timeout_ms: 10_000 };
        assert!(request.accepts(&json!(run)), "{}", case.id);
    }
    assert!(!request.accepts(&json!({ "type": "run", "id": 2, "timeoutMs": 1 })));
    assert!(!reply.accepts(&json!({ "id": 2 })));
    assert!(!reply.accepts(&json!({ "id": 2, "tools": [{ "description": "no name" }] })));
}

#[test]
fn the_messages_in_the_docs_fit_their_schemas() {
    let page = fs::read_to_string(repository("docs/protocol.md")).unwrap();
    let messages: Vec<_> = page
        .lines()
        .filter_map(|line| line.split_at_checked(2).filter(|(mark, _)| ["> ", "< "].contains(mark)))
        .collect();
    assert!(messages.len() >= 6);
    for (mark, text) in messages {
        let message: Value = serde_json::from_str(text).unwrap();
        let name = match mark {
            "> " => "request",
            _ if message.get("protocol").is_some() => "hello-reply",
            _ => "run-reply",
        };
        assert!(published(name).accepts(&message), "{text}");
    }
}
