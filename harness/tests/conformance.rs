//! Every case on every implementation that this machine has, against the files in expectations/.

mod common;

use std::process::ExitCode;

use webmcp_conform::Reference;
use webmcp_conform::browser::{Api, Engine};
use webmcp_conform::testing::{self, SuiteTests};

fn main() -> ExitCode {
    let mut trials = SuiteTests::new("reference", || Ok(Reference)).trials();
    let browsers = [
        (SuiteTests::new("chromium", || common::start(Engine::Chromium, Api::Native)), ""),
        (SuiteTests::new("mcp-b", || common::start(Engine::Chromium, common::polyfill()?)), "mcp-b-5.1.0-"),
    ];
    for (tests, prefix) in browsers {
        trials.extend(
            tests
                .expectations_for(|info| common::expectations("expectations", prefix, info))
                .optional()
                .trials(),
        );
    }
    testing::run(trials)
}
