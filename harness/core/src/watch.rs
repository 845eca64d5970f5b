//! Which entries and fields of a trace a case looks at, so that one bug fails few cases.

use schemars::JsonSchema;
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};

use crate::trace::shape;
use crate::{EntryKind, view};

/// `kind` for an entry with its usual fields, or `kind.field` for one field of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String")]
pub struct Watch {
    /// The kind of entry.
    pub kind: EntryKind,
    field: Option<Field>,
}

// An alias, or serde would take the `&str` for a borrow from its input.
type Field = &'static str;

/// Which of a kind's fields a case sees without naming them.
struct Defaults {
    /// They tell entries of one kind apart, so they are always shown.
    identity: &'static [Field],
    /// They are shown unless the case names others.
    usual: &'static [Field],
}

fn defaults(kind: EntryKind) -> Defaults {
    use EntryKind::*;
    let (identity, usual): (&[Field], &[Field]) = match kind {
        Input | Change | Invalid | Focus | Click | KeyDown | BeforeInput | Reset | Submit | Focused => {
            (&["target"], &[])
        }
        ToolActivated | ToolCancel => (&[], &["toolName"]),
        ToolChange => (&[], &[]),
        Result => (&["call"], &["outcome", "value"]),
        Request => (&[], &["method", "url", "body"]),
        Tools => (&[], &["names"]),
        Values => (&[], &["values"]),
        Active => (&[], &["forms", "buttons"]),
        Log => (&[], &["value"]),
        Threw => (&["action"], &["error"]),
    };
    Defaults { identity, usual }
}

impl Watch {
    /// Every field that a case can watch in an entry of this kind.
    pub fn all_fields(kind: EntryKind) -> impl Iterator<Item = &'static str> {
        shape::fields(kind).chain(view::derived_fields(kind).iter().copied())
    }

    /// The fields of a kind that a list of watches shows, or `None` if it hides the kind.
    pub fn shown(watches: &[Self], kind: EntryKind) -> Option<Vec<&'static str>> {
        let Defaults { identity, usual } = defaults(kind);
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
