//! What the stored formats share: their version, their limits and how their TOML is read.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;

/// The version of every stored format: cases, expectations and results.
pub const FORMAT: u32 = 1;
/// The largest case or expectations file, and the largest file that a case serves.
pub const MAX_TOML_BYTES: usize = 16 << 20;
/// The largest results file.
pub const MAX_RESULTS_BYTES: usize = 512 << 20;

/// Parses TOML, with errors that start `file:line`.
pub fn parse_toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start.min(text.len()))];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        anyhow!("{}:{line}: {}", path.display(), error.message())
    })
}

pub(crate) fn ensure_format(format: u32) -> Result<()> {
    ensure!(format == FORMAT, "unknown format version {format}; this release reads format {FORMAT}");
    Ok(())
}

pub(crate) const fn current_format() -> u32 {
    FORMAT
}
