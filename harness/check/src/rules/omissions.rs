//! Controls that a person can fill and an agent cannot.

use rustc_hash::{FxHashMap, FxHashSet};
use webmcp_conform_model::{ControlType, Element, Omission};

use super::attributes::PARAMETER_DESCRIPTION;
use super::{ToolForm, takes_input};
use crate::catalogue::*;
use crate::diagnostic::{Findings, quoted};
use crate::words;

/// Parts of the tags of custom elements whose `name` is not a field's.
const NOT_FIELDS: [&str; 10] =
    ["icon", "iconify", "button", "outlet", "avatar", "transition", "tab", "error", "label", "frame"];
/// Words in the label of a checkbox that only changes what the page shows.
const SWITCH_WORDS: &[&str] = &["show", "hide", "reveal", "toggle", "select all", "same as"];

pub fn check(form: &ToolForm<'_, '_>, findings: &mut Findings<'_>) {
    let mut clashes = FxHashMap::<_, Vec<_>>::default();
    for &(control, omission) in &form.parameters.omitted {
        let Some(kind) = ControlType::of(control) else { continue };
        match omission {
            Omission::Unnamed | Omission::Unfillable if kind == ControlType::File => file(control, findings),
            Omission::Unnamed if takes_input(kind) => unnamed(form, control, kind, findings),
            Omission::SharedName if is_always_enabled(form, control) => {
                clashes.entry(control.control_name()).or_default().push((control, kind))
            }
            _ => {}
        }
    }
    if !clashes.is_empty() && !form.unknowns.has_branches(&form.text) {
        clashes.iter().for_each(|(name, members)| shared_name(form, name, members, findings));
    }
    custom_elements(form, findings);
}

fn is_always_enabled(form: &ToolForm<'_, '_>, control: Element<'_>) -> bool {
    !form.unknowns.is_conditional(control)
        && !["disabled", "readonly"].iter().any(|name| form.unknowns.decides(control, name))
}

fn file(control: Element<'_>, findings: &mut Findings<'_>) {
    if control.has("required") {
        let message = "an agent cannot attach a file, so it cannot complete this form";
        let help = "make the file optional, or leave `toolautosubmit` off so that the user can attach it";
        findings.add(REQUIRED_FILE, control, message, help);
    }
}

fn unnamed<'d>(
    form: &ToolForm<'_, 'd>,
    control: Element<'d>,
    kind: ControlType,
    findings: &mut Findings<'_>,
) {
    let help = match control.non_empty("id") {
        Some(id) => format!("add a `name`, such as {}; an `id` is not enough", quoted(id)),
        None => "add a `name`".into(),
    };
    if form.unknowns.decides(control, "name") {
    } else if kind.can_be_required() && control.has("required") {
        let message = "this required control has no name, so the agent cannot fill it";
        findings.add(UNNAMED_REQUIRED, control, message, help);
    } else if is_meant_as_field(form, control, kind) {
        findings.add(
            UNNAMED_CONTROL,
            control,
            "this control has no name, so it is left out of the schema",
            help,
        );
    }
}

/// Whether an unnamed control is more than a "show password" box or the like.
fn is_meant_as_field<'d>(form: &ToolForm<'_, 'd>, control: Element<'d>, kind: ControlType) -> bool {
    let may_be_named = |(other, kind): (Element<'_>, ControlType)| {
        takes_input(kind) && (!other.control_name().is_empty() || form.unknowns.decides(other, "name"))
    };
    let has_no_parameter = || !form.has_unknown_content && !form.controls().any(may_be_named);
    let is_switch = |label: &str| {
        kind == ControlType::Checkbox && words::first_of(&words::split(label), SWITCH_WORDS).is_some()
    };
    control.has(PARAMETER_DESCRIPTION)
        || form.forms.label_text(control).is_some_and(|label| !is_switch(&label))
        || (form.parameters.included.is_empty() && has_no_parameter())
}

fn shared_name(
    form: &ToolForm<'_, '_>,
    name: &str,
    members: &[(Element<'_>, ControlType)],
    findings: &mut Findings<'_>,
) {
    // Hidden inputs and buttons often share a name, and are no loss.
    let Some(&(lost, kind)) = members.iter().find(|(_, kind)| takes_input(*kind)) else { return };
    let is_choice_group = matches!(kind, ControlType::Radio | ControlType::Checkbox)
        && members.iter().all(|member| member.1 == kind);
    if form.unknowns.has_placeholder(name) || members.len() < 2 || is_choice_group {
        return;
    }
    let name = quoted(name);
    let has_only_hidden_partners = members.iter().any(|member| member.1 == ControlType::Hidden)
        && members.iter().all(|member| member.1 == ControlType::Hidden || member.1 == kind);
    let without_hidden =
        "remove the hidden input, and let the server supply the default when the field is absent";
    if has_only_hidden_partners && kind == ControlType::Checkbox {
        let message =
            format!("a hidden input is also named {name}, so this checkbox is left out of the schema");
        findings.add(HIDDEN_CHECKBOX_PAIR, lost, message, without_hidden);
    } else {
        let message =
            format!("{} controls are named {name}, so all are left out of the schema", members.len());
        let rename = "give each its own name; only radio buttons, or checkboxes, can share one";
        findings.add(
            SHARED_NAME,
            lost,
            message,
            if has_only_hidden_partners { without_hidden } else { rename },
        );
    }
}

fn custom_elements(form: &ToolForm<'_, '_>, findings: &mut Findings<'_>) {
    let parameters = std::cell::LazyCell::new(|| {
        form.parameters.included.iter().map(|parameter| parameter.name).collect::<FxHashSet<_>>()
    });
    let is_field = |element: Element<'_>| {
        element
            .html_name()
            .is_some_and(|tag| tag.contains('-') && !tag.split('-').any(|part| NOT_FIELDS.contains(&part)))
            && !form.unknowns.is_component(element)
            && !element.control_name().is_empty()
            && !element.has("disabled")
    };
    let may_hold_fields =
        |outer: Element<'_>| !is_field(outer) && !matches!(&**outer.local_name(), "button" | "a");
    for element in form.element.descendants_entering(may_hold_fields).filter(|element| is_field(*element)) {
        let wraps_control = element.descendants().filter_map(ControlType::of).any(takes_input);
        if !wraps_control && !parameters.contains(element.control_name()) {
            findings.add(
                CUSTOM_ELEMENT,
                element,
                format!("{} is a custom element, so it is left out of the schema", quoted(element.control_name())),
                "keep its value in a built-in control of the form, or register the tool with `registerTool()`",
            );
        }
    }
}
