//! The trace: what happened during a scenario's steps.

mod facts;
mod kind;
pub(crate) mod shape;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

pub use self::facts::{
    ActiveElements, CallOutcome, CallResult, ControlEvent, ControlState, ElementEvent, EventFlags, Fact,
    Submission, SubmitEvent, ToolChangeEvent, ToolEvent, ToolEventTarget, ValueType,
};
pub use self::kind::EntryKind;

/// One line of a trace. Within a step come first the events in the order they fired, then
/// `toolchange`, then results by call number, then requests.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Entry {
    /// What happened.
    #[serde(flatten)]
    pub fact: Fact,
    /// The step in which it happened, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<usize>,
}

impl Entry {
    /// A fact of the given step, which counts from 1.
    pub fn new(step: usize, fact: Fact) -> Self {
        Self { fact, step: Some(step) }
    }

    /// What the entry is about.
    pub fn kind(&self) -> EntryKind {
        self.fact.kind()
    }
}

// A derived implementation would not say which field is wrong.
impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entry = Value::deserialize(deserializer)?;
        let read =
            || Ok(Self { fact: Fact::deserialize(&entry)?, step: Option::deserialize(&entry["step"])? });
        read().map_err(|error| D::Error::custom(shape::explain(&entry, &error)))
    }
}
