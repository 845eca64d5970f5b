//! A temporary folder to run the command in.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Ended, run_in};

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(name, contents);
        self
    }

    /// Gives it the repository's npm packages, of which this is one.
    #[cfg(unix)]
    pub fn with_packages(self, package: &Path) -> Self {
        std::os::unix::fs::symlink(package.parent().unwrap(), self.path("node_modules")).unwrap();
        self
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        webmcp_conform_system::files::write_atomically(&self.path(name), contents).unwrap();
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Ended {
        run_in(self.root(), arguments)
    }

    /// Runs the command with these words, and requires this exit status.
    #[track_caller]
    pub fn run(&self, words: &str, code: i32) -> Ended {
        let ended = self.command(&Vec::from_iter(words.split(' ')));
        assert_eq!(ended.code, Some(code), "{words}: {ended:?}");
        ended
    }
}
