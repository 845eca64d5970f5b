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
//!
//! # Features
//!
//! With default features off, the crate has the trait, the suite, [`testing`] and [`exec`].
//!
//! | Feature | Adds |
//! |---|---|
//! | `reference` | The reference model |
//! | `fuzzing` | The target for `cargo fuzz`, and the model that it compares with |
//! | `check` | Diagnostics for page authors |
//! | `browser` | Browsers and polyfills as implementations |
//! | `cli`, the default | All of these, and the command |

pub mod exec;
#[cfg(feature = "cli")]
pub mod export;
pub mod failure;
#[cfg(feature = "browser")]
pub mod jsdom;
pub mod testing;

#[cfg(feature = "browser")]
pub use webmcp_conform_browser as browser;
#[cfg(feature = "check")]
pub use webmcp_conform_check as check;
// What an implementation is given.
pub use webmcp_conform_core::{
    Action, Capability, Condition, Handler, JsonText, Key, Position, Resource, Scenario, Selector,
    SelectorPart,
};
// What it answers.
pub use webmcp_conform_core::{
    ActiveElements, CallOutcome, CallResult, ControlEvent, ControlState, ElementEvent, Entry, EntryKind,
    EventFlags, Fact, Observation, Submission, SubmitEvent, Tool, ToolChangeEvent, ToolEvent,
    ToolEventTarget, ValueType,
};
// What it may tell besides.
pub use webmcp_conform_core::{Executed, LogKind, LogLine, Notes, Timing};
// The suite.
pub use webmcp_conform_core::{
    Case, CaseFile, CaseSource, Expected, FORMAT, Level, Rule, SchemaClaim, Selection, Shard, Suite, Watch,
    view,
};
// Verdicts.
pub use webmcp_conform_core::{
    CaseResult, Cause, Change, Check, Expectations, Known, Results, Status, SuiteStamp, runner,
};
// The trait.
pub use webmcp_conform_core::{Factory, Implementation, Info, RunError, ToolsOnly};
#[cfg(feature = "fuzzing")]
pub use webmcp_conform_fuzzing as fuzzing;
#[cfg(feature = "reference")]
pub use webmcp_conform_model as model;
#[cfg(feature = "reference")]
pub use webmcp_conform_reference::Reference;
