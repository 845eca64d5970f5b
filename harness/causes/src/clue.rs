//! The things that one case can have in common with another.

use std::fmt;

use webmcp_conform_core::EntryKind;
use webmcp_conform_core::compare::Subject;

/// Something that is true of a case whether it passes or fails.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Clue {
    /// The page has this element, such as `<label>` or `<input type=time>`.
    Element(String),
    /// The first element is inside the second.
    Nested(String, String),
    /// Some element has this attribute.
    Attribute(String),
    /// This element has this attribute.
    AttributeOn(String, String),
    /// An attribute has an awkward value.
    AwkwardAttribute(String, Awkward),
    /// An element has awkward text.
    AwkwardText(String, Awkward),
    /// Two elements have the same value in this attribute.
    Repeated(String),
    /// A control is not inside any form.
    ControlOutsideForm,
    ShadowRoot,

    /// An action with this `do` is taken.
    Action(String),
    /// An action changes this attribute, or any if there is no name.
    ChangesAttribute(Option<String>),
    /// An action adds or removes nodes.
    ChangesChildren,
    ChangesDom,
    /// The page handles this event.
    Handles(EntryKind),
    /// A script calls a function of this name.
    ScriptCalls(String),

    /// A form is called that submits itself, or that does not.
    Calls {
        autosubmit: bool,
    },
    /// A call gives a value to this element.
    Fills(String),
    /// A call has an argument of this JSON type.
    Argument(&'static str),
    /// A call has an argument with awkward text.
    AwkwardArgument(Awkward),
    /// A call has an argument that no control is named by.
    UnknownArgument,

    /// The polyfill's code at this offset runs.
    Runs(u32),

    Rule(String),
    Topic(String),
    /// What the case asserts, and so which symptoms it could show.
    Asserts(Assertion),
}

/// What is unusual about a piece of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Awkward {
    Empty,
    Padded,
    NotAscii,
    UpperCase,
}

impl Awkward {
    pub fn all_in(text: &str) -> impl Iterator<Item = Self> {
        let tests = [
            (Self::Empty, text.is_empty()),
            (Self::Padded, text.trim() != text),
            (Self::NotAscii, !text.is_ascii()),
            (Self::UpperCase, text.bytes().any(|byte| byte.is_ascii_uppercase())),
        ];
        tests.into_iter().filter_map(|(awkward, holds)| holds.then_some(awkward))
    }
}

/// Something that a case looks at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Assertion {
    About(Subject),
    /// A subject must have this short value.
    Is(Subject, String),
    In(Area),
}

/// A part of what is observed, in which one defect often shows in several ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Area {
    /// Which tools there are, and their own text.
    Tools,
    Schema,
    /// What the controls hold and submit.
    Values,
    /// Anything else in the trace.
    Trace,
}

impl Area {
    pub fn of(subject: &Subject) -> Self {
        match subject {
            Subject::ToolList | Subject::Tool | Subject::Title | Subject::Description => Self::Tools,
            Subject::Field(kind, field) => match (kind, field.as_str()) {
                (EntryKind::Values, "values")
                | (EntryKind::Submit, "data")
                | (EntryKind::Input | EntryKind::Change, "value")
                | (EntryKind::Request, "url" | "body") => Self::Values,
                _ => Self::Trace,
            },
            Subject::Entry(_) | Subject::Other => Self::Trace,
            _ => Self::Schema,
        }
    }
}

impl fmt::Display for Awkward {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "no text",
            Self::Padded => "white space at an end",
            Self::NotAscii => "non-ASCII text",
            Self::UpperCase => "capital letters",
        })
    }
}

impl Clue {
    pub fn is_assertion(&self) -> bool {
        matches!(self, Self::Asserts(_))
    }

    /// Words that can follow "with" in a title, if this says something about the input.
    pub fn words(&self) -> Option<String> {
        Some(match self {
            Self::Element(element) => format!("`<{element}>`"),
            Self::Nested(inner, outer) => format!("`<{inner}>` in `<{outer}>`"),
            Self::Attribute(name) => format!("`{name}`"),
            Self::AttributeOn(element, name) => format!("`{name}` on `<{element}>`"),
            Self::AwkwardAttribute(name, awkward) => format!("{awkward} in `{name}`"),
            Self::AwkwardText(element, awkward) => format!("{awkward} in `<{element}>`"),
            Self::Repeated(name) => format!("a repeated `{name}`"),
            Self::ControlOutsideForm => "a control outside its form".into(),
            Self::ShadowRoot => "a shadow root".into(),
            Self::Action(name) if name.starts_with("read-") => return None,
            Self::Action(name) => format!("the action `{name}`"),
            Self::ChangesAttribute(Some(name)) => format!("a change to `{name}`"),
            Self::ChangesAttribute(None) => "a change to an attribute".into(),
            Self::ChangesChildren => "nodes that are added or removed".into(),
            Self::ChangesDom => "a change to the page".into(),
            Self::Handles(event) => format!("a `{event}` listener"),
            Self::ScriptCalls(name) => format!("`{name}()`"),
            Self::Calls { autosubmit: true } => "a form that submits itself".into(),
            Self::Calls { autosubmit: false } => "a form that waits for review".into(),
            Self::Fills(element) => format!("an argument for `<{element}>`"),
            Self::Argument(kind) => format!("{kind} as an argument"),
            Self::AwkwardArgument(awkward) => format!("{awkward} in an argument"),
            Self::UnknownArgument => "an argument that names no control".into(),
            Self::Runs(_) | Self::Rule(_) | Self::Topic(_) | Self::Asserts(_) => return None,
        })
    }
}
