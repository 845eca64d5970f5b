//! After changes to the DOM, the tools equal those of a fresh parse.

use std::collections::HashSet;

use webmcp_conform_core::{Action, Observation, Scenario};
use webmcp_conform_model::{Child, Document, Element};
use webmcp_conform_reference::Reference;

use crate::markup::{self, Tag};
use crate::violation::Claim;
use crate::{Violation, differential};

/// Elements that have no end tag.
const VOID: &[&str] = &["input", "br", "hr", "img"];

/// Markup for the DOM that a scenario ends with, if it changes the DOM and history cannot matter.
/// The model plays only the DOM's part here.
pub(crate) fn fresh_parse_of(scenario: &Scenario) -> Option<String> {
    let handled = || scenario.handlers.iter().flat_map(|handler| &handler.actions).flat_map(Action::flatten);
    let depends_on_calls = handled().any(Action::changes_dom) || scenario.html.contains("<template");
    let is_imperative = |action: &Action| matches!(action, Action::RegisterTool { .. });
    if depends_on_calls
        || !scenario.actions().any(Action::changes_dom)
        || scenario.actions().any(is_imperative)
    {
        return None;
    }
    let mut prefix = scenario.clone();
    let html = Reference::with_final_document(&prefix, serialize).ok()?;
    // Who holds a contested name depends on who came first, which markup cannot say.
    loop {
        Reference::with_final_document(&prefix, has_distinct_names).ok().filter(|distinct| *distinct)?;
        if prefix.steps.pop().is_none() {
            break;
        }
    }
    // Nor can markup say everything that a script can build, such as a form inside a form.
    (serialize(&Document::parse(&html).ok()?) == html).then_some(html)
}

fn has_distinct_names(document: &Document) -> bool {
    let mut names = HashSet::new();
    document.forms().filter_map(|form| form.attribute("toolname")).all(|name| names.insert(name))
}

fn serialize(document: &Document) -> String {
    fn write(element: Element<'_>, html: &mut String) {
        let tag = Tag::of(element);
        *html += &tag.to_string();
        // The parser drops one newline at the start of a textarea.
        *html += if tag.name == "textarea" { "\n" } else { "" };
        for child in element.children() {
            match child {
                Child::Element(inner) => write(inner, html),
                Child::Text(text) => *html += &markup::escape(text),
            }
        }
        if !VOID.contains(&tag.name.as_str()) {
            *html += &format!("</{}>", tag.name);
        }
    }
    let mut html = String::new();
    document.elements(false).take(1).for_each(|root| write(root, &mut html));
    html
}

pub(crate) fn freshness(changed: &Observation, fresh: &Observation) -> Option<Violation> {
    let (message, pointer, expected) = differential::first_difference(&fresh.tools, &changed.tools)?;
    Some(Violation::invariant("tools are not those of a fresh parse", message, Claim::At(pointer, expected)))
}
