//! How steps name an element, in a form that needs no CSS engine.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// `#id`, `@name` or a tag name. It means the first match in the document, else in its open
/// shadow roots and same-origin frames. A trace names an element by the first form that applies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Selector(String);

/// What a [`Selector`] looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectorPart<'a> {
    /// The `id` attribute.
    Id(&'a str),
    /// The `name` attribute.
    Name(&'a str),
    /// The element's local name.
    Tag(&'a str),
}

impl Selector {
    /// The selector as it is written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What it looks for.
    pub fn part(&self) -> SelectorPart<'_> {
        let id = self.0.strip_prefix('#').map(SelectorPart::Id);
        id.or_else(|| self.0.strip_prefix('@').map(SelectorPart::Name)).unwrap_or(SelectorPart::Tag(&self.0))
    }
}

impl From<SelectorPart<'_>> for Selector {
    fn from(part: SelectorPart<'_>) -> Self {
        Self(match part {
            SelectorPart::Id(id) => format!("#{id}"),
            SelectorPart::Name(name) => format!("@{name}"),
            SelectorPart::Tag(tag) => tag.into(),
        })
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
