//! Every case on every implementation that this machine has, against the files in expectations/.

mod common;

use std::process::ExitCode;

use webmcp_conform::Reference;
use webmcp_conform::browser::{Api, Engine};
use webmcp_conform::testing::{self, SuiteTests};

fn main() -> ExitCode {
    let mut trials = SuiteTests::new("reference", || Ok(Reference)).trials();
    for engine in [Engine::Chromium, Engine::Firefox] {
        let native = SuiteTests::new(engine.name(), move || common::start(engine, Api::Native));
        let name = format!("{}-with-mcp-b", engine.name());
        let polyfill = SuiteTests::new(&name, move || common::start(engine, common::polyfill()?));
        for (tests, prefix) in [(native, ""), (polyfill, "mcp-b-5.1.0-")] {
            let tests = tests.expectations_for(|info| common::expectations("expectations", prefix, info));
            trials.extend(tests.optional().trials());
        }
    }
    testing::run(trials)
}
