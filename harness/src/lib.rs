//! Conformance suite and fuzzer for the WebMCP Declarative API.

pub mod exec;
pub mod export;
pub mod failure;
pub mod testing;

pub use webmcp_conform_browser as browser;
pub use webmcp_conform_check as check;
pub use webmcp_conform_core::*;
pub use webmcp_conform_fuzzing as fuzzing;
pub use webmcp_conform_model as model;
