//! After changes to the DOM, the tools equal those of a fresh parse.

use std::collections::{HashMap, HashSet};
use std::io;

use html5ever::serialize::{HtmlSerializer, SerializeOpts, Serializer};
use html5ever::{QualName, ns};
use webmcp_conform_core::{Action, Observation, Scenario};
use webmcp_conform_model::{Child, Document, Element, FormIndex};
use webmcp_conform_reference::Reference;

use crate::signature::behaviour;
use crate::{Fault, Invariant, Violation, differential};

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
    let (html, controls) = Reference::with_final_document(&prefix, outline).ok()?;
    // Who holds a contested name depends on who came first, which markup cannot say.
    loop {
        Reference::with_final_document(&prefix, has_distinct_names).ok().filter(|distinct| *distinct)?;
        if prefix.steps.pop().is_none() {
            break;
        }
    }
    // Nor can markup say everything that a script or the parser can build, such as a form inside a form.
    let (html_again, controls_again) = outline(&Document::parse(&html).ok()?);
    (html_again == html && controls_again == controls).then_some(html)
}

/// The markup, and the places of each form's controls, which need not be inside it.
fn outline(document: &Document) -> (String, Vec<Vec<usize>>) {
    let index = FormIndex::around(document.forms());
    let places: HashMap<_, _> = document.elements(true).map(Element::id).zip(0..).collect();
    let controls = |form| {
        index.controls(form).iter().filter_map(|(control, _)| places.get(&control.id()).copied()).collect()
    };
    (serialize(document), document.forms().map(controls).collect())
}

fn has_distinct_names(document: &Document) -> bool {
    let mut names = HashSet::new();
    document.forms().filter_map(|form| form.attribute("toolname")).all(|name| names.insert(name))
}

fn serialize(document: &Document) -> String {
    fn write(element: Element<'_>, out: &mut impl Serializer) -> io::Result<()> {
        let space = if element.html_name().is_some() { ns!(html) } else { ns!() };
        let name = QualName::new(None, space, element.local_name().clone());
        let attributes: Vec<_> = element
            .attributes()
            .map(|(name, value)| (QualName::new(None, ns!(), name.into()), value))
            .collect();
        out.start_elem(name.clone(), attributes.iter().map(|(name, value)| (name, *value)))?;
        element.children().try_for_each(|child| match child {
            Child::Element(inner) => write(inner, out),
            Child::Text(text) => out.write_text(text),
        })?;
        out.end_elem(name)
    }
    let mut out = HtmlSerializer::new(Vec::new(), SerializeOpts::default());
    document
        .elements(false)
        .take(1)
        .try_for_each(|root| write(root, &mut out))
        .expect("memory takes any write");
    String::from_utf8_lossy(&out.writer).into()
}

pub(super) fn freshness(changed: &Observation, fresh: &Observation) -> Option<Violation> {
    let first = differential::tools(&fresh.tools, &changed.tools).into_iter().next()?;
    let violation = Violation::shown_by(Fault::Breaks(Invariant::Freshness), &first);
    Some(Violation { behaviour: behaviour::of_tools(&first), ..violation })
}
