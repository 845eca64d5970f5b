//! The `webmcp-conform` command.

mod cli;

use std::process::ExitCode;

use clap::Parser;
use webmcp_conform_system::{child, interrupt};

// Parsing allocates a great deal, on many threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let command = cli::Command::parse();
    if command.has_work_to_keep() {
        // Without a handler the signal still stops us, only less tidily.
        let _ = ctrlc::set_handler(interrupt::request);
        child::adopt_orphans();
    }
    let outcome = command.execute().unwrap_or_else(|error| {
        cli::console::error(&error);
        cli::Outcome::CouldNot
    });
    ExitCode::from(outcome as u8)
}
