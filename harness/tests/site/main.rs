//! The report's site in a real Chromium.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "the tests of the other formats use the rest")]
#[path = "../report/fixtures.rs"]
mod fixtures;
mod markup;
mod pages;
mod scale;
mod visitor;

fn main() -> std::process::ExitCode {
    webmcp_conform::testing::run(
        [markup::trials(), pages::trials(), scale::trials()].into_iter().flatten().collect(),
    )
}
