//! `run`, `list`, `tools`, `record`, `fuzz` and `reduce`, as users call them.

#[path = "../common/mod.rs"]
mod common;
mod errors;
mod expectations;
#[cfg(target_os = "linux")]
mod faults;
mod fixtures;
mod fuzzing;
mod recording;
mod saved_files;

use std::process::ExitCode;

use webmcp_conform::testing;

fn main() -> ExitCode {
    let groups = [
        errors::trials(),
        expectations::trials(),
        #[cfg(target_os = "linux")]
        faults::trials(),
        fuzzing::trials(),
        recording::trials(),
        saved_files::trials(),
    ];
    testing::run(groups.into_iter().flatten().collect())
}
