//! An adapter that goes wrong in the middle of a run costs one scenario.

use std::time::{Duration, Instant};

use webmcp_conform::exec::{Config, Exec};
use webmcp_conform::testing::Trial;
use webmcp_conform::{Implementation, RunError, Scenario, Status};

use crate::adapter;
pub use crate::common::PATIENCE;

/// For a scenario that must time out.
pub const MOMENT: Duration = Duration::from_millis(300);

/// What the adapter is told to do, how that scenario ends, and part of the message. It is the
/// third request of its process.
const FAULTS: &[(&str, &str, Status, &str)] = &[
    ("exit", "exit", Status::Crash, "3) without replying\nstderr: out of cheese"),
    ("panic", "panic", Status::Crash, "no such form"),
    ("stack_trace", "stack-trace", Status::Crash, "stderr: 8\nstderr: …\nstderr: 93"),
    ("hang", "hang", Status::Timeout, "deadline"),
    ("endless_line", "endless-line", Status::Error, "limit of 128 MiB"),
    ("endless_lines", "endless-lines", Status::Error, "stdout: y"),
    ("endless_blank_lines", "endless-blank-lines", Status::Timeout, "deadline"),
    ("endless_log", "endless-log", Status::Timeout, "deadline"),
    ("garbage", "print parsing…", Status::Error, "logs belong on standard error\nstdout: parsing…"),
    ("not_utf_8", "not-utf-8", Status::Error, "not valid"),
    ("several_lines", "print {", Status::Error, "all on one line"),
    ("stale_id", r#"print {"id":2,"tools":[]}"#, Status::Error, "has id 2, but the request had id 3"),
    ("no_id", r#"print {"tools":[]}"#, Status::Error, "missing field `id`"),
    ("wrong_shape", r#"print {"id":3,"tools":[{}]}"#, Status::Error, "missing field `name`"),
];

pub fn trials() -> Vec<Trial> {
    let faults = FAULTS.iter().map(|&(name, page, status, message)| {
        crate::trial(&format!("fault::{name}"), move || costs_one_scenario(page, status, message))
    });
    let others = [
        crate::trial("fault::a_long_log_is_none", a_long_log_is_no_fault),
        crate::trial("isolation_is_a_new_process", isolation_is_a_new_process),
    ];
    faults.chain(others).collect()
}

pub fn start(command: &str) -> Exec {
    Exec::start(Config { start_timeout: PATIENCE, ..Config::new(command) }).unwrap()
}

/// The id of the process that answers for this page.
fn ask(exec: &mut Exec, page: &str, allowed: Duration) -> Result<String, RunError> {
    let tool = exec.run(&Scenario::page(page), Instant::now() + allowed)?.tools.remove(0);
    assert_eq!(tool.name, page, "the reply belongs to another request");
    Ok(tool.description)
}

fn costs_one_scenario(page: &str, status: Status, message: &str) {
    let mut exec = start(&adapter::command("faulty"));
    let before = ask(&mut exec, "before", PATIENCE).unwrap();
    let error = ask(&mut exec, page, if status == Status::Timeout { MOMENT } else { PATIENCE }).unwrap_err();
    assert_eq!(Status::from(&error), status, "{error}");
    assert!(error.to_string().contains(message), "{error}");
    let after = ask(&mut exec, "after", PATIENCE).unwrap();
    assert_ne!(before, after, "it was not restarted");
    assert_eq!(ask(&mut exec, "later", PATIENCE).unwrap(), after);
}

fn a_long_log_is_no_fault() {
    let mut exec = start(&adapter::command("faulty"));
    assert_eq!(ask(&mut exec, "long-log", PATIENCE).unwrap(), ask(&mut exec, "after", PATIENCE).unwrap());
}

fn isolation_is_a_new_process() {
    let mut exec = start(&adapter::command("faulty"));
    let mut isolated = || exec.run_isolated(&Scenario::page("a"), Instant::now() + PATIENCE).unwrap();
    assert_ne!(isolated(), isolated());
}
