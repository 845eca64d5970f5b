//! The names and values that a form submits.

use encoding_rs::{Encoding, UTF_8};
use html5ever::local_name;

use super::Page;
use crate::{ControlType, Element, NodeId};

const DEFAULT_COLUMNS: usize = 20;

/// One name and value of a form's data.
#[derive(Clone, Debug, PartialEq)]
pub struct FormEntry {
    /// The name, as the markup has it.
    pub name: String,
    /// The value, before its line breaks are normalized.
    pub value: String,
    /// The entry of a file input, in which nothing is ever chosen.
    pub is_file: bool,
}

impl Page {
    /// `new FormData(form, submitter)`
    pub fn form_data(&self, form: NodeId, submitter: Option<NodeId>) -> Vec<FormEntry> {
        self.entry_list(form, submitter, UTF_8)
    }

    /// The entries of a submission in this encoding.
    pub(super) fn entry_list(
        &self,
        form: NodeId,
        submitter: Option<NodeId>,
        encoding: &'static Encoding,
    ) -> Vec<FormEntry> {
        use ControlType::*;
        let mut entries = Vec::new();
        for &(id, kind) in self.controls(form).iter() {
            let control = self.element(id);
            let name = control.attribute("name").unwrap_or_default();
            let mut add = |name: &str, value: &str| {
                self.document.budget().write(name.len() + value.len());
                entries.push(FormEntry { name: name.into(), value: value.into(), is_file: kind == File });
            };
            let is_charset = kind == Hidden && name.eq_ignore_ascii_case("_charset_");
            let is_direction_disputed = control.has("dirname") && (is_charset || kind == Submit);
            match kind {
                _ if control.is_disabled() || control.is_in_datalist() => continue,
                Reset | Button | Fieldset | Output | Object => continue,
                Submit | Hidden if is_direction_disputed => {
                    self.give_up("browsers differ on whether this control submits its direction")
                }
                TextArea if self.may_wrap(control) => {
                    self.give_up("the model cannot lay out a textarea that submits its wrapped lines")
                }
                Submit | Image if Some(id) != submitter => continue,
                Checkbox | Radio if !self.is_checked(id) => continue,
                Image => ["x", "y"]
                    .iter()
                    .for_each(|axis| add(&[name, axis].join(if name.is_empty() { "" } else { "." }), "0")),
                _ if name.is_empty() => continue,
                Select => {
                    let options = self.selected_options(id).filter(|option| !option.is_disabled_option());
                    options.for_each(|option| add(name, &option.choice_value()));
                }
                Hidden if is_charset => add(name, encoding.name()),
                Submit if control.is(local_name!("input")) => {
                    add(name, control.attribute("value").unwrap_or("Submit"))
                }
                _ => add(name, &self.value(id)),
            }
            let has_direction = kind.is_text_field() || matches!(kind, TextArea | Hidden);
            if let Some(name) = control.attribute("dirname").filter(|_| has_direction) {
                add(name, self.direction(control));
            }
        }
        entries
    }

    /// Whether a textarea may submit line breaks that only its layout decides.
    fn may_wrap(&self, textarea: Element<'_>) -> bool {
        let columns = textarea.integer("cols").filter(|columns| *columns > 0).unwrap_or(DEFAULT_COLUMNS);
        // The default font gives each of these characters one column.
        let fits =
            |line: &str| line.len() < columns && line.bytes().all(|byte| (b' '..=b'~').contains(&byte));
        ["hard", "physical", "on"].iter().any(|keyword| textarea.has_keyword("wrap", keyword))
            && (textarea.has("style") || !self.value(textarea.id()).split('\n').all(fits))
    }
}
