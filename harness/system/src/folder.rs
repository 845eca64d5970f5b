//! An output folder. It lists what it holds, so that writing it again leaves no stale file
//! behind and touches nobody else's files.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

use anyhow::{Context, Result};

use crate::files;

pub struct Folder<'a> {
    root: &'a Path,
    manifest: &'a str,
    written: BTreeSet<String>,
}

impl<'a> Folder<'a> {
    /// `manifest` names the file in the folder that holds the list.
    pub fn open(root: &'a Path, manifest: &'a str) -> Self {
        Self { root, manifest, written: BTreeSet::new() }
    }

    pub fn write(&mut self, path: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        self.written.insert(path.into());
        files::write_atomically(&self.root.join(path), contents)
    }

    /// Removes what was written last time and not this time.
    pub fn finish(self) -> Result<()> {
        let manifest = self.root.join(self.manifest);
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
