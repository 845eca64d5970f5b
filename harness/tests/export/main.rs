//! `export`, through the real command, and its WPT files in a real Chromium.

#[path = "../common/mod.rs"]
mod common;
mod files;
mod fixtures;
mod judging;
mod runner;
mod server;
mod verdicts;

use std::process::ExitCode;

use webmcp_conform::testing;

use verdicts::Tools;

fn main() -> ExitCode {
    let in_browser: [(_, fn(&Tools)); _] = [
        ("judging::damaged_observations", judging::damaged_observations),
        ("judging::every_keyword", judging::every_keyword),
        ("verdicts::of_awkward_cases", verdicts::of_awkward_cases),
        ("verdicts::of_the_suite", verdicts::of_the_suite),
    ];
    let in_browser = in_browser.map(|(name, test)| {
        testing::requiring(name, Tools::find(), move |tools| {
            test(&tools);
            Ok(())
        })
    });
    testing::run(files::trials().into_iter().chain(in_browser).collect())
}
