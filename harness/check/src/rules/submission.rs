//! Whether a call can end in the submission that the author meant.

use super::ToolForm;
use crate::catalogue::{AUTOSUBMIT_FALSE, DISABLED_SUBMIT_BUTTON, NO_SUBMIT_BUTTON};
use crate::diagnostic::{Findings, quoted};
use crate::template;

const MEANT_AS_OFF: [&str; 4] = ["false", "off", "no", "0"];
/// Words of a template tag that may write the button.
const MAY_WRITE_BUTTON: [&str; 5] = ["submit", "button", "include", "render", "crispy"];

pub fn check(form: &ToolForm<'_, '_>, findings: &mut Findings<'_>) {
    match form.element.attribute("toolautosubmit") {
        Some(value) if MEANT_AS_OFF.iter().any(|off| value.trim().eq_ignore_ascii_case(off)) => findings.add(
            AUTOSUBMIT_FALSE,
            (form.element, "toolautosubmit"),
            format!("`toolautosubmit` is on whatever its value, even {}", quoted(value)),
            "remove the attribute to make the browser wait for the user",
        ),
        None if form.forms.submit_button(form.element).is_none() => no_usable_button(form, findings),
        _ => {}
    }
}

fn no_usable_button(form: &ToolForm<'_, '_>, findings: &mut Findings<'_>) {
    let may_be_written =
        template::has_placeholder(&form.text) && MAY_WRITE_BUTTON.iter().any(|word| form.text.contains(word));
    if may_be_written || template::decides(form.element, "toolautosubmit") {
        return;
    }
    match form.controls().find(|(_, kind)| kind.is_submit_button()) {
        Some((button, _)) if template::decides(button, "disabled") => {}
        Some((button, _)) => findings.add(
            DISABLED_SUBMIT_BUTTON,
            (button, "disabled"),
            "while the submit button is disabled, every call fails before it fills the form",
            "leave the button enabled, and validate on submission",
        ),
        None => findings.add(
            NO_SUBMIT_BUTTON,
            form.element,
            "this form waits for the user but has no submit button, so every call fails",
            "add a `<button type=\"submit\">`, or `toolautosubmit` if the action is read-only or easy to undo",
        ),
    }
}
