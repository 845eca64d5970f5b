//! Parameters whose description is missing, or is where the browser does not look.

use webmcp_conform_model::{Element, Parameter, Shape};

use super::ToolForm;
use super::attributes::PARAMETER_DESCRIPTION;
use crate::catalogue::{GROUP_DESCRIPTION, UNDESCRIBED_PARAMETER};
use crate::diagnostic::{Findings, quoted};

const UNREAD: [&str; 5] = ["aria-label", "aria-labelledby", "aria-describedby", "placeholder", "title"];

pub fn check<'d>(form: &ToolForm<'_, 'd>, parameters: &[&Parameter<'d>], findings: &mut Findings<'_>) {
    for parameter in parameters {
        // Empty labels are still joined by semicolons.
        let says_something = |text: &str| text.contains(|c: char| c != ';' && !c.is_whitespace());
        let description = parameter.description(form.forms).filter(|text| says_something(text));
        if parameter.is_group() {
            // Controls in different branches may never be a group.
            let meets_first = |other| !form.unknowns.are_alternatives(parameter.control, other);
            if !parameter.controls().skip(1).any(meets_first) {
                continue;
            }
            group(form, parameter, description.as_deref(), findings);
        } else if description.is_none() && !is_described_later(form, parameter) {
            single(parameter, findings);
        }
    }
}

fn is_described_later(form: &ToolForm<'_, '_>, parameter: &Parameter<'_>) -> bool {
    let control = parameter.control;
    let is_translated = |label: Element<'_>| {
        label
            .attributes()
            .any(|(name, _)| name.contains("i18n") || name.ends_with("-text") || name == "th:text")
    };
    let unknowns = form.unknowns;
    // A component beside it may be its label.
    let may_get_label = (control.has("id") && form.has_unknown_content)
        || unknowns.may_get_label(control)
        || unknowns.is_in_component(control)
        || unknowns.is_generated_field(control);
    // One radio button in a template's loop stands for a group.
    let is_looped = parameter.shape == Shape::RadioGroup && unknowns.decides(control, "value");
    may_get_label
        || is_looped
        || [PARAMETER_DESCRIPTION, "aria-description", "id"]
            .iter()
            .any(|name| unknowns.decides(control, name))
        || form.forms.labels(control).any(|label| is_translated(label) || unknowns.decides_content(label))
}

fn described_fieldset(parameter: &Parameter<'_>) -> bool {
    let is_described =
        |outer: Element<'_>| outer.local_name() == "fieldset" && outer.has(PARAMETER_DESCRIPTION);
    parameter.control.ancestors().any(is_described)
}

fn single(parameter: &Parameter<'_>, findings: &mut Findings<'_>) {
    let mut help = String::from("add `toolparamdescription` or a `<label>`");
    if described_fieldset(parameter) {
        help += "; a fieldset describes only a group of controls that share a name";
    } else if let Some(unread) = UNREAD.iter().find(|name| parameter.control.has(name)) {
        help += &format!("; `{unread}` does not reach the agent");
    }
    let message = format!("the parameter {} has no description", quoted(parameter.name));
    findings.add(UNDESCRIBED_PARAMETER, parameter.control, message, help);
}

fn group(
    form: &ToolForm<'_, '_>,
    parameter: &Parameter<'_>,
    description: Option<&str>,
    findings: &mut Findings<'_>,
) {
    let (name, fieldset) = (quoted(parameter.name), parameter.fieldset());
    let help = match fieldset {
        Some(_) => {
            "put `toolparamdescription` on the nearest `<fieldset>` around the whole group; a legend is not read"
        }
        None => "wrap the whole group in a `<fieldset toolparamdescription=\"…\">`",
    };
    let is_lost = |control: &Element<'_>| {
        control.non_empty(PARAMETER_DESCRIPTION).is_some_and(|own| Some(own) != description)
    };
    if let Some(member) = parameter.controls().find(is_lost) {
        let message = format!("a description on a member of the group {name} does not reach the agent");
        findings.add(GROUP_DESCRIPTION, (member, PARAMETER_DESCRIPTION), message, help);
    } else if description.is_some()
        || form.unknowns.is_in_component(parameter.control)
        || fieldset.is_some_and(|nearest| form.unknowns.decides(nearest, PARAMETER_DESCRIPTION))
    {
    } else if described_fieldset(parameter)
        && !fieldset.is_some_and(|nearest| nearest.has(PARAMETER_DESCRIPTION))
    {
        let message = format!("the fieldset with a description is not the nearest one around all of {name}");
        findings.add(GROUP_DESCRIPTION, parameter.control, message, help);
    } else {
        findings.add(
            UNDESCRIBED_PARAMETER,
            parameter.control,
            format!("the group {name} has no description"),
            help,
        );
    }
}
