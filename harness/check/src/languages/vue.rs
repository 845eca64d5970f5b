//! Vue's directives and interpolations.

use super::Unjudged;
use super::builder::{Attribute, Value};
use super::component_markup::{Code, Framework, Meaning, TopLevel, Written};

pub(super) struct Vue;

impl Framework for Vue {
    const HAS_CODE_IN_TAGS: bool = false;

    fn code(text: &str) -> Option<(Option<usize>, Code)> {
        text.starts_with("{{").then(|| (text.find("}}").map(|end| end + 2), Code::Text))
    }

    fn is_component(name: &str) -> bool {
        name.contains(|c: char| c.is_uppercase() || c == '-') || matches!(name, "slot" | "component")
    }

    fn attribute(Written { name, value, span }: Written<'_>) -> Meaning {
        let text = value.unwrap_or_default();
        let bound = ["v-bind:", ":", "."].iter().find_map(|prefix| name.strip_prefix(prefix));
        Meaning::Attribute(match (name, bound) {
            ("v-html" | "v-text" | "v-t", _) => return Meaning::Content,
            ("v-if" | "v-else-if" | "v-else" | "v-for", _) => {
                return Meaning::Condition(Attribute::new(name, Value::Code(text.into()), span));
            }
            ("@submit.prevent" | "v-on:submit.prevent", _) if text.is_empty() => {
                Attribute::preventing_submission(span)
            }
            ("v-bind", _) => Attribute::spread(span),
            (_, Some(bound)) if bound.starts_with('[') => Attribute::spread(span),
            // What follows a dot is a modifier.
            (_, Some(bound)) => {
                Attribute::new(bound.split('.').next().unwrap_or(bound), Value::Code(text.into()), span)
            }
            (_, None) => Attribute::new(name, Value::Markup(text.into()), span),
        })
    }

    fn top_level(name: &str, attributes: &[Written<'_>]) -> Result<TopLevel, Unjudged> {
        let is_other_language =
            |attribute: &Written<'_>| attribute.name == "lang" && attribute.value != Some("html");
        match name {
            "template" if attributes.iter().any(is_other_language) => Err(Unjudged::Unsupported),
            "template" => Ok(TopLevel::Markup),
            _ => Ok(TopLevel::Other),
        }
    }
}
