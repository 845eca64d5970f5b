//! The kinds of entry, by which handlers and watches name them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a trace entry is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EntryKind {
    /// The `input` event.
    Input,
    /// The `change` event.
    Change,
    /// The `invalid` event.
    Invalid,
    /// The `focus` event.
    Focus,
    /// The `click` event.
    Click,
    /// The `keydown` event.
    KeyDown,
    /// The `beforeinput` event.
    BeforeInput,
    /// The `reset` event.
    Reset,
    /// The `submit` event.
    Submit,
    /// The `toolactivated` event.
    ToolActivated,
    /// The `toolcancel` event.
    ToolCancel,
    /// The `toolchange` event.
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

    /// Whether it is one of [`Self::ALWAYS_RECORDED`].
    pub fn is_always_recorded(self) -> bool {
        Self::ALWAYS_RECORDED.contains(&self)
    }
}

impl std::fmt::Display for EntryKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
