//! A folder to run the command in.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::common::{self, Ended};

pub const PAGE: &str = "<form toolname=t tooldescription=d><input name=q></form>";

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Runs the command with these words, and requires this exit status.
    #[track_caller]
    pub fn run(&self, words: &str, code: i32) -> Ended {
        let ended = common::run_in(self.root(), &words.split(' ').collect::<Vec<_>>());
        assert_eq!(ended.code, Some(code), "{words}: {ended:?}");
        ended
    }
}

/// A case on [`PAGE`] that expects these names.
pub fn case(id: &str, names: &str) -> String {
    format!(
        "[[case]]\nid = '{id}'\nrule = 'form-becomes-tool'\ntitle = 'é'\nhtml = '''\n{PAGE}\n'''\nexpect.'/names' = '{names}'\n"
    )
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
