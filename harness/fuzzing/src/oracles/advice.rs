//! Values on which a schema and its form disagree. No source forbids that, so it is only advice.

use serde::Serialize;
use serde_json::{Value, json};
use webmcp_conform_core::Tool;
use webmcp_conform_core::schema::Validator;
use webmcp_conform_model::page::Page;
use webmcp_conform_model::value::json::to_text;
use webmcp_conform_model::{ControlType, Document, FormIndex, Parameters, Shape, registrations};

use crate::markup::Tag;

const CONSTRAINTS: &[&str] = &["pattern", "minlength", "maxlength", "min", "max", "step", "required"];
const STRINGS: &[&str] = &[
    "x",
    "",
    "123",
    "x123x!",
    "a@b.c",
    "0001-01-01",
    "9999-12-31",
    "10:31",
    "a longer value than most limits",
];
const NUMBERS: &[f64] = &[0.0, 1.0, 2.0, 0.5, -1000.0, 1000.0];

/// One way in which an agent that obeys the schema is misled.
#[derive(Clone, Debug, Serialize)]
pub struct Advice {
    pub signature: String,
    pub html: String,
    pub value: Value,
}

/// Tries sample values on each field of a page, against the schema that an implementation gave it.
pub fn advice(html: &str, tools: &[Tool]) -> Vec<Advice> {
    let Ok(document) = Document::parse(html) else { return Vec::new() };
    let (forms, mut found) = (FormIndex::around(document.forms()), Vec::new());
    for (form, _) in registrations(&document).filter(|(_, outcome)| outcome.is_ok()) {
        let Some(tool) = tools.iter().find(|tool| form.attribute("toolname") == Some(&tool.name)) else {
            continue;
        };
        for parameter in Parameters::of(form, &forms).included {
            if let Shape::Field(kind) = parameter.shape
                && kind.is_typed_into()
                && let Ok(validator) = Validator::new(&tool.input_schema["properties"][parameter.name])
            {
                let mut tag = Tag::of(parameter.control);
                tag.attributes.retain(|(name, _)| {
                    name == "type" || name == "value" || CONSTRAINTS.contains(&name.as_str())
                });
                found.extend(disagreements(&tag, kind, &validator));
            }
        }
    }
    found
}

fn disagreements(tag: &Tag, kind: ControlType, validator: &Validator) -> Vec<Advice> {
    let samples: Vec<Value> = match kind {
        ControlType::Number => NUMBERS.iter().map(|number| json!(number)).collect(),
        _ => STRINGS.iter().map(|text| json!(text)).collect(),
    };
    let judge = |value: Value| {
        let text = to_text(&value);
        let signature = match (validator.accepts(&value), takes(tag, &text)?) {
            (true, false) => {
                let without = |name: &str| Tag {
                    attributes: tag.attributes.iter().filter(|a| a.0 != name).cloned().collect(),
                    ..tag.clone()
                };
                let culprit = CONSTRAINTS
                    .iter()
                    .chain(&["type"])
                    .find(|name| takes(&without(name), &text) == Some(true))?;
                format!("the schema allows a value that `{culprit}` refuses")
            }
            (false, true) => "the schema refuses a value that the form takes".into(),
            _ => return None,
        };
        Some(Advice { signature, html: tag.to_string(), value })
    };
    samples.into_iter().filter_map(judge).collect()
}

/// Whether a user could submit this value, by the model's reading of HTML.
fn takes(tag: &Tag, text: &str) -> Option<bool> {
    let mut page = Page::load(Document::parse(&format!("<form>{tag}")).ok()?);
    let form = page.document().forms().next()?;
    let (form, control) = (form.id(), form.descendants().next()?.id());
    let kind = ControlType::of(page.element(control))?;
    if text.is_empty() || matches!(kind, ControlType::Temporal(_)) {
        page.set_value(control, text).ok()?;
    } else {
        // Length limits apply only to what is typed.
        page.type_text(control, text);
    }
    let is_taken = page.value(control) == text && page.is_form_valid(form);
    page.beyond_model().is_none().then_some(is_taken)
}
