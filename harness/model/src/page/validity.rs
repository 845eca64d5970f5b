//! HTML's constraint validation.

use html5ever::local_name;

use super::Page;
use super::choices::is_drop_down;
use crate::value::{Pattern, StepRange, is_email, is_url, to_number};
use crate::{ControlType, Element, NodeId};

impl Page {
    /// Whether all of a form's controls satisfy their constraints.
    pub fn is_form_valid(&self, form: NodeId) -> bool {
        !self.controls(form).iter().any(|(control, _)| self.is_invalid(*control))
    }

    pub(super) fn is_invalid(&self, id: NodeId) -> bool {
        let control = self.element(id);
        let Some(kind) = self.kind(id).filter(|kind| is_validated(control, *kind)) else { return false };
        let value = self.value(id);
        self.state_has(id, |state| state.has_custom_error || state.has_bad_input)
            || self.is_missing(control, kind, &value)
            || (!value.is_empty() && self.is_malformed(control, kind, &value))
    }

    fn is_missing(&self, control: Element<'_>, kind: ControlType, value: &str) -> bool {
        let id = control.id();
        match kind {
            // Looking at the group costs a pass over the form, which most forms can do without.
            ControlType::Radio if self.is_checked(id) => false,
            ControlType::Radio => {
                let group = self.radio_group(id);
                group.iter().any(|radio| self.element(*radio).has("required"))
                    && !group.iter().any(|radio| self.is_checked(*radio))
            }
            _ if !control.has("required") || !kind.can_be_required() => false,
            ControlType::Checkbox => !self.is_checked(id),
            ControlType::Select => {
                let is_placeholder =
                    |option| is_drop_down(control) && value.is_empty() && first_item(control) == Some(option);
                self.selected_options(id).next().is_none_or(is_placeholder)
            }
            _ => value.is_empty(),
        }
    }

    fn is_malformed(&self, control: Element<'_>, kind: ControlType, value: &str) -> bool {
        let is_list = kind == ControlType::Email && control.has("multiple");
        let items: Vec<_> = if is_list { value.split(',').collect() } else { vec![value] };
        match kind {
            ControlType::Number | ControlType::Range | ControlType::Temporal(_) => {
                to_number(kind, value).is_some_and(|number| !StepRange::of(control, kind).allows(number))
            }
            ControlType::Email if !items.iter().all(|item| is_email(item)) => true,
            ControlType::Url
                if !self.sure_of(is_url(value), "browsers may differ on whether this URL is valid") =>
            {
                true
            }
            ControlType::TextArea => self.has_wrong_length(control, value),
            _ => {
                kind.is_text_field()
                    && (self.has_wrong_length(control, value) || self.breaks_pattern(control, &items))
            }
        }
    }

    fn has_wrong_length(&self, control: Element<'_>, value: &str) -> bool {
        let limits = control.integer("minlength").filter(|length| i32::try_from(*length).is_ok()).unwrap_or(0)
            ..=control.integer("maxlength").unwrap_or(usize::MAX);
        self.state_has(control.id(), |state| state.is_user_edited)
            && !limits.contains(&value.encode_utf16().count())
    }

    fn breaks_pattern(&self, control: Element<'_>, items: &[&str]) -> bool {
        let Some(Ok(pattern)) = Pattern::of(control) else { return false };
        let doubt = "browsers may differ on whether this value matches its pattern";
        !items.iter().all(|item| self.sure_of(pattern.matches(item), doubt))
    }
}

/// The first option, group or separator of a select.
fn first_item(select: Element<'_>) -> Option<Element<'_>> {
    let is_item = |element: &Element<'_>| {
        matches!(
            element.html_name(),
            Some(&local_name!("option") | &local_name!("optgroup") | &local_name!("hr"))
        )
    };
    let holds_items =
        |element: Element<'_>| !element.is(local_name!("datalist")) && !element.is(local_name!("select"));
    select.descendants_entering(holds_items).find(is_item)
}

fn is_validated(control: Element<'_>, kind: ControlType) -> bool {
    use ControlType::*;
    let is_barred = matches!(kind, Hidden | Image | Reset | Button | Fieldset | Output | Object)
        || control.is_disabled()
        || (control.has("readonly") && kind != Select && !control.is(local_name!("button")))
        || control.is_in_datalist();
    !is_barred
}
