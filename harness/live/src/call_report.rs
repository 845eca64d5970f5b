//! What a call did, as the page and the gate saw it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Event, Request};

/// What a call did.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct CallReport {
    /// The tool's name.
    pub tool: String,
    /// What the agent sent.
    pub arguments: Map<String, Value>,
    /// What the agent got.
    pub result: Ending,
    /// What each parameter held when the form was submitted, or else at the end.
    pub values: Map<String, Value>,
    /// The events that fired, in order.
    pub events: Vec<Event>,
    /// Every request from the call's start, in order.
    pub requests: Vec<Request>,
    /// The exceptions that the page did not catch.
    pub errors: Vec<String>,
    #[serde(skip)]
    pub(crate) fields: Vec<Field>,
    #[serde(skip)]
    pub(crate) submission: Option<Submission>,
    #[serde(skip)]
    pub(crate) review: Option<Review>,
    /// The page used a name that is not defined, and something that it loads was blocked.
    #[serde(skip)]
    pub(crate) misses_blocked_script: bool,
}

impl CallReport {
    /// Whether the call may have ended otherwise had one of its requests not been kept back.
    pub fn was_cut_short(&self) -> bool {
        self.requests.iter().any(Request::is_withheld)
    }
}

/// How a call ended, for the agent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "outcome", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// It gave a result.
    Resolved {
        /// A string as it is, and anything else as its JSON text.
        value: Option<String>,
    },
    /// It failed.
    Rejected {
        /// The exception's name and message.
        error: String,
    },
    /// The form waits for its user, and the button was not pressed.
    AwaitingReview,
    /// It had not settled when the waiting ended.
    Pending,
    /// The page gave way to another document without a request, and took the call with it.
    PageReplaced,
}

/// One parameter of the form.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Field {
    pub name: String,
    pub value: Value,
    /// Its value before the page's handlers ran.
    pub as_filled: Option<Value>,
    /// The state behind a React controlled input.
    pub in_react: Option<Value>,
    /// The browser's validation message.
    pub problem: Option<String>,
}

/// What the page did with the `submit` event.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Submission {
    pub prevented: bool,
    pub responded: bool,
}

/// What a user finds when a form waits for review.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Review {
    /// Enter would submit it.
    Ready,
    /// No control of it can be seen.
    Hidden,
    /// It can be seen but takes no focus, as behind a modal dialog.
    Unreachable,
}
