//! Cases, scenarios, verdicts and results of webmcp-conform.
//!
//! Data flows one way: a [`Case`] holds a [`Scenario`]; an [`Implementation`] turns that into an
//! [`Observation`]; the case judges it; the verdicts are stored as [`Results`].

mod action;
mod case;
pub mod child;
pub mod compare;
pub mod diff;
mod expect;
mod expectations;
pub mod files;
pub mod folder;
mod implementation;
pub mod interrupt;
mod json_text;
mod observation;
pub mod pool;
mod reference;
mod resource;
mod results;
mod rule;
pub mod runner;
mod scenario;
pub mod schema;
mod selector;
pub mod slug;
mod suite;
pub mod text;
mod view;
mod watch;

pub use action::{Action, Key, Position};
pub use case::{Case, CaseFile, CaseSource};
pub use expect::{Check, Expected, SchemaClaim};
pub use expectations::{Expectations, Known};
pub use implementation::{Factory, Implementation, Info, RunError, ToolsOnly};
pub use json_text::JsonText;
pub use observation::{Entry, EntryKind, Observation, Tool};
pub use reference::Reference;
pub use resource::Resource;
pub use results::{CaseResult, Results, Selection, Shard, Status, SuiteStamp};
pub use rule::{Level, Rule};
pub use scenario::{Capability, Condition, Handler, Scenario};
pub use selector::Selector;
pub use suite::Suite;
pub use view::{tools_view, trace_view, view};
pub use watch::Watch;

/// The version of every stored format: cases, expectations and results.
pub const FORMAT: u32 = 1;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn ensure_format(format: u32) -> anyhow::Result<()> {
    anyhow::ensure!(format == FORMAT, "unknown format version {format}; this release reads format {FORMAT}");
    Ok(())
}

const fn current_format() -> u32 {
    FORMAT
}
