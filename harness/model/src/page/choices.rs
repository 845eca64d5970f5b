//! Which boxes and radio buttons are checked, and which options selected.

use html5ever::local_name;

use super::Page;
use crate::{ControlType, Element, NodeId, options};

/// Whether a select shows one option, and so always has one selected if it can.
pub(super) fn is_drop_down(select: Element<'_>) -> bool {
    !select.has("multiple") && select.integer("size").is_none_or(|size| size <= 1)
}

impl Page {
    /// A checkbox's or radio button's checkedness, or an option's selectedness.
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

    /// `select.selectedOptions`
    pub fn selected_options(&self, select: NodeId) -> impl Iterator<Item = Element<'_>> {
        options(self.element(select)).filter(|option| self.is_checked(option.id()))
    }

    pub(super) fn select_only(&mut self, select: NodeId, chosen: &[NodeId]) {
        self.keep_only(select, None);
        for &option in chosen {
            self.set_checked(option, true);
        }
    }

    pub(super) fn option_ids(&self, select: NodeId) -> Vec<NodeId> {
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
}
