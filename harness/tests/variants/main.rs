//! The suite against implementations that it was not written for. A legal one loses nothing, and a
//! faulty one is caught.

mod accidents;
#[path = "../common/mod.rs"]
mod common;
mod faulty;
mod legal;
mod mishaps;
mod time;
mod wrapper;

use std::process::ExitCode;

fn main() -> ExitCode {
    let trials = [accidents::trials(), faulty::trials(), legal::trials(), mishaps::trials(), time::trials()];
    webmcp_conform::testing::run(trials.into_iter().flatten().collect())
}
