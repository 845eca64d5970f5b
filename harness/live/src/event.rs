//! An event that fired during a call, in the detail that a page's author needs.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// An event that fired during a call. A field that its type lacks is `None`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Event {
    /// Such as `input` or `toolactivated`.
    #[serde(rename = "type")]
    pub name: String,
    /// An element as `#id`, `@name` or its tag; for a tool event, `modelContext` or `window`.
    #[serde(alias = "on")]
    pub target: String,
    /// The control's state as the event fired.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    /// Whether a `submit` event was marked as the agent's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent_invoked: Option<bool>,
    /// The names and values that the form would send.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Value>,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.name, self.target)?;
        if self.agent_invoked == Some(true) {
            f.write_str(", agentInvoked")?;
        }
        self.value.iter().chain(&self.data).try_for_each(|value| write!(f, ": {value}"))
    }
}
