//! The cases and rules of webmcp-conform, embedded.

/// The path and text of `rules.toml` and of each case file, sorted by path.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
