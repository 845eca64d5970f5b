//! What the tests of `export` start from.

use webmcp_conform::export::{Format, Index};

use crate::common::Scratch;

/// Cases that are hard to export, or that must be left out.
pub const AWKWARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/export/awkward.toml");

/// Exports to a folder that is named after the format.
pub fn export(scratch: &Scratch, format: &str, selection: &[&str]) -> Index {
    let output = scratch.command(&[&["export", "--format", format, "--out", format], selection].concat());
    assert_eq!(output.code, Some(0), "{}", output.stderr);
    let index = <Format as clap::ValueEnum>::from_str(format, false).unwrap().index_path();
    serde_json::from_value(scratch.json(&format!("{format}/{index}"))).unwrap()
}
