//! Forms that suit an imperative tool better.

use rustc_hash::FxHashSet;
use webmcp_conform_model::{ControlType, Element, Parameter, Shape, options};

use super::{ToolForm, visibility};
use crate::catalogue::{DEPENDENT_FIELD, VALUELESS_WIDGET, WIZARD};
use crate::diagnostic::{Findings, quoted};
use crate::unknowns::within_form;
use crate::words;

const USE_SCRIPT: &str = "register one tool for the whole task with `registerTool()`";
const CONDITIONS: [&str; 7] =
    ["x-show", "v-show", "v-if", "*ngif", "[hidden]", "data-show-if", "data-depends-on"];

pub fn check<'d>(form: &ToolForm<'_, 'd>, parameters: &[&Parameter<'d>], findings: &mut Findings<'_>) {
    if let Some((control, how)) = hidden_after_choice(parameters).or_else(|| select_after_select(form)) {
        let message = format!(
            "{} {how}, but the agent gets one schema for a whole call",
            quoted(control.control_name())
        );
        findings.add(DEPENDENT_FIELD, control, message, USE_SCRIPT);
    }
    let is_editor = |element: Element<'_>| {
        element.has("contenteditable") && !element.has_keyword("contenteditable", "false")
    };
    for widget in form.element.descendants_entering(|outer| !is_editor(outer)) {
        let is_picture = widget.has_keyword("aria-hidden", "true") || widget.has_keyword("role", "img");
        if is_editor(widget) || (widget.local_name() == "canvas" && !is_picture) {
            let what = if is_editor(widget) { "rich text" } else { "a canvas" };
            let message = format!("{what} submits no value, so the agent cannot fill it");
            findings.add(VALUELESS_WIDGET, widget, message, USE_SCRIPT);
        }
    }
}

/// The first field in a hidden part of the form that follows a visible choice.
fn hidden_after_choice<'d>(parameters: &[&Parameter<'d>]) -> Option<(Element<'d>, &'static str)> {
    let is_conditional = |outer: Element<'_>| {
        visibility::is_hidden(outer) || outer.attributes().any(|(name, _)| CONDITIONS.contains(&name))
    };
    // A control that is itself hidden usually backs a styled widget.
    let is_out_of_sight = |parameter: &Parameter<'_>| {
        parameter.shape != Shape::Field(ControlType::Hidden)
            && within_form(parameter.control).skip(1).any(is_conditional)
    };
    let is_choice = |parameter: &Parameter<'_>| !matches!(parameter.shape, Shape::Field(_));
    let mut later =
        parameters.iter().skip_while(|parameter| !is_choice(parameter) || is_out_of_sight(parameter));
    let field = later.find(|parameter| is_out_of_sight(parameter))?;
    Some((field.control, "seems to be shown only after an earlier choice"))
}

/// The first select that waits, disabled and empty, after another.
fn select_after_select<'d>(form: &ToolForm<'_, 'd>) -> Option<(Element<'d>, &'static str)> {
    let selects = form.controls().filter(|(_, kind)| *kind == ControlType::Select).map(|(select, _)| select);
    let is_waiting = |select: &Element<'_>| {
        select.has("disabled")
            && !select.control_name().is_empty()
            && !form.unknowns.decides_content(*select)
            && options(*select).all(|option| option.choice_value().is_empty())
    };
    Some((selects.skip(1).find(is_waiting)?, "seems to get its options from an earlier choice"))
}

/// Reports the first of several tools whose names carry different step numbers.
pub fn wizard<'d>(forms: impl Iterator<Item = Element<'d>>, findings: &mut Findings<'_>) {
    let step = |form: Element<'d>| {
        let name = words::split(form.attribute("toolname")?);
        let numbered = name.windows(2).find(|pair| pair[0] == "step" && pair[1].parse::<u8>().is_ok());
        let number = numbered.map(|pair| pair[1].as_str()).or(form.attribute("data-step"))?;
        Some((form, number.to_owned()))
    };
    let steps: Vec<_> = forms.filter_map(step).collect();
    let count = steps.iter().map(|(_, number)| number).collect::<FxHashSet<_>>().len();
    if count > 1 {
        let message = format!(
            "{count} tools seem to be the steps of one task, and nothing makes an agent call them in order"
        );
        findings.add(WIZARD, (steps[0].0, "toolname"), message, USE_SCRIPT);
    }
}
