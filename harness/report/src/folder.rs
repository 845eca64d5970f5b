//! The output folder. It lists what it holds, so that the next report leaves no stale page or badge
//! behind and touches nobody else's files.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

use anyhow::{Context, Result};
use webmcp_conform_core::files;

const MANIFEST: &str = ".report-files";

pub struct Folder<'a> {
    root: &'a Path,
    written: BTreeSet<String>,
}

impl<'a> Folder<'a> {
    pub fn open(root: &'a Path) -> Self {
        Self { root, written: BTreeSet::new() }
    }

    pub fn write(&mut self, path: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        self.written.insert(path.into());
        files::write_atomically(&self.root.join(path), contents)
    }

    /// Removes what the last report wrote and this one did not.
    pub fn finish(self) -> Result<()> {
        let manifest = self.root.join(MANIFEST);
        let is_inside =
            |path: &&str| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        let earlier = fs::read_to_string(&manifest).unwrap_or_default();
        let stale = earlier.lines().filter(|path| !path.is_empty() && !self.written.contains(*path));
        for path in stale.filter(is_inside).map(|path| self.root.join(path)) {
            match fs::remove_file(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                outcome => outcome.with_context(|| format!("cannot remove {}", path.display()))?,
            }
        }
        files::write_atomically(&manifest, Vec::from_iter(self.written).join("\n"))
    }
}
