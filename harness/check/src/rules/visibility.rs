//! Fields that an agent is offered though people do not see them.

use rustc_hash::FxHashSet;
use webmcp_conform_model::{ControlType, Element, Parameter, Shape};

use super::ToolForm;
use super::attributes::PARAMETER_DESCRIPTION;
use crate::catalogue::HONEYPOT;
use crate::diagnostic::{Findings, quoted};
use crate::unknowns::within_form;
use crate::words;

/// Field names of form services and spam filters, and class names of their wrappers.
const TRAP_NAMES: &[&str] = &["honeypot", "honey pot", "gotcha", "botcheck", "bot check", "bot field"];
const TRAP_LABELS: &[&str] =
    &["leave this", "leave blank", "leave empty", "not fill", "t fill", "are human", "re human"];
pub const HIDING_CLASSES: &[&str] = &["hidden", "d-none", "is-hidden", "sr-only", "visually-hidden"];
/// Classes that hide a field and say that it is a trap, in too few letters to be sure.
const TRAP_CLASSES: &[&str] = &["hp", "honey"];

fn has_style(element: Element<'_>, wanted: impl Fn(&str, &str) -> bool) -> bool {
    let Some(style) = element.attribute("style") else { return false };
    let style = style.to_ascii_lowercase().replace("!important", "");
    style
        .split(';')
        .filter_map(|part| part.split_once(':'))
        .any(|(name, value)| wanted(name.trim(), value.trim()))
}

/// By its own `hidden` attribute or inline style.
pub fn is_hidden(element: Element<'_>) -> bool {
    element.has("hidden")
        || has_style(element, |name, value| {
            matches!((name, value), ("display", "none") | ("visibility", "hidden"))
        })
}

fn is_off_screen(element: Element<'_>) -> bool {
    has_style(element, |name, value| {
        let digits =
            value.strip_prefix('-').map_or(0, |far| far.bytes().take_while(u8::is_ascii_digit).count());
        matches!(name, "left" | "top" | "right") && digits >= 3
    })
}

/// Reports the spam traps, and returns their names.
pub fn honeypots<'d>(form: &ToolForm<'_, 'd>, findings: &mut Findings<'_>) -> FxHashSet<&'d str> {
    let mut traps = FxHashSet::default();
    for parameter in form.parameters.included.iter().filter(|parameter| is_trap(form, parameter)) {
        traps.insert(parameter.name);
        findings.add(
            HONEYPOT,
            parameter.control,
            format!("{} looks like a spam trap, and the agent is invited to fill it", quoted(parameter.name)),
            "hiding a field does not keep it out of the schema; `readonly` does on a text field, which is still submitted",
        );
    }
    traps
}

fn is_trap<'d>(form: &ToolForm<'_, 'd>, parameter: &Parameter<'d>) -> bool {
    let control = parameter.control;
    let is_text = matches!(parameter.shape, Shape::Field(kind) if kind.is_text_field() || kind == ControlType::TextArea);
    if parameter.required || !(is_text || parameter.shape == Shape::Checkbox) {
        return false;
    }
    let names_trap = |text: &str| words::first_of(&words::split(text), TRAP_NAMES).is_some();
    let named_by_form =
        ["netlify-honeypot", "data-netlify-honeypot"].map(|name| form.element.attribute(name));
    // Wrappers further out hide whole steps and panels.
    let near = || within_form(control).take(3);
    let classes = || near().filter_map(|element| element.attribute("class"));
    if names_trap(parameter.name)
        || named_by_form.contains(&Some(parameter.name))
        || classes().any(names_trap)
    {
        return true;
    }
    // A checkbox is often hidden behind a styled label, and a described field is offered on purpose.
    if !is_text || control.has(PARAMETER_DESCRIPTION) {
        return false;
    }
    let is_concealed = near().any(|element| is_hidden(element) || element.has_keyword("aria-hidden", "true"))
        || classes()
            .flat_map(str::split_ascii_whitespace)
            .any(|class| HIDING_CLASSES.contains(&class) || TRAP_CLASSES.contains(&class));
    let label = || form.forms.label_text(control);
    if control.attribute("tabindex") == Some("-1") {
        is_concealed || control.has_keyword("autocomplete", "off") || near().any(is_off_screen)
    } else if is_concealed {
        // A hidden textarea usually backs an editor.
        let is_bare = is_hidden(control) && control.local_name() == "input";
        label().map_or(is_bare, |text| words::first_of(&words::split(&text), TRAP_LABELS).is_some())
    } else {
        near().any(is_off_screen)
    }
}
