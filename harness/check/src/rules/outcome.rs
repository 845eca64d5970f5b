//! Forms whose markup alone shows that a call will fail or wait for ever.

use std::cell::OnceCell;

use webmcp_conform_model::Element;

use super::ToolForm;
use super::visibility::{self, HIDING_CLASSES};
use crate::catalogue::{HIDDEN_REVIEW_FORM, PREVENTED_WITHOUT_RESPONSE};
use crate::diagnostic::Findings;
use crate::scripts::scripts_of;
use crate::unknowns::{Dialect, SPREAD};

/// What a script in another file would find a form by.
const HANDLES: [&str; 6] = ["id", "name", "ref", "bind:this", "data-controller", SPREAD];
/// Attributes through which a framework shows an element later.
const SHOWING_ATTRIBUTES: [&str; 3] = ["x-show", "v-show", "data-show-if"];

/// What a file shows of the scripts that might answer a call or show a form.
pub struct Scripts {
    respond: bool,
    reveal: bool,
    may_exist: bool,
    are_in_other_files: bool,
}

impl Scripts {
    fn around(ToolForm { element, unknowns, .. }: &ToolForm<'_, '_>) -> Self {
        let scripts = scripts_of(element.document());
        // A rendered page comes without the code of its scripts, and a call shows what they do.
        let is_unseen = unknowns.dialect == Dialect::Rendered && !scripts.is_empty();
        let speak_of = |word| is_unseen || unknowns.source.contains(word);
        Self {
            respond: speak_of("respondWith"),
            reveal: speak_of("toolactivated") || speak_of(":tool-form-active"),
            may_exist: !scripts.is_empty()
                || matches!(unknowns.dialect, Dialect::Template | Dialect::Component),
            are_in_other_files: scripts
                .iter()
                .any(|script| script.has("src") || script.text().contains("import")),
        }
    }

    /// Whether a script that is not in the file may work on this form.
    fn may_reach(&self, form: &ToolForm<'_, '_>) -> bool {
        let is_part = matches!(form.unknowns.dialect, Dialect::Template | Dialect::Component);
        self.are_in_other_files || (is_part && HANDLES.iter().any(|handle| form.element.has(handle)))
    }
}

/// `scripts` is filled in by the first of a file's forms that needs it.
pub fn check(form: &ToolForm<'_, '_>, scripts: &OnceCell<Scripts>, findings: &mut Findings<'_>) {
    let ToolForm { element, unknowns, .. } = *form;
    let scripts = || scripts.get_or_init(|| Scripts::around(form));
    if element.attribute("onsubmit").is_some_and(always_prevents)
        && !scripts().respond
        && !scripts().may_reach(form)
    {
        findings.add(
            PREVENTED_WITHOUT_RESPONSE,
            (element, "onsubmit"),
            "this prevents every submission and nothing calls `respondWith`, so the agent is told that its call failed",
            "when `event.agentInvoked` is true, call `event.preventDefault()` and then `event.respondWith(result)`",
        );
    }
    let waits = !element.has("toolautosubmit") && !unknowns.decides(element, "toolautosubmit");
    let stays_hidden = |outer: Element<'_>| {
        let is_hidden =
            visibility::is_hidden(outer) || (has_hiding_class(outer) && !scripts().may_reach(form));
        // A script may well show the panel that a form is in, but seldom a form that is itself hidden.
        is_hidden && !is_shown_later(form, outer) && (outer == element || !scripts().may_exist)
    };
    if waits && std::iter::once(element).chain(element.ancestors()).any(stays_hidden) && !scripts().reveal {
        findings.add(
            HIDDEN_REVIEW_FORM,
            element,
            "this form waits for the user to submit it, but is hidden, so a call never ends",
            "show the form on `toolactivated`, or add `toolautosubmit` if the action is read-only or easy to undo",
        );
    }
}

/// Whether a handler with no branches has a statement that prevents the default.
fn always_prevents(handler: &str) -> bool {
    let code: String = handler.split_ascii_whitespace().collect();
    let prevents = |statement| matches!(statement, "returnfalse" | "return!1" | "event.preventDefault()");
    !code.contains('{')
        && !code.contains("if(")
        && code.trim_start_matches("javascript:").split(';').any(prevents)
}

fn has_hiding_class(element: Element<'_>) -> bool {
    let classes = || element.attribute("class").unwrap_or_default().split_ascii_whitespace();
    // Such as `md:block` and `d-md-block`, which show it on some screens.
    let is_variant = |class: &str| class.contains(':') || (class.starts_with("d-") && class != "d-none");
    classes().any(|class| HIDING_CLASSES.contains(&class)) && !classes().any(is_variant)
}

fn is_shown_later(form: &ToolForm<'_, '_>, element: Element<'_>) -> bool {
    SHOWING_ATTRIBUTES.iter().any(|name| element.has(name))
        || ["hidden", "style", "class"]
            .iter()
            .any(|name| element.has(name) && form.unknowns.decides(element, name))
}
