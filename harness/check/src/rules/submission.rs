//! Whether a call can end in the submission that the author meant.

use super::ToolForm;
use crate::catalogue::{AUTOSUBMIT_FALSE, DISABLED_SUBMIT_BUTTON, NO_SUBMIT_BUTTON};
use crate::diagnostic::{Findings, quoted};

const MEANT_AS_OFF: [&str; 4] = ["false", "off", "no", "0"];
/// Words of a template tag that may write the button.
const MAY_WRITE_BUTTON: &[&str] = &[
    "submit",
    "button",
    "btn",
    "include",
    "require",
    "render",
    "crispy",
    "partial",
    "component",
    "slot",
    "block",
    "yield",
    "template",
    "form_rest",
    "form_widget",
    "form_end",
];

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
    let ToolForm { element, unknowns, .. } = *form;
    let text = form.text.to_ascii_lowercase();
    let may_be_written =
        unknowns.has_placeholder(&text) && MAY_WRITE_BUTTON.iter().any(|word| text.contains(word));
    if may_be_written
        || form.has_unknown_content
        || form
            .controls()
            .any(|(control, _)| unknowns.decides(control, "type") && control.local_name() == "input")
        || unknowns.may_get_controls(element)
        || unknowns.decides(element, "toolautosubmit")
    {
        return;
    }
    match form.controls().find(|(_, kind)| kind.is_submit_button()) {
        Some((button, _)) if form.unknowns.decides(button, "disabled") => {}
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
