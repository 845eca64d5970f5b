//! The clues in a scenario: its markup, and what is done to it.

use rustc_hash::FxHashSet;
use serde_json::Value;
use webmcp_conform_core::{Action, Scenario};
use webmcp_conform_model::{Child, ControlType, Document, Element};
use webmcp_conform_reference::selects;

use crate::clue::{Awkward, Clue};

/// A larger page says little about a cause, and would only cost time.
const MAX_ELEMENTS: usize = 500;

const NEVER_FLAGS: &[&str] = &["name", "value", "toolname", "tooldescription", "toolparamdescription"];

pub(crate) fn clues(scenario: &Scenario) -> Vec<Clue> {
    let inserted = scenario.actions().filter_map(|action| match action {
        Action::Insert { html, .. } => Some(html),
        _ => None,
    });
    let documents: Vec<_> =
        std::iter::once(&scenario.html).chain(inserted).flat_map(|html| Document::parse(html)).collect();
    let elements: Vec<_> =
        documents.iter().flat_map(|document| document.elements(true)).take(MAX_ELEMENTS).collect();
    let mut clues = Vec::new();
    add_markup(&mut clues, &elements);
    scenario.actions().for_each(|action| add_action(&mut clues, action, &elements));
    clues.extend(scenario.handlers.iter().map(|handler| Clue::Handles(handler.on)));
    clues
}

/// An element's tag, with the attribute that makes it another kind of control.
pub(crate) fn kind_of(element: Element<'_>) -> String {
    match (&**element.local_name(), element.attribute("type")) {
        ("input", Some(kind)) if !kind.eq_ignore_ascii_case("text") => {
            format!("input type={}", kind.to_ascii_lowercase())
        }
        ("select", _) if element.has("multiple") => "select multiple".into(),
        (tag, _) => tag.into(),
    }
}

/// Whether it has a part in the parameter of this name.
pub(crate) fn is_named(element: Element<'_>, parameter: &str) -> bool {
    element.attribute("name").is_some_and(|own| own.trim() == parameter)
}

fn tag_of(element: Element<'_>) -> String {
    element.local_name().to_string()
}

fn add_markup(clues: &mut Vec<Clue>, elements: &[Element<'_>]) {
    let mut seen = FxHashSet::default();
    for &element in elements {
        let (tag, kind) = (tag_of(element), kind_of(element));
        for (name, value) in element.attributes() {
            clues.extend([Clue::Attribute(name.into()), Clue::AttributeOn(kind.clone(), name.into())]);
            // Most attributes with no value are flags, and nothing is awkward about those.
            let is_flag = value.is_empty() && !NEVER_FLAGS.contains(&name);
            let awkward = Awkward::all_in(value).filter(|_| !is_flag);
            clues.extend(awkward.map(|awkward| Clue::AwkwardAttribute(name.into(), awkward)));
            if ["name", "toolname", "id"].contains(&name) && !seen.insert((name, value.trim())) {
                clues.push(Clue::Repeated(name.into()));
            }
        }
        for child in element.children() {
            match child {
                Child::Element(inner) => clues.push(Clue::Nested(tag_of(inner), tag.clone())),
                Child::Text(source) if tag == "script" => add_script(clues, source),
                Child::Text(text) => {
                    clues
                        .extend(Awkward::all_in(text).map(|awkward| Clue::AwkwardText(tag.clone(), awkward)));
                }
            }
        }
        if element.parent().is_none() && tag != "html" {
            clues.push(Clue::ShadowRoot);
        }
        if ControlType::of(element).is_some() && element.ancestors().all(|outer| tag_of(outer) != "form") {
            clues.push(Clue::ControlOutsideForm);
        }
        clues.extend([Clue::Element(tag), Clue::Element(kind)]);
    }
}

fn add_script(clues: &mut Vec<Clue>, source: &str) {
    let before_calls = source.split_inclusive('(').filter_map(|part| part.strip_suffix('('));
    for name in before_calls.filter_map(|part| part.rsplit(|c: char| !c.is_ascii_alphanumeric()).next()) {
        clues.extend((name == "attachShadow").then_some(Clue::ShadowRoot));
        clues.extend((!name.is_empty()).then(|| Clue::ScriptCalls(name.into())));
    }
}

fn add_action(clues: &mut Vec<Clue>, action: &Action, elements: &[Element<'_>]) {
    clues.push(Clue::Action(action.name()));
    clues.extend(action.changes_dom().then_some(Clue::ChangesDom));
    match action {
        Action::Call { tool, args, .. } => {
            add_call(clues, tool, args.as_ref().map(|args| args.value()), elements)
        }
        Action::AgentCall { tool, args } => add_call(clues, tool, Some(args.value()), elements),
        Action::SetAttribute { name, target, .. } | Action::RemoveAttribute { name, target } => {
            clues.extend([None, Some(name.clone())].map(Clue::ChangesAttribute));
            clues.push(Clue::Attribute(name.clone()));
            let element = elements.iter().find(|element| selects(target, **element));
            clues.extend(element.map(|element| Clue::AttributeOn(kind_of(*element), name.clone())));
        }
        Action::Script { source } => add_script(clues, source),
        _ if action.changes_dom() => clues.push(Clue::ChangesChildren),
        _ => {}
    }
}

fn add_call(clues: &mut Vec<Clue>, tool: &str, arguments: Option<Value>, elements: &[Element<'_>]) {
    let form = elements.iter().find(|element| element.attribute("toolname") == Some(tool));
    clues.extend(form.map(|form| Clue::Calls { autosubmit: form.has("toolautosubmit") }));
    for (name, value) in arguments.as_ref().and_then(Value::as_object).into_iter().flatten() {
        match elements.iter().find(|element| is_named(**element, name)) {
            Some(&control) => clues.extend([tag_of(control), kind_of(control)].map(Clue::Fills)),
            None => clues.push(Clue::UnknownArgument),
        }
        for value in value.as_array().into_iter().flatten().chain([value]) {
            clues.push(Clue::Argument(type_of(value)));
            clues.extend(value.as_str().into_iter().flat_map(Awkward::all_in).map(Clue::AwkwardArgument));
        }
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}
