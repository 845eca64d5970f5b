//! What a control remembers apart from its markup, from its first state to a reset.

use super::Page;
use crate::{ControlType, NodeId};

#[derive(Default)]
pub(super) struct State {
    /// Sanitized. `None` while it is what the markup gives.
    pub value: Option<String>,
    /// Whether somebody has set the value, so that the `value` attribute no longer does.
    pub is_value_dirty: bool,
    /// The type that gave it its value, if it has had another since.
    pub first_kind: Option<ControlType>,
    /// A checkbox's or radio button's checkedness, or an option's selectedness.
    pub is_on: bool,
    /// Whether `is_on` no longer follows the markup.
    pub is_on_dirty: bool,
    pub has_custom_error: bool,
    /// The user made the latest change, which is when length limits apply.
    pub is_user_edited: bool,
    /// What the user typed is no value of the control's type.
    pub has_bad_input: bool,
    /// The value before the user's edits, until `change` has told of them.
    pub before_edits: Option<String>,
}

impl Page {
    pub(super) fn state(&mut self, element: NodeId) -> &mut State {
        self.states.entry(element).or_default()
    }

    pub(super) fn state_has(&self, element: NodeId, test: impl FnOnce(&State) -> bool) -> bool {
        self.states.get(&element).is_some_and(test)
    }

    /// `control.setCustomValidity(message)`
    pub fn set_custom_validity(&mut self, control: NodeId, message: &str) {
        self.state(control).has_custom_error = !message.is_empty();
    }

    /// Gives new elements their first state, in the order in which they were parsed.
    pub(super) fn adopt(&mut self, mut elements: Vec<NodeId>) {
        elements.sort_unstable();
        for &element in &elements {
            if self.kind(element) == Some(ControlType::Range) {
                // The parser sets one attribute after another, and each may round the value again.
                let names: Vec<_> =
                    self.element(element).attributes().map(|(name, _)| name.to_owned()).collect();
                for name in names.iter().filter(|name| *name != "type") {
                    self.carry_value(element, name, self.own_value(element));
                }
            }
        }
        self.take_defaults(elements);
    }

    fn take_defaults(&mut self, elements: Vec<NodeId>) {
        for &element in &elements {
            self.follow_markup(element);
        }
        for element in elements {
            if self.kind(element) == Some(ControlType::Select) {
                self.mend_selection(element);
            }
        }
    }

    /// Returns a control to what its markup says. A custom error stays, and so does an unannounced edit.
    pub(super) fn reset_control(&mut self, control: NodeId) {
        let parts = [vec![control], self.option_ids(control)].concat();
        for &part in &parts {
            let state = self.state(part);
            let (has_custom_error, before_edits) = (state.has_custom_error, state.before_edits.take());
            *state = State { has_custom_error, before_edits, ..State::default() };
        }
        self.take_defaults(parts);
    }
}
