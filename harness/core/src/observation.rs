//! What an implementation reports back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::is_default;

/// The tools after the last step, and what happened on the way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Observation {
    pub tools: Vec<Tool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub trace: Vec<Entry>,
}

/// A tool as an agent sees it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub input_schema: Value,
}

/// One line of a trace. Within a step come first the events in the order they fired, then
/// `toolchange`, then results by call number, then requests.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Entry {
    #[serde(rename = "type")]
    pub kind: EntryKind,
    #[serde(flatten)]
    pub fields: Map<String, Value>,
}

impl Entry {
    /// A field, or null if the implementation left it out.
    pub fn get(&self, field: &str) -> &Value {
        self.fields.get(field).unwrap_or(&Value::Null)
    }
}

/// What a trace entry is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum EntryKind {
    Input,
    Change,
    Invalid,
    Focus,
    Click,
    KeyDown,
    BeforeInput,
    Reset,
    Submit,
    ToolActivated,
    ToolCancel,
    ToolChange,
    /// A call settled, or was still pending at the end.
    Result,
    /// The server received a submission.
    Request,
    /// From `read-tools`.
    Tools,
    /// From `read-values`.
    Values,
    /// From `read-active`.
    Active,
    /// From `read-focus`.
    Focused,
    /// From `log()` in a script.
    Log,
    /// An action threw.
    Threw,
}

impl EntryKind {
    /// Recorded even when nobody watches them, because an action produced them.
    pub const ALWAYS_RECORDED: [Self; 6] =
        [Self::Tools, Self::Values, Self::Active, Self::Focused, Self::Log, Self::Threw];

    /// Whether the page can listen for it.
    pub fn is_event(self) -> bool {
        self <= Self::ToolChange
    }

    /// Whether it fires on `modelContext` or `window`, not on an element.
    pub fn is_tool_event(self) -> bool {
        matches!(self, Self::ToolActivated | Self::ToolCancel | Self::ToolChange)
    }

    pub fn is_always_recorded(self) -> bool {
        Self::ALWAYS_RECORDED.contains(&self)
    }
}

impl std::fmt::Display for EntryKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
