//! What controls hold: values, checkedness and selections.

use html5ever::local_name;

use super::{Exception, Page};
use crate::value::sanitize;
use crate::{ControlType, Element, NodeId, options};

#[derive(Default)]
pub(super) struct State {
    /// Set once the value no longer follows the markup.
    value: Option<String>,
    /// A checkbox's or radio button's checkedness, or an option's selectedness.
    is_on: bool,
    /// Whether `is_on` no longer follows the markup.
    is_on_dirty: bool,
    pub has_custom_error: bool,
    /// The user made the latest change, which is when length limits apply.
    pub is_user_edited: bool,
    /// What the user typed is no value of the control's type.
    pub has_bad_input: bool,
    /// The value before the user's edits, until `change` has told of them.
    pub before_edits: Option<String>,
}

/// Whether the control keeps a value of its own, apart from its `value` attribute.
fn holds_value(kind: ControlType) -> bool {
    kind.is_typed_into() || matches!(kind, ControlType::Range | ControlType::Color)
}

/// Whether a select shows one option, and so always has one selected if it can.
pub(super) fn is_drop_down(select: Element<'_>) -> bool {
    !select.has("multiple") && select.integer("size").is_none_or(|size| size <= 1)
}

impl Page {
    pub(super) fn state(&mut self, element: NodeId) -> &mut State {
        self.states.entry(element).or_default()
    }

    pub(super) fn state_has(&self, element: NodeId, test: impl FnOnce(&State) -> bool) -> bool {
        self.states.get(&element).is_some_and(test)
    }

    /// `control.value`
    pub fn value(&self, id: NodeId) -> String {
        let control = self.element(id);
        let own = self.states.get(&id).and_then(|state| state.value.as_deref());
        let attribute = control.attribute("value").unwrap_or_default();
        match self.kind(id) {
            Some(ControlType::TextArea) => {
                sanitize(control, ControlType::TextArea, own.unwrap_or(&control.text()))
            }
            Some(kind) if holds_value(kind) => sanitize(control, kind, own.unwrap_or(attribute)),
            Some(ControlType::Checkbox | ControlType::Radio) => control.choice_value().into(),
            Some(ControlType::Select) => {
                self.selected_options(id).next().map(Element::choice_value).unwrap_or_default().into()
            }
            Some(ControlType::File) => String::new(),
            _ => attribute.into(),
        }
    }

    /// Whether neither markup nor anybody else has given it a value.
    pub(super) fn is_untouched(&self, control: NodeId) -> bool {
        let has_default =
            self.element(control).has("value") && self.kind(control) != Some(ControlType::TextArea);
        !has_default && !self.state_has(control, |state| state.value.is_some())
    }

    /// `control.value = text`
    pub fn set_value(&mut self, control: NodeId, text: &str) -> Result<(), Exception> {
        match self.kind(control) {
            Some(ControlType::File) if !text.is_empty() => return Err(Exception::InvalidStateError),
            Some(ControlType::Select) => {
                let option = options(self.element(control)).find(|option| option.choice_value() == text);
                self.select_only(control, option.map(Element::id).as_slice());
            }
            _ => self.write_value(control, text),
        }
        Ok(())
    }

    pub(super) fn write_value(&mut self, control: NodeId, text: &str) {
        match self.kind(control) {
            Some(kind) if holds_value(kind) => {
                let value = Some(sanitize(self.element(control), kind, text));
                let state = self.state(control);
                (state.value, state.before_edits) = (value, None);
                (state.is_user_edited, state.has_bad_input) = (false, false);
            }
            _ => self.set_attribute(control, "value", Some(text)),
        }
    }

    /// The value of a control that keeps one apart from its markup.
    pub(super) fn own_value(&self, control: NodeId) -> Option<String> {
        self.kind(control).is_some_and(holds_value).then(|| self.value(control))
    }

