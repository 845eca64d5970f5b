//! `run --watch`

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, thread};

use anyhow::Result;
use webmcp_conform::browser::Polyfill;
use webmcp_conform_system::interrupt;

use super::{Outcome, console};

/// Runs once, and again after each change to a file of the polyfill, until an interrupt. A run that
/// cannot be done, as after a syntax error, is reported and waited out like any other.
pub fn repeat(entry: &Path, run: impl Fn() -> Result<Outcome>) -> Outcome {
    let mut files = vec![entry.to_owned()];
    loop {
        files = Polyfill::load(entry).map_or(files, |polyfill| polyfill.inputs);
        // Taken first, so that a change during the run counts.
        let before = versions(&files);
        let outcome = run().unwrap_or_else(|error| {
            console::error(&error);
            Outcome::CouldNot
        });
        if !interrupt::is_requested() {
            console::note(format!("Waiting for {} to change. Ctrl-C stops.", entry.display()));
        }
        // A bundler writes in several steps, so the files must also have come to rest.
        let mut latest = versions(&files);
        loop {
            thread::sleep(interrupt::POLL);
            if interrupt::is_requested() {
                return outcome;
            }
            let previous = std::mem::replace(&mut latest, versions(&files));
            if latest != before && latest == previous {
                break;
            }
        }
    }
}

/// When each file last changed, and its size. Polling a few files works on every file system, and
/// follows an editor that saves by renaming.
fn versions(files: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let version = |path| fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok();
    files.iter().map(version).collect()
}
