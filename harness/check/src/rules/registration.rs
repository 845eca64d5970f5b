//! Whether a form becomes a tool, and only one.

use webmcp_conform_model::{Element, Unregistered, is_valid_tool_name};

use super::ToolForm;
use crate::catalogue::*;
use crate::diagnostic::{Findings, quoted};

/// `previous` is the tool form before this one.
pub fn check(
    tool: &ToolForm<'_, '_>,
    outcome: Result<(), Unregistered>,
    previous: Option<Element<'_>>,
    findings: &mut Findings<'_>,
) {
    let ToolForm { element: form, unknowns, .. } = *tool;
    if !unknowns.decides(form, "toolname") {
        // A template may put only one of two forms in the page.
        let meets = |first| {
            let follows_branch = |previous| unknowns.has_branches(findings.source_between(previous, form));
            !unknowns.are_alternatives(first, form) && !previous.is_some_and(follows_branch)
        };
        let is_taken =
            matches!(outcome, Err(Unregistered::NameTaken(id)) if meets(form.document().element(id)));
        name(form, is_taken, findings);
    }
    let help = "say in `tooldescription` what the tool does and when to use it";
    match form.attribute("tooldescription") {
        _ if unknowns.decides(form, "tooldescription") => {}
        None => findings.add(
            MISSING_DESCRIPTION,
            form,
            "this form has no `tooldescription`, so it is not a tool",
            help,
        ),
        Some(text) if text.trim().is_empty() => {
            findings.add(
                EMPTY_DESCRIPTION,
                (form, "tooldescription"),
                "the tool's description is empty",
                help,
            );
        }
        Some(_) => {}
    }
}

fn name(form: Element<'_>, is_taken: bool, findings: &mut Findings<'_>) {
    let Some(name) = form.attribute("toolname") else {
        let help = "add a unique name, such as `toolname=\"search_flights\"`";
        return findings.add(MISSING_NAME, form, "this form has no `toolname`, so it is not a tool", help);
    };
    if !is_valid_tool_name(name) {
        let mut help = String::from("use 1 to 128 ASCII letters, digits, `_`, `-` and `.`");
        let joined = name.split_whitespace().collect::<Vec<_>>().join("_");
        if is_valid_tool_name(&joined) {
            help += &format!(", such as `{joined}`");
        }
        let shown = if name.is_empty() { "an empty string".into() } else { quoted(name) };
        let message = format!("{shown} is not a valid tool name, so this form is not a tool");
        findings.add(INVALID_NAME, (form, "toolname"), message, help);
    } else if is_taken {
        let message = format!("an earlier form is already named {}, so this one is not a tool", quoted(name));
        let help = "give each tool its own name, or keep the tool attributes on one copy of a repeated form";
        findings.add(DUPLICATE_NAME, (form, "toolname"), message, help);
    }
}

/// Reports the form, and returns true, if Angular's Signal Forms directives are on it.
pub fn signal_form(form: &ToolForm<'_, '_>, findings: &mut Findings<'_>) -> bool {
    // `[field]` is the directive's name in Angular 21.0.
    let is_bound = |element: Element<'_>| element.has("[formfield]") || element.has("[field]");
    let is_signal_form = form.element.has("[formroot]") || form.element.descendants().any(is_bound);
    if is_signal_form {
        findings.add(
            SIGNAL_FORM,
            (form.element, "toolname"),
            "tool attributes on an Angular Signal Form register it a second time, beside Angular's own tool",
            "remove them, and use `provideExperimentalWebMcpForms()` with the `experimentalWebMcpTool` option of `form()`",
        );
    }
    is_signal_form
}
