//! Lets processes take turns at changing one file or folder.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use same_file::Handle;

/// A lock on a file of its own, which goes when the lock does. The system releases the lock of a
/// killed process, so a file that is left behind stops nobody.
pub(crate) struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Waits until no other process holds it.
    pub fn acquire(path: PathBuf) -> io::Result<Self> {
        loop {
            let file = File::options().read(true).append(true).create(true).open(&path)?;
            file.lock()?;
            let held = Handle::from_file(file)?;
            // The holder that we waited for has removed its file, and another may have made a new one.
            if Handle::from_path(&path).is_ok_and(|current| current == held) {
                return Ok(Self { path, _held: held });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
