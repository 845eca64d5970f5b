//! `run`, `list`, `tools`, `record`, `fuzz` and `reduce`, as users call them.

#[cfg(unix)]
mod action;
mod causes;
#[path = "../common/mod.rs"]
mod common;
mod errors;
mod expectations;
#[cfg(target_os = "linux")]
mod faults;
mod fixtures;
mod formats;
mod fuzzing;
mod overwriting;
mod recording;
mod saved_files;
mod scripted;
mod updating;

use std::process::ExitCode;

use webmcp_conform::testing;

fn main() -> ExitCode {
    scripted::serve_if_asked();
    let groups = [
        #[cfg(unix)]
        action::trials(),
        causes::trials(),
        errors::trials(),
        expectations::trials(),
        #[cfg(target_os = "linux")]
        faults::trials(),
        #[cfg(target_os = "linux")]
        vec![faults::watching_in_jsdom()],
        formats::trials(),
        fuzzing::trials(),
        overwriting::trials(),
        recording::trials(),
        saved_files::trials(),
        updating::trials(),
    ];
    testing::run(groups.into_iter().flatten().collect())
}
