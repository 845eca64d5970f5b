//! Focus, clicks and keys.

use html5ever::local_name;

use super::{Event, EventType, Page};
use crate::{ControlType, Element, FormIndex, NodeId};

impl Page {
    /// `document.activeElement`, or `None` for the body.
    pub fn focused(&self) -> Option<NodeId> {
        self.focused
    }

    pub(super) fn is_focusable(&self, id: NodeId) -> bool {
        let element = self.element(id);
        let is_interactive =
            element.is_labelable() && self.kind(id).is_some_and(|kind| kind != ControlType::Output);
        is_interactive && !element.is_disabled() && !self.is_inert(id) && self.is_rendered(id)
    }

    fn is_inert(&self, id: NodeId) -> bool {
        self.outward(id).any(|outer| outer.has("inert"))
    }

    /// Whether it has a box, as far as markup shows without style sheets.
    pub fn is_rendered(&self, id: NodeId) -> bool {
        let hides = |element: Element<'_>| {
            let is_shut = !element.has("open")
                && (element.is(local_name!("dialog")) || element.is(local_name!("details")));
            let style = element.attribute("style").unwrap_or_default().replace(' ', "");
            is_shut
                || element.has("hidden")
                || element.is(local_name!("datalist"))
                || (element.is(local_name!("option")) && element.id() != id)
                || style.contains("display:none")
        };
        self.element(id).is_connected()
            && self.kind(id) != Some(ControlType::Hidden)
            && !self.outward(id).any(hides)
    }

    /// The element, then its ancestors and their shadow hosts.
    pub(super) fn outward(&self, id: NodeId) -> impl Iterator<Item = Element<'_>> {
        self.document.path_to_root(id).filter_map(|id| self.document.as_element(id))
    }

    /// `element.focus()`
    pub fn focus(&mut self, element: NodeId) {
        if self.is_focusable(element) && self.focused != Some(element) {
            self.blur();
            self.focused = Some(element);
            self.fire(EventType::Focus, element);
        }
    }

    /// Takes the focus out of a node that is about to be removed.
    pub(super) fn blur_within(&mut self, node: NodeId) {
        if self.focused.is_some_and(|field| self.document.path_to_root(field).any(|outer| outer == node)) {
            self.blur();
        }
    }

    fn blur(&mut self) {
        if let Some(field) = self.focused.take() {
            self.commit_edits(field);
        }
    }

    fn commit_edits(&mut self, field: NodeId) {
        if self.state(field).before_edits.take().is_some_and(|before| before != self.value(field)) {
            self.fire(EventType::Change, field);
        }
    }

    /// A real click.
    pub fn click(&mut self, target: NodeId) {
        if self.is_inert(target) {
            return self.blur();
        }
        let changes = self.changes;
        if self.is_focusable(target) {
            self.focus(target)
        } else {
            self.blur()
        }
        if self.changes != changes {
            return self
                .give_up("a listener changed the page, so the model cannot tell where the click ends");
        }
        self.activate(target, true);
    }

    /// `element.click()`
    pub fn script_click(&mut self, target: NodeId) {
        self.activate(target, false);
    }

    fn activate(&mut self, target: NodeId, is_trusted: bool) {
        let kind = self.kind(target);
        if kind.is_some() && self.element(target).is_disabled() {
            return;
        }
        self.unless_busy(target, EventType::Click, |page| {
            let click = Event { is_trusted, ..Event::new(EventType::Click, Some(target)) };
            if matches!(kind, Some(ControlType::Checkbox | ControlType::Radio)) {
                return page.toggle(target, click);
            }
            if !page.allows(click) || page.element(target).is_disabled() {
                return;
            }
            match (page.kind(target), page.owner(target)) {
                (Some(ControlType::Submit | ControlType::Image), Some(form)) => {
                    page.request_submission(form, Some(target))
                }
                (Some(ControlType::Reset), Some(form)) => page.reset(form),
                (None, _) if page.element(target).is(local_name!("label")) => {
                    page.activate_label(target, is_trusted)
                }
                (None, _) => page.give_up("the model follows clicks only on controls and labels"),
                _ => {}
            }
        });
    }

    fn activate_label(&mut self, label: NodeId, is_trusted: bool) {
        let label = self.element(label);
        if let Some(control) = FormIndex::around([label]).labelled_by(label) {
            self.focus(control);
            self.activate(control, is_trusted);
        }
    }

    /// The box changes before `click` fires, and changes back if that is cancelled.
    fn toggle(&mut self, control: NodeId, click: Event) {
        let was_checked = self.is_checked(control);
        let rival = self.radio_group(control).into_iter().find(|radio| self.is_checked(*radio));
        self.set_checked(control, !was_checked || self.kind(control) == Some(ControlType::Radio));
        if !self.allows(click) {
            self.set_checked(rival.unwrap_or(control), rival.is_some() || was_checked);
        } else if self.is_checked(control) != was_checked {
            self.fire(EventType::Input, control);
            self.fire(EventType::Change, control);
        }
    }

    /// The user selects a field's content and types over it.
    pub fn type_text(&mut self, field: NodeId, text: &str) {
        self.focus(field);
        let element = self.element(field);
        let takes_text = |kind: ControlType| {
            kind.is_text_field() || matches!(kind, ControlType::TextArea | ControlType::Number)
        };
        if self.focused != Some(field) || !self.kind(field).is_some_and(takes_text) {
            return self.give_up("the model follows typing only into a text field that can take the focus");
        }
        let is_editable = !element.has("readonly");
        let limit = element.integer("maxlength").filter(|_| self.kind(field) != Some(ControlType::Number));
        let (limit, mut typed) = (limit.unwrap_or(usize::MAX), String::new());
        for character in text.chars() {
            let is_wanted = self.fire(EventType::KeyDown, field)
                && is_editable
                && self.fire(EventType::BeforeInput, field);
            let fits = typed.encode_utf16().count() + character.len_utf16() <= limit;
            // A key that does not fit still removes what was selected.
            if is_wanted && (fits || self.value(field) != typed) {
                typed.extend(fits.then_some(character));
                self.edit(field, &typed);
                // A listener has replaced the value, and the next key adds to that.
                if !self.state(field).is_user_edited {
                    typed = self.value(field);
                }
            }
        }
    }

    /// A key of the user's gives a field this value.
    fn edit(&mut self, field: NodeId, value: &str) {
        let before = self.state(field).before_edits.take().unwrap_or_else(|| self.value(field));
        self.write_value(field, value);
        let is_lost = self.kind(field) == Some(ControlType::Number) && self.value(field).is_empty();
        let before_edits = Some(before).filter(|before| *before != self.value(field));
        let state = self.state(field);
        (state.is_user_edited, state.has_bad_input, state.before_edits) = (true, is_lost, before_edits);
        self.dispatch(Event { is_typed: true, ..Event::new(EventType::Input, Some(field)) });
    }

    fn add_line(&mut self, textarea: NodeId) {
        let (element, value) = (self.element(textarea), self.value(textarea));
        // Only a change of the value is sure to have left the caret at its end.
        if (!value.is_empty() && value == element.text()) || element.has("maxlength") {
            return self.give_up("the model cannot tell where this textarea takes a new line");
        }
        if !element.has("readonly") && self.fire(EventType::BeforeInput, textarea) {
            self.edit(textarea, &format!("{}\n", self.value(textarea)));
        }
    }

    /// The user presses Enter, or else Space, while this element has the focus.
    pub fn press(&mut self, target: NodeId, is_enter: bool) {
        use ControlType::*;
        self.focus(target);
        let kind = self.kind(target).filter(|_| self.focused == Some(target));
        if !self.fire(EventType::KeyDown, target) {
            return;
        }
        match kind {
            Some(Submit | Image | Reset | Button) => self.activate(target, true),
            Some(Checkbox | Radio) if !is_enter => self.activate(target, true),
            Some(Text | Url | Email | Number | Checkbox | Radio) if is_enter => {
                self.commit_edits(target);
                self.submit_implicitly(target);
            }
            Some(TextArea) if is_enter => self.add_line(target),
            _ => self.give_up("the model does not follow this key on this element"),
        }
    }

    fn submit_implicitly(&mut self, field: NodeId) {
        let Some(form) = self.owner(field) else { return };
        let controls = self.controls(form);
        let blocks = |kind: ControlType| kind.is_text_field() || kind == ControlType::Number;
        match controls.iter().find(|(_, kind)| kind.is_submit_button()) {
            Some((button, _)) => self.activate(*button, true),
            None if controls.iter().filter(|(_, kind)| blocks(*kind)).count() == 1 => {
                self.request_submission(form, None)
            }
            None => {}
        }
    }
}
