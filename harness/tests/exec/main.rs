//! `--exec`, `smoke` and the guide to adding an implementation.

mod adapter;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod examples;
mod faults;
mod npm;
mod shell;

use std::path::Path;
use std::process::ExitCode;

use webmcp_conform::testing;

use self::common::trial;

fn main() -> ExitCode {
    adapter::serve_if_asked();
    let groups = [faults::trials(), shell::trials(), commands::trials(), examples::trials(), npm::trials()];
    testing::run(groups.into_iter().flatten().collect())
}

/// The command's exit status, and all that it printed.
fn conform(arguments: &[&str]) -> (i32, String) {
    let ended = common::run_in(Path::new("."), arguments);
    (ended.code.unwrap(), ended.stdout + &ended.stderr)
}
