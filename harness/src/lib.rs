//! Conformance suite and fuzzer for the WebMCP Declarative API, in which attributes make an HTML
//! `<form>` a tool for AI agents.
//!
//! Put your code behind [`Implementation`], or behind [`ToolsOnly`] if it only turns HTML into
//! tools. Then [`testing`] makes each case a test, [`fuzzing::Target`] makes a `cargo fuzz` target,
//! and [`exec::serve`] makes an adapter for every command of `webmcp-conform`.
//!
//! This runs one case by hand, on an implementation that finds no tools:
//!
//! ```
//! use std::time::{Duration, Instant};
//!
//! use webmcp_conform::{Implementation, Status, Suite, ToolsOnly, runner};
//!
//! let mut mine = ToolsOnly::new("mine", "0.1", |_html: &str| Vec::new());
//! let suite = Suite::embedded()?;
//! let case = suite.cases.iter().find(|case| case.rule == "form-becomes-tool").expect("it has cases");
//! let outcome = mine.run(&case.scenario, Instant::now() + Duration::from_secs(10));
//! assert_eq!(runner::verdict(case, suite.rule(case), outcome).status, Status::Fail);
//! # anyhow::Ok(())
//! ```

pub mod exec;
pub mod export;
pub mod failure;
pub mod testing;

pub use webmcp_conform_browser as browser;
pub use webmcp_conform_check as check;
pub use webmcp_conform_core::*;
pub use webmcp_conform_fuzzing as fuzzing;
pub use webmcp_conform_model as model;
pub use webmcp_conform_reference::Reference;
