//! The text that controls hold.

use super::{Exception, Page};
use crate::value::sanitize;
use crate::{ControlType, Element, NodeId, options};

/// Whether the control keeps a value of its own, apart from its `value` attribute.
fn holds_value(kind: ControlType) -> bool {
    kind.is_typed_into() || matches!(kind, ControlType::Range | ControlType::Color)
}

impl Page {
    /// `control.value`
    pub fn value(&self, id: NodeId) -> String {
        let control = self.element(id);
        let own = self.states.get(&id).and_then(|state| state.value.as_deref());
        let attribute = control.attribute("value").unwrap_or_default();
        match self.kind(id) {
            _ if let Some(own) = own.filter(|own| self.document.budget().read_text(own.len())) => own.into(),
            Some(ControlType::TextArea) => self.sanitized(control, ControlType::TextArea, &control.text()),
            Some(ControlType::Email)
                if attribute.split_once('@').is_some_and(|(_, domain)| !domain.is_ascii()) =>
            {
                self.sure_of(None, "browsers differ on whether a default address is turned into Punycode")
            }
            Some(kind) if holds_value(kind) => self.sanitized(control, kind, attribute),
            Some(ControlType::Checkbox | ControlType::Radio) => control.choice_value().into(),
            Some(ControlType::Select) => {
                let value = self.selected_options(id).next().map(Element::choice_value).unwrap_or_default();
                // The options of nested selects share their text.
                self.document.budget().write(value.len());
                value.into()
            }
            Some(ControlType::File) => String::new(),
            _ => attribute.into(),
        }
    }

    fn sanitized(&self, control: Element<'_>, kind: ControlType, text: &str) -> String {
        self.sure_of(
            sanitize(control, kind, text),
            "the model cannot tell what a browser makes of this colour",
        )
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
                let value = Some(self.sanitized(self.element(control), kind, text));
                let state = self.state(control);
                (state.value, state.is_value_dirty) = (value, true);
                (state.is_user_edited, state.has_bad_input) = (false, false);
            }
            _ => self.set_attribute(control, "value", Some(text)),
        }
    }

    /// The type and value of a control that keeps one apart from its markup.
    pub(super) fn own_value(&self, control: NodeId) -> Option<(ControlType, String)> {
        self.kind(control).filter(|kind| holds_value(*kind)).map(|kind| (kind, self.value(control)))
    }

    /// What a change to an input's attribute does to the value that it had before.
    pub(super) fn carry_value(
        &mut self,
        control: NodeId,
        attribute: &str,
        old: Option<(ControlType, String)>,
    ) {
        let Some((kind, (old_kind, old))) = self.kind(control).zip(old) else { return };
        match (attribute, kind) {
            (_, ControlType::TextArea) => {}
            ("value", _) if !self.state(control).is_value_dirty => self.state(control).value = None,
            ("type", _) if !holds_value(kind) => {
                let state = self.state(control);
                (state.value, state.first_kind, state.has_bad_input) = (None, None, false);
                if std::mem::take(&mut state.is_value_dirty) && !old.is_empty() && kind != ControlType::File {
                    self.write_value(control, &old);
                }
            }
            ("type", _) | ("min" | "max" | "step", ControlType::Range) | ("multiple", ControlType::Email) => {
                self.state(control).first_kind.get_or_insert(old_kind);
                let value = self.sanitized(self.element(control), kind, &old);
                if value != self.value(control) {
                    self.state(control).value = Some(value);
                }
            }
            _ => {}
        }
    }
}
