//! Cases, scenarios, verdicts and results of webmcp-conform.
//!
//! Data flows one way: a [`Case`] holds a [`Scenario`]; an [`Implementation`] turns that into an
//! [`Observation`]; the case judges it; the verdicts are stored as [`Results`].

mod action;
mod case;
pub mod compare;
pub mod diff;
mod expect;
mod expectations;
mod implementation;
mod json_text;
mod notes;
mod observation;
mod resource;
mod results;
mod rule;
pub mod runner;
mod scenario;
pub mod schema;
mod selector;
pub mod stored;
mod suite;
mod trace;
mod view;
mod watch;

pub use action::{Action, Key, Position};
pub use case::{Case, CaseFile, CaseSource};
pub use expect::{Check, Expected, SchemaClaim};
pub use expectations::{Change, Expectations, Known};
pub use implementation::{Factory, Implementation, Info, RunError, ToolsOnly};
pub use json_text::JsonText;
pub use notes::{Executed, LogKind, LogLine, Notes, Timing};
pub use observation::{Observation, Tool};
pub use resource::Resource;
pub use results::{CaseResult, Cause, Results, Selection, Shard, Status, SuiteStamp};
pub use rule::{Level, Rule};
pub use scenario::{Capability, Condition, Handler, Scenario};
pub use selector::{Selector, SelectorPart};
pub use stored::FORMAT;
pub use suite::Suite;
pub use trace::{
    ActiveElements, CallOutcome, CallResult, ControlEvent, ControlState, ElementEvent, Entry, EntryKind,
    EventFlags, Fact, Submission, SubmitEvent, ToolChangeEvent, ToolEvent, ToolEventTarget, ValueType,
};
pub use view::{tools_view, trace_view, view};
pub use watch::Watch;

use self::stored::{current_format, ensure_format};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Reads an optional field so that `null` is not the same as no field.
fn null_is_a_value<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<serde_json::Value>, D::Error> {
    serde::Deserialize::deserialize(deserializer).map(Some)
}
