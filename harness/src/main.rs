//! The `webmcp-conform` command.

mod cli;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

// Parsing allocates a great deal, on many threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let arguments = cli::Command::command().get_matches();
    let command = cli::Command::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit());
    if command.has_work_to_keep() {
        cli::stop_tidily();
    }
    let outcome = cli::inputs::ensure_none_is_replaced(&arguments).and_then(|()| command.execute());
    let outcome = outcome.unwrap_or_else(|error| {
        cli::console::error(&error);
        cli::Outcome::CouldNot
    });
    ExitCode::from(outcome as u8)
}
