//! How steps name an element, in a form that needs no CSS engine.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use webmcp_conform_model::Element;

/// `#id`, `@name` or a tag name. It means the first match in the document, else in its open
/// shadow roots and same-origin frames. A trace names an element by the first form that applies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Selector(String);

impl Selector {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name of an element in a trace. It selects that element unless an earlier one shares it.
    pub fn of(element: Element<'_>) -> Self {
        let marked = |mark, attribute| element.non_empty(attribute).map(|value| format!("{mark}{value}"));
        Self(
            marked('#', "id")
                .or_else(|| marked('@', "name"))
                .unwrap_or_else(|| element.local_name().to_string()),
        )
    }

    pub fn matches(&self, element: Element<'_>) -> bool {
        match self.0.split_at(1) {
            ("#", id) => element.attribute("id") == Some(id),
            ("@", name) => element.attribute("name") == Some(name),
            _ => **element.local_name() == *self.0,
        }
    }
}

impl TryFrom<String> for Selector {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_tag = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        let valid = match text.strip_prefix(['#', '@']) {
            Some(rest) => !rest.is_empty(),
            None => !text.is_empty() && text.chars().all(is_tag),
        };
        if valid {
            Ok(Self(text))
        } else {
            Err(format!("`{text}` is not `#id`, `@name` or a lower-case tag name"))
        }
    }
}
