//! Tool attributes that are misspelt or on the wrong element.

use rustc_hash::FxHashSet;
use webmcp_conform_model::{ControlType, Document, Element, NodeId};

use crate::catalogue::{MISPLACED_ATTRIBUTE, UNKNOWN_ATTRIBUTE};
use crate::diagnostic::{Findings, quoted};
use crate::unknowns::Unknowns;

pub const PARAMETER_DESCRIPTION: &str = "toolparamdescription";
const OF_FORMS: [&str; 4] = ["toolname", "tooldescription", "toolautosubmit", "tooltitle"];
/// Attributes of widget libraries that only start like ours.
const UNRELATED: [&str; 3] = ["tooltip", "toolbar", "toolbox"];

/// The tool attribute that a name is, or is a slip for.
fn intended(written: &str) -> Option<&'static str> {
    if !written.starts_with(['t', 'o']) || !(6..=30).contains(&written.len()) {
        return None;
    }
    let bare = written.replace(['-', '_'], "");
    let is_meant = |known: &&str| {
        let is_abbreviation = bare.len() >= 8 && known.starts_with(&bare);
        is_abbreviation || strsim::osa_distance(known, &bare) <= if known.len() > 9 { 2 } else { 1 }
    };
    let is_near = |known: &&str| bare.len() <= known.len() + 2 && bare.contains('l');
    OF_FORMS.into_iter().chain([PARAMETER_DESCRIPTION]).filter(is_near).find(is_meant)
}

/// Whether a form has an attribute that is meant to make it a tool.
pub fn declares_tool(form: Element<'_>, unknowns: &Unknowns<'_>) -> bool {
    form.attributes().any(|(name, _)| {
        intended(unknowns.bound_attribute(name).unwrap_or(name))
            .is_some_and(|known| OF_FORMS.contains(&known))
    })
}

/// `members` are the tool forms and their controls.
pub fn check(
    document: &Document,
    members: &FxHashSet<NodeId>,
    unknowns: &Unknowns<'_>,
    findings: &mut Findings<'_>,
) {
    // A component may hand any attribute on to a form inside it.
    let is_built_in =
        |element: &Element<'_>| !element.local_name().contains('-') && !unknowns.is_component(*element);
    for element in document.elements(true).filter(is_built_in) {
        for (name, _) in element.attributes() {
            if OF_FORMS.contains(&name) || name == PARAMETER_DESCRIPTION {
                placement(element, name, findings);
            } else if let Some(bare) = name.strip_prefix("data-") {
                prefixed(element, name, bare, members, findings);
            } else if members.contains(&element.id()) {
                spelling(element, name, findings);
            }
        }
    }
}

fn spelling(element: Element<'_>, name: &str, findings: &mut Findings<'_>) {
    let help = match intended(name) {
        Some(known) => format!("write `{known}`"),
        None if name.starts_with("tool") && !UNRELATED.iter().any(|other| name.starts_with(other)) => {
            format!("a form takes `{}`; a control takes `{PARAMETER_DESCRIPTION}`", OF_FORMS.join("`, `"))
        }
        None => return,
    };
    ignored(element, name, help, findings);
}

fn ignored(element: Element<'_>, name: &str, help: String, findings: &mut Findings<'_>) {
    let message = format!("{} is not a tool attribute, so the browser ignores it", quoted(name));
    findings.add(UNKNOWN_ATTRIBUTE, (element, name), message, help);
}

/// A tool attribute behind `data-`, on an element that lacks the real one.
fn prefixed(
    element: Element<'_>,
    name: &str,
    bare: &str,
    members: &FxHashSet<NodeId>,
    findings: &mut Findings<'_>,
) {
    let is_meant = |known: &&str| match *known {
        PARAMETER_DESCRIPTION => members.contains(&element.id()),
        // A shop for tools may well have a `data-tool-name`.
        _ => element.local_name() == "form" && (bare == *known || element.has("data-tool-description")),
    };
    let known = intended(bare).filter(|known| bare.replace('-', "") == *known && !element.has(known));
    if let Some(known) = known.filter(is_meant) {
        ignored(element, name, format!("write `{known}`, without `data-`"), findings);
    }
}

fn placement(element: Element<'_>, name: &str, findings: &mut Findings<'_>) {
    let (tag, kind) = (&**element.local_name(), ControlType::of(element));
    let help = match kind {
        _ if name != PARAMETER_DESCRIPTION && tag == "form" => return,
        Some(_) if name == "tooldescription" => "describe a parameter with `toolparamdescription`",
        _ if name != PARAMETER_DESCRIPTION => "move it to the `<form>`; no other element can be a tool",
        Some(ControlType::File) => "an agent cannot attach files; remove the attribute",
        Some(ControlType::Hidden | ControlType::Fieldset) => return,
        Some(kind) if super::takes_input(kind) => return,
        Some(_) => "this element is never a parameter; remove the attribute",
        None if tag == "form" => "describe the tool with `tooldescription`",
        None => "move it to the control, or to the `<fieldset>` around a group",
    };
    let message = format!("`{name}` does nothing on this {}", quoted(&format!("<{tag}>")));
    findings.add(MISPLACED_ATTRIBUTE, (element, name), message, help);
}
