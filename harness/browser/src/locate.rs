//! Finds a browser's program.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

/// The program that the user named, or the first candidate that exists. A candidate is a name on
/// PATH or an absolute path.
pub(crate) fn program(named: Option<&Path>, what: &str, candidates: &[&str]) -> Result<PathBuf> {
    match named {
        Some(path) => {
            which::which(path).map_err(|_| anyhow!("there is no browser to run at {}", path.display()))
        }
        None => candidates.iter().find_map(|candidate| which::which(candidate).ok()).with_context(|| {
            format!("found no {what} on PATH or in the usual places; install it, or name it with --browser")
        }),
    }
}
