//! Which entries and fields of a trace a case looks at, so that one bug fails few cases.

use schemars::JsonSchema;
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};

use crate::EntryKind;

/// `kind` for an entry with its usual fields, or `kind.field` for one field of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String")]
pub struct Watch {
    pub kind: EntryKind,
    field: Option<Field>,
}

// An alias, or serde would take the `&str` for a borrow from its input.
type Field = &'static str;

struct Fields {
    /// Tell entries of one kind apart, so they are always shown.
    identity: &'static [&'static str],
    usual: &'static [&'static str],
    other: &'static [&'static str],
}

const EVENT_FIELDS: &[&str] = &["bubbles", "cancelable", "composed", "trusted", "interface", "active"];

fn fields(kind: EntryKind) -> Fields {
    use EntryKind::*;
    let (identity, usual, other): (&[&str], &[&str], &[&str]) = match kind {
        Input | Change => (&["target"], &[], &["value"]),
        Invalid | Focus | Click | KeyDown | BeforeInput | Reset | Focused => (&["target"], &[], &[]),
        Submit => (&["target"], &[], &["agentInvoked", "submitter", "data"]),
        ToolActivated | ToolCancel => (&[], &["toolName"], &["on"]),
        ToolChange => (&[], &[], &["count", "on"]),
        Result => (&["call"], &["outcome", "value"], &["settled", "error", "valueType"]),
        Request => (&[], &["method", "url", "body"], &["contentType"]),
        Tools => (&[], &["names"], &["tools", "parameters", "required"]),
        Values => (&[], &["values"], &[]),
        Active => (&[], &["forms", "buttons"], &[]),
        Log => (&[], &["value"], &[]),
        Threw => (&["action"], &["error"], &[]),
    };
    Fields { identity, usual, other }
}

impl Watch {
    /// Every field that an entry of this kind can have.
    pub fn all_fields(kind: EntryKind) -> impl Iterator<Item = &'static str> {
        let Fields { identity, usual, other } = fields(kind);
        let event = if kind.is_event() { EVENT_FIELDS } else { &[] };
        [identity, usual, other, event, &["step"]].into_iter().flatten().copied()
    }

    /// The fields of a kind that a list of watches shows, or `None` if it hides the kind.
    pub fn shown(watches: &[Self], kind: EntryKind) -> Option<Vec<&'static str>> {
        let Fields { identity, usual, .. } = fields(kind);
        let mut matching = watches.iter().filter(|watch| watch.kind == kind).peekable();
        if matching.peek().is_none() {
            return kind.is_always_recorded().then(|| [identity, usual].concat());
        }
        let chosen = matching.flat_map(|watch| watch.field.as_ref().map_or(usual, std::slice::from_ref));
        Some(identity.iter().chain(chosen).copied().collect())
    }
}

impl std::str::FromStr for Watch {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kind, field) = text.split_once('.').map_or((text, None), |(k, f)| (k, Some(f)));
        let kind = EntryKind::deserialize(kind.into_deserializer())
            .map_err(|error: serde::de::value::Error| error.to_string())?;
        let known = |name: &str| {
            Self::all_fields(kind).find(|field| *field == name).ok_or_else(|| {
                let fields = Self::all_fields(kind).collect::<Vec<_>>().join(", ");
                format!("`{kind}` has no field `{name}`; it has {fields}")
            })
        };
        Ok(Self { kind, field: field.map(known).transpose()? })
    }
}

impl TryFrom<String> for Watch {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Watch> for String {
    fn from(watch: Watch) -> Self {
        match watch.field {
            Some(field) => format!("{}.{field}", watch.kind),
            None => watch.kind.to_string(),
        }
    }
}
