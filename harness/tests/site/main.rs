//! The report's site in a real Chromium.

mod built_in;
#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "the tests of the other formats use the rest")]
#[path = "../report/fixtures.rs"]
mod fixtures;
mod markup;
mod matrix;
mod moving;
mod pages;
mod sample;
mod scale;
mod scores;
mod visitor;

fn main() -> std::process::ExitCode {
    webmcp_conform::testing::run(
        [
            built_in::trials(),
            markup::trials(),
            matrix::trials(),
            moving::trials(),
            pages::trials(),
            scale::trials(),
            scores::trials(),
        ]
        .into_iter()
        .flatten()
        .collect(),
    )
}
