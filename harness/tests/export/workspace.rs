//! A temporary folder in which the real command runs.

use std::fs;
use std::path::PathBuf;

use webmcp_conform::export::{Format, Index};

use crate::common::{self, Ended};

/// Cases that are hard to export, or that must be left out.
pub const AWKWARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/export/awkward.toml");

pub struct Workspace(tempfile::TempDir);

impl Workspace {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
    }

    pub fn write(&self, file: &str, text: &str) -> PathBuf {
        fs::write(self.path(file), text).unwrap();
        self.path(file)
    }

    pub fn command(&self, arguments: &[&str]) -> Ended {
        common::run_in(self.0.path(), arguments)
    }

    /// Exports to a folder that is named after the format.
    pub fn export(&self, format: &str, selection: &[&str]) -> Index {
        let output = self.command(&[&["export", "--format", format, "--out", format], selection].concat());
        assert_eq!(output.code, Some(0), "{}", output.stderr);
        let index = <Format as clap::ValueEnum>::from_str(format, false).unwrap().index_path();
        serde_json::from_str(&self.read(&format!("{format}/{index}"))).unwrap()
    }
}
