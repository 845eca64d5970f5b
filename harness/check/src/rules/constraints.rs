//! Options and limits that do not work.

use rustc_hash::FxHashSet;
use webmcp_conform_model::value::{Pattern, StepRange, Temporal};
use webmcp_conform_model::{ControlType, Element, Parameter, Shape};

use super::ToolForm;
use crate::catalogue::{DUPLICATE_VALUE, INVALID_PATTERN, NO_OPTIONS, UNSATISFIABLE};
use crate::diagnostic::{Findings, quoted};

pub fn check(form: &ToolForm<'_, '_>, findings: &mut Findings<'_>) {
    let has_branches = std::cell::LazyCell::new(|| form.unknowns.has_branches(&form.text));
    for parameter in &form.parameters.included {
        match parameter.shape {
            Shape::Field(kind) if kind.is_text_field() => pattern(form, parameter.control, findings),
            // A time's range may span midnight, and a slider's is corrected.
            Shape::Field(ControlType::Temporal(Temporal::Time)) => {}
            Shape::Field(kind @ (ControlType::Number | ControlType::Temporal(_))) => {
                range(parameter, kind, findings)
            }
            Shape::Select | Shape::SelectMultiple if !form.unknowns.decides_content(parameter.control) => {
                options(form, parameter, findings);
            }
            Shape::RadioGroup | Shape::CheckboxGroup if !*has_branches => {
                values(form, parameter, findings);
            }
            _ => {}
        }
    }
}

fn pattern(form: &ToolForm<'_, '_>, control: Element<'_>, findings: &mut Findings<'_>) {
    let Some(source) = control.attribute("pattern").filter(|_| !form.unknowns.decides(control, "pattern"))
    else {
        return;
    };
    let Some(Err(error)) = Pattern::of(control) else { return };
    let cause = quoted(error.trim_start_matches("Invalid regular expression: "));
    let mut help = String::from("write a JavaScript regular expression that compiles with the `v` flag");
    if source.contains('[') {
        help += "; inside `[…]`, put a backslash before a literal `-`, `/`, `|` or bracket";
    }
    let message =
        format!("this pattern does not compile, so neither the schema nor the form uses it: {cause}");
    findings.add(INVALID_PATTERN, (control, "pattern"), message, help);
}

fn range(parameter: &Parameter<'_>, kind: ControlType, findings: &mut Findings<'_>) {
    let range = StepRange::of(parameter.control, kind);
    if range.minimum.zip(range.maximum).is_some_and(|(minimum, maximum)| minimum > maximum) {
        let message =
            format!("no value of {} is valid, because `min` is above `max`", quoted(parameter.name));
        findings.add(UNSATISFIABLE, parameter.control, message, "swap or correct the limits");
    }
}

fn options(form: &ToolForm<'_, '_>, parameter: &Parameter<'_>, findings: &mut Findings<'_>) {
    let name = quoted(parameter.name);
    let message = match parameter.choices()[..] {
        [] => format!("{name} has no options in the markup, and without any Chromium's schema is invalid"),
        [only]
            if parameter.required
                && only.choice_value().is_empty()
                && !form.unknowns.decides(only, "value") =>
        {
            format!("{name} is required but has only a placeholder, so no value is valid")
        }
        _ => return,
    };
    let help = "put the options in the markup; Chromium 156 does not update the schema when a script adds them later";
    findings.add(NO_OPTIONS, parameter.control, message, help);
}

fn values(form: &ToolForm<'_, '_>, parameter: &Parameter<'_>, findings: &mut Findings<'_>) {
    let mut seen = FxHashSet::default();
    let mut fixed = parameter.controls().filter(|control| {
        !form.unknowns.decides(*control, "value") && !form.unknowns.is_conditional(*control)
    });
    if let Some(repeat) = fixed.find(|control| !seen.insert(control.choice_value())) {
        let (name, value) = (quoted(parameter.name), quoted(&repeat.choice_value()));
        let message =
            format!("two choices of {name} have the value {value}, so the agent cannot tell them apart");
        findings.add(DUPLICATE_VALUE, (repeat, "value"), message, "give each choice its own `value`");
    }
}
