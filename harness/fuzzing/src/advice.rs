//! Values on which a schema and its form disagree. No source forbids that, so it is only advice.

use serde::Serialize;
use serde_json::{Value, json};
use webmcp_conform_core::schema::Validator;
use webmcp_conform_core::{Capability, ControlState, Fact, Observation, Scenario};
use webmcp_conform_model::value::json::to_text;
use webmcp_conform_model::{ControlType, Document, Element};
use webmcp_conform_reference::Reference;

use crate::Judge;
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
#[non_exhaustive]
pub struct Advice {
    /// What kind of disagreement it is.
    pub signature: String,
    /// The field.
    pub html: String,
    /// A value that shows it.
    pub value: Value,
}

/// Tries sample values on each field of a page, alone in a form, against the schema that it gets.
pub fn advice(html: &str, judge: &mut Judge<'_>) -> Vec<Advice> {
    let Ok(document) = Document::parse(html) else { return Vec::new() };
    let fields = document.elements(false).filter_map(Field::of);
    fields.flat_map(|field| field.disagreements(judge).unwrap_or_default()).collect()
}

#[derive(Clone)]
struct Field {
    tag: Tag,
    kind: ControlType,
}

impl Field {
    fn of(element: Element<'_>) -> Option<Self> {
        let kind = ControlType::of(element).filter(|kind| kind.is_typed_into())?;
        let mut tag = Tag::of(element);
        tag.attributes
            .retain(|(name, _)| name == "type" || name == "value" || CONSTRAINTS.contains(&name.as_str()));
        Some(Self { tag, kind })
    }

    fn page(&self) -> Scenario {
        let mut named = self.tag.clone();
        named.set("name", "q");
        Scenario::page(format!("<form toolname=t tooldescription=d>{named}"))
    }

    fn without(&self, attribute: &str) -> Self {
        let mut field = self.clone();
        field.tag.attributes.retain(|(name, _)| name != attribute);
        field
    }

    fn disagreements(&self, judge: &mut Judge<'_>) -> Option<Vec<Advice>> {
        let tool = judge.tested.observe_all(&[self.page()]).pop()?.ok()?.tools.pop()?;
        let validator = Validator::new(tool.input_schema["properties"].get("q")?).ok()?;
        let samples: Vec<Value> = match self.kind {
            ControlType::Number => NUMBERS.iter().map(|number| json!(number)).collect(),
            _ => STRINGS.iter().map(|text| json!(text)).collect(),
        };
        let by_model =
            |field: &Self, text: &str| is_taken(text, Reference::observe(&field.entering(text)).ok());
        let mut found: Vec<Advice> = Vec::new();
        for value in samples {
            let (text, is_allowed) = (to_text(&value), validator.accepts(&value));
            if by_model(self, &text) != Some(!is_allowed) {
                continue;
            }
            let culprit = CONSTRAINTS
                .iter()
                .chain(&["type"])
                .find(|name| by_model(&self.without(name), &text) == Some(true));
            let signature = match (is_allowed, culprit) {
                (true, Some(culprit)) => format!("the schema allows a value that `{culprit}` refuses"),
                (true, None) => continue,
                (false, _) => "the schema refuses a value that the form takes".into(),
            };
            if !found.iter().any(|earlier| earlier.signature == signature)
                && self.confirms(&text, !is_allowed, judge)
            {
                found.push(Advice { signature, html: self.tag.to_string(), value });
            }
        }
        Some(found)
    }

    /// Whether the implementation's own form does as the model's does. One that takes no user's
    /// input has no form of its own, so HTML's rules decide.
    fn confirms(&self, text: &str, should_take: bool, judge: &mut Judge<'_>) -> bool {
        !judge.info().capabilities.contains(&Capability::Input)
            || is_taken(text, judge.tested.observe_fresh(&self.entering(text)).ok()) == Some(should_take)
    }

    /// A user enters the text and submits the form.
    fn entering(&self, text: &str) -> Scenario {
        // Length limits apply only to what is typed.
        let enter = match text.is_empty() || matches!(self.kind, ControlType::Temporal(_)) {
            true => json!({ "do": "set-value", "target": "@q", "value": text }),
            false => json!({ "do": "type", "target": "@q", "text": text }),
        };
        let scenario = json!({
            "html": self.page().html,
            "handlers": [{ "on": "submit", "actions": [{ "do": "prevent-default" }] }],
            "steps": [enter, { "do": "read-values" }, { "do": "request-submit", "target": "form" }],
            "watch": ["submit"],
        });
        let mut scenario: Scenario = serde_json::from_value(scenario).expect("this is a valid scenario");
        scenario.derive_needs();
        scenario
    }
}

/// Whether the field kept the text, and the form was submitted.
fn is_taken(text: &str, seen: Option<Observation>) -> Option<bool> {
    Some(match &seen?.trace[..] {
        [read, submit] if let (Fact::Values { values }, Fact::Submit(_)) = (&read.fact, &submit.fact) => {
            matches!(&values[..], [(_, ControlState::Text(value))] if value == text)
        }
        _ => false,
    })
}
