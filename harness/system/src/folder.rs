//! An output folder. It lists what it holds, so that writing it again leaves no stale file
//! behind and touches nobody else's files.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::files;
use crate::lock::Lock;

const MAX_MANIFEST_BYTES: usize = 64 << 20;

/// The files that are to replace those written to a folder last time.
pub struct Folder<'a> {
    root: &'a Path,
    manifest: &'a str,
    files: Vec<(String, Vec<u8>)>,
}

impl<'a> Folder<'a> {
    /// `manifest` names the file in the folder that holds the list.
    pub fn open(root: &'a Path, manifest: &'a str) -> Self {
        Self { root, manifest, files: Vec::new() }
    }

    /// Adds a file. Nothing reaches the disk before [`Self::finish`], which writes them in order.
    pub fn write(&mut self, path: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        anyhow::ensure!(is_inside(path), "`{path}` is no name for a file in {}", self.root.display());
        self.files.push((path.into(), contents.as_ref().into()));
        Ok(())
    }

    /// Writes the files, and removes those that were written last time and not this time. If
    /// someone else's file is in the way, it changes nothing.
    pub fn finish(self) -> Result<()> {
        let lock = self.root.join(format!("{}.lock", self.manifest));
        let locked = fs::create_dir_all(self.root).and_then(|()| Lock::acquire(lock));
        let _lock = locked.with_context(|| format!("cannot write {}", self.root.join("").display()))?;
        let earlier = listed(self.root, self.manifest)?;
        for (path, contents) in &self.files {
            self.ensure_is_ours(path, contents, earlier.contains(path))?;
        }

        // Listed before they are written, so that whatever a kill leaves is on the list.
        let current: BTreeSet<_> = self.files.iter().map(|(path, _)| path.clone()).collect();
        self.list(earlier.union(&current))?;
        for stale in earlier.difference(&current).filter(|path| self.link_above(path).is_none()) {
            self.remove(stale)
                .with_context(|| format!("cannot remove {}", self.root.join(stale).display()))?;
        }
        self.files.iter().try_for_each(|(path, contents)| self.replace(path, contents))?;
        self.list(current.iter())
    }

    fn ensure_is_ours(&self, path: &str, contents: &[u8], is_listed: bool) -> Result<()> {
        let file = self.root.join(path);
        let is_same = || files::read_bytes(&file, contents.len()).is_ok_and(|there| there == contents);
        let obstacle = match self.link_above(path) {
            Some(link) => link,
            None if !is_listed && file.symlink_metadata().is_ok() && !is_same() => file,
            None => return Ok(()),
        };
        bail!(
            "{} is in the way, and this command did not write it; move it, or choose another folder",
            obstacle.display()
        )
    }

    /// A link among the folders on the way to a file. It may lead out of the root.
    fn link_above(&self, path: &str) -> Option<PathBuf> {
        folders_above(path).map(|folder| self.root.join(folder)).find(|folder| folder.is_symlink())
    }

    fn list<'p>(&self, paths: impl Iterator<Item = &'p String>) -> Result<()> {
        self.replace(self.manifest, paths.map(|path| format!("{path}\n")).collect::<String>().as_bytes())
    }

    /// A rename never follows a link, and the draft has one name, so a kill leaves no litter for long.
    fn replace(&self, path: &str, contents: &[u8]) -> Result<()> {
        let (draft, file) = (self.root.join(format!("{}.new", self.manifest)), self.root.join(path));
        let write = || {
            remove_if_there(&draft)?;
            fs::create_dir_all(file.parent().unwrap_or(self.root))?;
            File::create_new(&draft)?.write_all(contents)?;
            fs::rename(&draft, &file)
        };
        write().with_context(|| format!("cannot write {}", file.display()))
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        remove_if_there(&self.root.join(path))?;
        // It stops at the first folder that still holds something.
        let _ = folders_above(path).try_for_each(|folder| fs::remove_dir(self.root.join(folder)));
        Ok(())
    }
}

/// Drops the files that a [`Folder`] with this manifest wrote, at or below `top`.
pub fn drop_written(found: &mut Vec<PathBuf>, top: &Path, manifest: &str) {
    let mut lists = HashMap::new();
    found.retain(|file| {
        !file.ancestors().skip(1).take_while(|folder| folder.starts_with(top)).any(|root| {
            let list = lists.entry(root.to_owned()).or_insert_with(|| {
                listed(root, manifest)
                    .into_iter()
                    .flatten()
                    .map(|path| root.join(path))
                    .collect::<BTreeSet<_>>()
            });
            list.contains(file)
        })
    });
}

fn listed(root: &Path, manifest: &str) -> Result<BTreeSet<String>> {
    let file = root.join(manifest);
    let text = if file.exists() { files::read_text(&file, MAX_MANIFEST_BYTES)? } else { String::new() };
    Ok(text.lines().filter(|path| is_inside(path)).map(Into::into).collect())
}

fn is_inside(path: &str) -> bool {
    !path.is_empty() && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

/// The folders of a relative path, the innermost first.
fn folders_above(path: &str) -> impl Iterator<Item = &Path> {
    Path::new(path).ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty())
}

fn remove_if_there(file: &Path) -> io::Result<()> {
    match fs::remove_file(file) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(()),
        outcome => outcome,
    }
}
