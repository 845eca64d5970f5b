//! Diagnostics for people and for programs.

pub mod json;
pub mod sarif;
pub mod text;
