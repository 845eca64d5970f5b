//! The suite under `cargo test`: each case is a named test.
//!
//! Give the test target `harness = false` in `Cargo.toml`, and this `main`:
//!
//! ```
//! use webmcp_conform::testing::{self, SuiteTests};
//! # use webmcp_conform::Reference as MyImplementation;
//!
//! fn main() -> std::process::ExitCode {
//!     testing::run(SuiteTests::new("mine", || Ok(MyImplementation)).trials())
//! }
//! ```
//!
//! [`SuiteTests::expectations`] names a file of known deviations.

mod instances;
mod suite_tests;

use std::process::ExitCode;

pub use libtest_mimic::Trial;
use libtest_mimic::{Arguments, Failed};

pub use self::suite_tests::SuiteTests;

/// Runs trials as `cargo test` and `cargo nextest` ask.
pub fn run(trials: Vec<Trial>) -> ExitCode {
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// A test that needs something which a machine may lack, such as a browser. Without it the test is
/// listed as ignored, with the reason; when `CI=true` it fails.
pub fn requiring<T: Send + 'static>(
    name: impl Into<String>,
    prerequisite: anyhow::Result<T>,
    test: impl FnOnce(T) -> anyhow::Result<()> + Send + 'static,
) -> Trial {
    match prerequisite {
        Ok(found) => Trial::test(name, || test(found).map_err(|error| format!("{error:#}").into())),
        Err(missing) => ignored(name, format!("{missing:#}")).with_ignored_flag(!is_ci()),
    }
}

/// Decided while listing, because nextest counts a test that ignores itself as a pass.
fn ignored(name: impl Into<String>, reason: String) -> Trial {
    let reason = webmcp_conform_system::text::printable(&reason).replace('\n', " ");
    let failure = Failed::from(&reason);
    Trial::test(name, || Err(failure)).with_kind(reason).with_ignored_flag(true)
}

fn is_ci() -> bool {
    std::env::var("CI").is_ok_and(|value| value == "true")
}