    /// Carries a value over a change of `type`, as HTML does.
    pub(super) fn retype(&mut self, control: NodeId, old_value: Option<String>) {
        if self.state(control).value.take().is_none() && !self.kind(control).is_some_and(holds_value) {
            return;
        }
        let is_lost = |old: &String| !old.is_empty() && *old != self.value(control);
        if let Some(old) = old_value.filter(is_lost).filter(|_| self.kind(control) != Some(ControlType::File))
        {
            self.write_value(control, &old);
        }
    }

    /// `control.setCustomValidity(message)`
    pub fn set_custom_validity(&mut self, control: NodeId, message: &str) {
        self.state(control).has_custom_error = !message.is_empty();
    }

    pub fn is_checked(&self, control: NodeId) -> bool {
        self.state_has(control, |state| state.is_on)
    }

    pub(super) fn set_checked(&mut self, control: NodeId, checked: bool) {
        let state = self.state(control);
        (state.is_on, state.is_on_dirty) = (checked, true);
        self.uncheck_rivals(control);
    }

    /// Makes a checked radio button the only one in its group.
    pub(super) fn uncheck_rivals(&mut self, control: NodeId) {
        if self.is_checked(control) {
            for rival in self.radio_group(control).into_iter().filter(|rival| *rival != control) {
                self.state(rival).is_on = false;
            }
        }
    }

    /// The radio buttons that have this one's name and form. Empty unless it is one with a name.
    pub(super) fn radio_group(&self, control: NodeId) -> Vec<NodeId> {
        let group_of = |id: NodeId| {
            let name =
                self.element(id).non_empty("name").filter(|_| self.kind(id) == Some(ControlType::Radio))?;
            Some((name, self.owner(id)))
        };
        let Some(group) = group_of(control) else { return Vec::new() };
        let candidates: Vec<_> = match group.1 {
            Some(form) => self.controls(form).iter().map(|(id, _)| *id).collect(),
            None => self.document.elements_below(self.element(control).root()).map(Element::id).collect(),
        };
        candidates.into_iter().filter(|id| group_of(*id) == Some(group)).collect()
    }

    pub fn selected_options(&self, select: NodeId) -> impl Iterator<Item = Element<'_>> {
        options(self.element(select)).filter(|option| self.is_checked(option.id()))
    }

    pub(super) fn select_only(&mut self, select: NodeId, chosen: &[NodeId]) {
        self.keep_only(select, None);
        for &option in chosen {
            self.set_checked(option, true);
        }
    }

    fn option_ids(&self, select: NodeId) -> Vec<NodeId> {
        options(self.element(select)).map(Element::id).collect()
    }

    /// HTML's selectedness setting algorithm.
    pub(super) fn mend_selection(&mut self, select: NodeId) {
        let element = self.element(select);
        if element.has("multiple") {
            return;
        }
        let first_enabled =
            || options(element).find(|option| !option.is_disabled_option()).filter(|_| is_drop_down(element));
        let chosen = self.selected_options(select).last().or_else(first_enabled).map(Element::id);
        self.keep_only(select, chosen);
    }

    pub(super) fn keep_only(&mut self, select: NodeId, chosen: Option<NodeId>) {
        for option in self.option_ids(select) {
            self.state(option).is_on = Some(option) == chosen;
        }
    }

    /// Lets `checked` or `selected` decide, unless somebody has chosen otherwise.
    pub(super) fn follow_markup(&mut self, id: NodeId) {
        let element = self.element(id);
        let is_on = element.has(if element.is(local_name!("option")) { "selected" } else { "checked" });
        if is_on != self.is_checked(id) && !self.state(id).is_on_dirty {
            self.state(id).is_on = is_on;
            self.uncheck_rivals(id);
        }
    }

    /// Gives new elements their first state, in the order in which they were parsed.
    pub(super) fn adopt(&mut self, mut elements: Vec<NodeId>) {
        elements.sort_unstable();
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
        self.adopt(parts);
    }
}
