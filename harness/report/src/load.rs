//! Finds and reads results files.

use std::path::Path;

use anyhow::{Result, ensure};
use webmcp_conform_core::Results;
use webmcp_conform_system::{files, folder};

use crate::MANIFEST;

/// Reads results files. A folder stands for the JSON files below it, except those of a report.
pub fn load(paths: &[impl AsRef<Path>]) -> Result<Vec<Results>> {
    let mut loaded = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let mut found = files::find(path, &["json"])?;
        folder::drop_written(&mut found, path, MANIFEST);
        ensure!(!found.is_empty(), "{} has no JSON files of results", path.display());
        for file in found {
            loaded.push(Results::load(&file)?);
        }
    }
    Ok(loaded)
}
