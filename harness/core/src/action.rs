//! The closed vocabulary of things that happen to a page.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{JsonText, Selector, is_default};

/// One thing that the agent, the user or the page does, as a step or inside a handler.
// Variants without fields keep their braces, or serde would accept unknown keys in them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
#[allow(missing_docs, reason = "the text of each variant explains its fields")]
#[non_exhaustive]
pub enum Action {
    /// The agent calls a tool. Calls are numbered from 1.
    Call {
        tool: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        args: Option<JsonText>,
        /// The call's signal is aborted beforehand.
        #[serde(default, skip_serializing_if = "is_default")]
        aborted: bool,
    },
    /// The browser's own agent calls a tool, so the result survives a navigation. Last step only.
    AgentCall { tool: String, args: JsonText },
    /// The agent aborts a call's signal.
    Abort { call: usize },

    /// The user clicks an element.
    Click { target: Selector },
    /// The user selects a text field's content and types over it.
    Type { target: Selector, text: String },
    /// The user presses a key while an element has the focus.
    Press { target: Selector, key: Key },

    /// `element.click()`
    ScriptClick { target: Selector },
    /// `form.reset()`
    Reset { target: Selector },
    /// `form.requestSubmit(submitter)`
    RequestSubmit {
        target: Selector,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        submitter: Option<Selector>,
    },
    /// `form.submit()`
    Submit { target: Selector },
    /// `control.value = value`
    SetValue { target: Selector, value: String },
    /// `control.setCustomValidity(message)`
    SetCustomValidity { target: Selector, message: String },

    /// `element.setAttribute(name, value)`
    SetAttribute {
        target: Selector,
        name: String,
        #[serde(default)]
        value: String,
    },
    /// `element.removeAttribute(name)`
    RemoveAttribute { target: Selector, name: String },
    /// `element.textContent = text`
    SetText { target: Selector, text: String },
    /// `element.insertAdjacentHTML(position, html)`
    Insert {
        target: Selector,
        html: String,
        #[serde(default, skip_serializing_if = "is_default")]
        position: Position,
    },
    /// `element.remove()`
    Remove { target: Selector },
    /// `into.append(element)`
    Move { target: Selector, into: Selector },

    /// Registers an imperative tool whose description and result are both `imperative`.
    RegisterTool { name: String },
    /// Aborts the registration of an imperative tool.
    UnregisterTool { name: String },

    /// `event.preventDefault()` on the event being handled.
    PreventDefault {},
    /// `respondWith(Promise.resolve(value))` on the latest submit event. No value is `undefined`.
    Respond {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        value: Option<JsonText>,
        /// Passes the value itself, not a promise.
        #[serde(default, skip_serializing_if = "is_default")]
        bare: bool,
    },
    /// Responds with the form's data, as a list of name and value pairs.
    RespondData {},
    /// Responds with an object that refers to itself.
    RespondCircular {},
    /// Responds with a rejected promise.
    RespondRejected {},
    /// Responds with a promise that `resolve` or `reject` settles. These are numbered from 1.
    RespondLater {},
    /// Fulfils the promise of a `respond-later`.
    Resolve { response: usize, value: JsonText },
    /// Rejects the promise of a `respond-later`.
    Reject { response: usize },

    /// Adds a `tools` entry to the trace. A step only.
    ReadTools {},
    /// Adds a `values` entry: the state of every input, select and textarea.
    ReadValues {},
    /// Adds an `active` entry: the elements that match the two pseudo-classes.
    ReadActive {},
    /// Adds a `focused` entry.
    ReadFocus {},

    /// Runs several actions in one task, with no settling between them.
    Together { actions: Vec<Action> },
    /// Runs the body of an async function in the page, with `log`, `event` and `api` in scope.
    Script { source: String },
}

/// A key that submits a form or activates a control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Key {
    /// Submits from a field, or activates a button.
    Enter,
    /// Activates a button, a checkbox or a radio button.
    Space,
}

/// Where `insert` puts its markup, as in `insertAdjacentHTML`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Position {
    /// Before the element.
    BeforeBegin,
    /// Before its first child.
    AfterBegin,
    /// After its last child.
    #[default]
    BeforeEnd,
    /// After the element.
    AfterEnd,
}

impl Action {
    /// Its `do`, as a case spells it.
    pub fn name(&self) -> String {
        serde_json::json!(self)["do"].as_str().expect("`do` is the tag").into()
    }

    /// Whether this has to wait for something, which a handler or one task cannot.
    pub fn is_step_only(&self) -> bool {
        self.is_user_input() || matches!(self, Self::AgentCall { .. } | Self::ReadTools {})
    }

    /// Whether it takes a real mouse or keyboard.
    pub fn is_user_input(&self) -> bool {
        matches!(self, Self::Click { .. } | Self::Type { .. } | Self::Press { .. })
    }

    /// Whether it changes nodes or attributes.
    pub fn changes_dom(&self) -> bool {
        use Action::*;
        matches!(
            self,
            SetAttribute { .. }
                | RemoveAttribute { .. }
                | SetText { .. }
                | Insert { .. }
                | Remove { .. }
                | Move { .. }
        )
    }

    /// Whether it only reads the page, so that there is nothing to wait for after it.
    pub fn is_reading(&self) -> bool {
        matches!(self, Self::ReadTools {} | Self::ReadValues {} | Self::ReadActive {} | Self::ReadFocus {})
    }

    /// Whether it only answers a submit event, leaving the page as it is.
    pub fn is_response(&self) -> bool {
        use Action::*;
        matches!(
            self,
            PreventDefault {}
                | Respond { .. }
                | RespondData {}
                | RespondCircular {}
                | RespondRejected {}
                | RespondLater {}
        )
    }

    /// This action and all that it contains.
    pub fn flatten(&self) -> Vec<&Self> {
        let mut all = vec![self];
        if let Self::Together { actions } = self {
            all.extend(actions.iter().flat_map(Self::flatten));
        }
        all
    }
}
