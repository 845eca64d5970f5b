//! Each case as a test of kite-lite.

use std::process::ExitCode;

use webmcp_conform::testing::{self, SuiteTests};

fn main() -> ExitCode {
    let tests = SuiteTests::new("kite-lite", || Ok(kite_lite_adapter::kite_lite()));
    testing::run(tests.expectations("../../expectations/kite-lite-0.1.5.toml").trials())
}
