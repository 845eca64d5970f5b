//! What an implementation reports back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Entry, is_default};

/// The tools after the last step, and what happened on the way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Observation {
    /// The tools after the last step, in any order.
    pub tools: Vec<Tool>,
    /// What happened during the steps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trace: Vec<Entry>,
}

/// A tool as an agent sees it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    /// What an agent calls it by.
    pub name: String,
    /// Its name for people, or nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    /// What it does.
    #[serde(default)]
    pub description: String,
    /// The JSON Schema of its arguments.
    #[serde(default)]
    pub input_schema: Value,
}
