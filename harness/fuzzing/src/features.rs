//! What is notable about an input. What is still there after reduction names the cause.

use std::collections::BTreeSet;

use serde_json::Value;
use webmcp_conform_core::{Action, EntryKind};
use webmcp_conform_model::{ControlType, Document, Element};

use crate::Probe;

pub(crate) type Features = BTreeSet<String>;

/// Every tool form has these, so they tell nothing apart.
const PLAIN_ELEMENTS: &[&str] = &["html", "head", "body", "form", "input", "option", "button"];
const PLAIN_ATTRIBUTES: &[&str] = &["toolname", "tooldescription", "toolautosubmit", "name", "id", "value"];

pub(crate) fn of(probe: &Probe) -> Features {
    let mut features = Features::new();
    add_markup(&mut features, &probe.scenario.html);
    let mut calls = 0;
    for action in probe.scenario.actions() {
        calls += usize::from(matches!(action, Action::Call { .. }));
        add_action(&mut features, action);
    }
    if calls > 1 {
        features.insert("two-calls".into());
    }
    for handler in &probe.scenario.handlers {
        if handler.on != EntryKind::Submit || !handler.actions.iter().all(Action::is_response) {
            features.insert(format!("on-{}", handler.on));
        }
    }
    features
}

fn add_markup(features: &mut Features, html: &str) {
    let Ok(document) = Document::parse(html) else { return };
    let mut seen = BTreeSet::new();
    for element in document.elements(true) {
        let name = &**element.local_name();
        if !PLAIN_ELEMENTS.contains(&name) {
            features.insert(name.into());
        }
        for (attribute, value) in element.attributes() {
            add_attribute(features, element, attribute, value);
            if ["name", "toolname"].contains(&attribute) && !seen.insert((attribute, value.trim())) {
                features.insert(format!("shared-{attribute}"));
            }
        }
        if ["label", "option", "textarea"].contains(&name) {
            features.extend(
                class_of(&element.text())
                    .filter(|class| *class != "empty")
                    .map(|class| format!("{class}-text")),
            );
        }
    }
    let lower = html.to_ascii_lowercase().replace('"', "");
    features.extend(
        ["open", "closed"]
            .iter()
            .filter(|mode| lower.contains(&format!("shadowrootmode={mode}")))
            .map(|mode| format!("{mode}-shadow")),
    );
}

fn add_attribute(features: &mut Features, element: Element<'_>, name: &str, value: &str) {
    let is_flag = value.is_empty() && !["toolname", "tooldescription", "name"].contains(&name);
    if name == "type" && ControlType::of(element).is_some_and(ControlType::is_submit_button) {
        return;
    } else if name == "type" && ControlType::of(element) != Some(ControlType::Text) {
        features.insert(value.to_ascii_lowercase());
    } else if !PLAIN_ATTRIBUTES.contains(&name) {
        features.insert(name.into());
    }
    features.extend(class_of(value).filter(|_| !is_flag).map(|class| format!("{class}-{name}")));
}

/// What is awkward about a piece of text, if anything is.
fn class_of(text: &str) -> Option<&'static str> {
    Some(match text {
        "" => "empty",
        _ if !text.is_ascii() => "non-ascii",
        _ if text.trim() != text || text.contains(['\n', '\r', '\t']) => "spaced",
        _ if ["__proto__", "constructor", "toString", "elements", "getAttribute"].contains(&text) => {
            "reserved"
        }
        _ => return None,
    })
}

fn add_action(features: &mut Features, action: &Action) {
    let name = match action {
        Action::Call { args, aborted, .. } => {
            let arguments = args.as_ref().map(|args| args.value()).unwrap_or_default();
            features.extend(
                arguments
                    .as_object()
                    .into_iter()
                    .flatten()
                    .filter_map(|(_, value)| kind_of(value))
                    .map(|kind| format!("{kind}-argument")),
            );
            features.extend(arguments.get("").map(|_| "unnamed-argument".into()));
            if !aborted {
                return;
            }
            "aborted-call".into()
        }
        Action::Respond { value, .. } => format!(
            "respond-{}",
            value.as_ref().map_or("undefined", |value| kind_of(&value.value()).unwrap_or("text"))
        ),
        Action::PreventDefault {} | Action::RespondData {} | Action::Together { .. } => return,
        Action::SetAttribute { name, .. } | Action::RemoveAttribute { name, .. } => format!("change-{name}"),
        _ => serde_json::json!(action)["do"].as_str().unwrap_or_default().into(),
    };
    if let Action::Insert { html, .. } = action {
        add_markup(features, html);
    }
    features.insert(name);
}

fn kind_of(value: &Value) -> Option<&'static str> {
    match value {
        Value::String(text) => class_of(text),
        // More digits than a `printf` keeps by default.
        Value::Number(number) if significant_digits(number) > 6 => Some("long-number"),
        Value::Number(_) => Some("number"),
        Value::Bool(_) => Some("boolean"),
        Value::Null => Some("null"),
        Value::Array(_) => Some("array"),
        Value::Object(_) => Some("object"),
    }
}

fn significant_digits(number: &serde_json::Number) -> usize {
    let scientific = format!("{:e}", number.as_f64().unwrap_or_default());
    scientific.bytes().take_while(|byte| *byte != b'e').filter(u8::is_ascii_digit).count()
}
