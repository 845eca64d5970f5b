//! The fields of each kind of entry. The JSON Schemas and the page driver's types come from these.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::EntryKind;
use crate::{Tool, null_is_a_value};

/// Something that happened, or that a step read. An element is named as `#id`, `@name` or its tag.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Fact {
    /// An `input` event.
    Input(ControlEvent),
    /// A `change` event.
    Change(ControlEvent),
    /// An `invalid` event.
    Invalid(ElementEvent),
    /// A `focus` event.
    Focus(ElementEvent),
    /// A `click` event.
    Click(ElementEvent),
    /// A `keydown` event.
    KeyDown(ElementEvent),
    /// A `beforeinput` event.
    BeforeInput(ElementEvent),
    /// A `reset` event.
    Reset(ElementEvent),
    /// A `submit` event.
    Submit(SubmitEvent),
    /// A `toolactivated` event.
    ToolActivated(ToolEvent),
    /// A `toolcancel` event.
    ToolCancel(ToolEvent),
    /// All the `toolchange` events of one step.
    ToolChange(ToolChangeEvent),
    /// A call settled, or was still pending at the end.
    Result(CallResult),
    /// The server received a submission.
    Request(Submission),
    /// From `read-tools`.
    Tools {
        /// The tools at that moment, in any order.
        tools: Vec<Tool>,
    },
    /// From `read-values`.
    Values {
        /// Every input, select and textarea, with its state.
        values: Vec<(String, ControlState)>,
    },
    /// From `read-active`.
    Active(ActiveElements),
    /// From `read-focus`.
    Focused {
        /// The element that has the focus.
        target: Option<String>,
    },
    /// From `log()` in a script.
    Log {
        /// What was logged.
        #[serde(default)]
        value: Value,
    },
    /// An action threw.
    Threw {
        /// The action's `do`.
        action: String,
        /// The exception's name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        error: Option<String>,
    },
}

impl Fact {
    /// What this is about, without the details.
    pub fn kind(&self) -> EntryKind {
        match self {
            Self::Input(_) => EntryKind::Input,
            Self::Change(_) => EntryKind::Change,
            Self::Invalid(_) => EntryKind::Invalid,
            Self::Focus(_) => EntryKind::Focus,
            Self::Click(_) => EntryKind::Click,
            Self::KeyDown(_) => EntryKind::KeyDown,
            Self::BeforeInput(_) => EntryKind::BeforeInput,
            Self::Reset(_) => EntryKind::Reset,
            Self::Submit(_) => EntryKind::Submit,
            Self::ToolActivated(_) => EntryKind::ToolActivated,
            Self::ToolCancel(_) => EntryKind::ToolCancel,
            Self::ToolChange(_) => EntryKind::ToolChange,
            Self::Result(_) => EntryKind::Result,
            Self::Request(_) => EntryKind::Request,
            Self::Tools { .. } => EntryKind::Tools,
            Self::Values { .. } => EntryKind::Values,
            Self::Active(_) => EntryKind::Active,
            Self::Focused { .. } => EntryKind::Focused,
            Self::Log { .. } => EntryKind::Log,
            Self::Threw { .. } => EntryKind::Threw,
        }
    }
}

/// What every event has. An implementation leaves out what it cannot tell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EventFlags {
    /// `event.bubbles`
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bubbles: Option<bool>,
    /// `event.cancelable`
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cancelable: Option<bool>,
    /// `event.composed`
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub composed: Option<bool>,
    /// `event.isTrusted`
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trusted: Option<bool>,
    /// The name of the event's constructor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interface: Option<String>,
    /// The pseudo-classes as the event fired.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub active: Option<ActiveElements>,
}

/// An event on an element.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ElementEvent {
    /// The element.
    pub target: String,
    /// What every event has.
    #[serde(flatten)]
    pub flags: EventFlags,
}

/// An event that says that a control's state has changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ControlEvent {
    /// The control.
    pub target: String,
    /// Its state as the event fired.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<ControlState>,
    /// What every event has.
    #[serde(flatten)]
    pub flags: EventFlags,
}

/// What a control holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "it must be a string, a boolean or a list of strings")]
pub enum ControlState {
    /// The value of a field, or of a select with one choice.
    Text(String),
    /// Whether a checkbox or radio button is checked.
    Checked(bool),
    /// The values that are chosen in a multiple select.
    Chosen(Vec<String>),
}

/// A `submit` event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SubmitEvent {
    /// The form.
    pub target: String,
    /// `event.agentInvoked === true`
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent_invoked: Option<bool>,
    /// The button that submitted the form, if one did.
    pub submitter: Option<String>,
    /// The names and values that the form would send.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<Vec<(String, String)>>,
    /// What every event has.
    #[serde(flatten)]
    pub flags: EventFlags,
}

/// An event about one tool's call.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ToolEvent {
    /// `event.toolName`
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool_name: Option<String>,
    /// Where it fired.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<ToolEventTarget>,
    /// What every event has.
    #[serde(flatten)]
    pub flags: EventFlags,
}

/// The first `toolchange` event of a step, and how many there were.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ToolChangeEvent {
    /// How many fired in the step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
    /// Where the first fired.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<ToolEventTarget>,
    /// What every event has.
    #[serde(flatten)]
    pub flags: EventFlags,
}

/// Where a tool event fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum ToolEventTarget {
    /// On `modelContext`.
    ModelContext,
    /// On `window`.
    Window,
}

/// How a call ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CallResult {
    /// The call's number, from 1.
    pub call: usize,
    /// Whether and how it settled.
    pub outcome: CallOutcome,
    /// What it resolved with: a string as it is, `null` for nothing, and anything else as its JSON
    /// text. The browser's own agent gets JSON itself.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "null_is_a_value")]
    pub value: Option<Value>,
    /// The JavaScript type of what it resolved with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value_type: Option<ValueType>,
    /// The name of the exception that it was rejected with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl CallResult {
    /// A result with no value and no error.
    pub fn new(call: usize, outcome: CallOutcome) -> Self {
        Self { call, outcome, value: None, value_type: None, error: None }
    }
}

/// Whether and how a call settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CallOutcome {
    /// It gave a result.
    Resolved,
    /// It failed.
    Rejected,
    /// It had not settled when the scenario ended.
    Pending,
    /// No tool of that name had been listed, so nothing was called.
    UnknownTool,
}

impl std::fmt::Display for CallOutcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// What JavaScript's `typeof` gives, with `null` apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is JavaScript's type of that name")]
pub enum ValueType {
    String,
    Null,
    Undefined,
    Boolean,
    Number,
    BigInt,
    Symbol,
    Object,
    Function,
}

/// A request that a form's submission made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Submission {
    /// `GET` or `POST`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    /// The path and query.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// The body's type without its boundary, if there is a body.
    pub content_type: Option<String>,
    /// The body, with `BOUNDARY` for a multipart boundary.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub body: Option<String>,
}

/// The elements that match the two pseudo-classes. A list is null where the selector is unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ActiveElements {
    /// Those that match `:tool-form-active`.
    pub forms: Option<Vec<String>>,
    /// Those that match `:tool-submit-active`.
    pub buttons: Option<Vec<String>>,
}
