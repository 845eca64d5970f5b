//! `run`, `list`, `tools`, `record`, `fuzz` and `reduce`, as users call them.

#[path = "../common/mod.rs"]
mod common;
mod errors;
mod expectations;
#[cfg(target_os = "linux")]
mod faults;
mod fuzzing;
mod recording;
mod saved_files;
mod scratch;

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

/// A trial for each function, named after it. Those after `with_chromium:` need the browser.
#[macro_export]
macro_rules! trials {
    ($($plain:ident),* $(; with_chromium: $($browser:ident),*)?) => {
        pub fn trials() -> Vec<webmcp_conform::testing::Trial> {
            let name = |test| format!("{}::{test}", module_path!().trim_start_matches("cli::"));
            vec![
                $($crate::common::trial(&name(stringify!($plain)), $plain),)*
                $($(webmcp_conform::testing::requiring(name(stringify!($browser)), $crate::common::chromium(), |_| {
                    $browser();
                    Ok(())
                }),)*)?
            ]
        }
    };
}
