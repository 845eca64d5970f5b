//! One way in which what was observed is not what was expected.

use std::fmt;

use serde_json::Value;
use webmcp_conform_system::text;

use crate::{CallOutcome, EntryKind};

/// A place where two [views](crate::view()) differ, for the suite and the fuzzer alike.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// What kind of thing is wrong. It is free of the names of tools and parameters.
    pub symptom: Symptom,
    /// The tool and parameter that it is about.
    pub place: Place,
    /// A JSON pointer. An extra trace entry is counted in the actual trace, any other in the expected one.
    pub path: String,
    /// What should stand there, if anything.
    pub expected: Option<Value>,
    /// What does.
    pub actual: Option<Value>,
}

/// Where in a page's tools something is.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The tool's name.
    pub tool: Option<String>,
    /// The parameter's name.
    pub parameter: Option<String>,
}

/// A kind of difference, such as `maximum is missing`. Equal symptoms may have one cause.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symptom {
    /// What is wrong.
    pub subject: Subject,
    /// How.
    pub deviation: Deviation,
}

/// The part of an observation that differs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// The list of tools, in a way that is no one tool's, as when a name is listed twice.
    ToolList,
    /// A whole tool.
    Tool,
    /// A tool's title.
    Title,
    /// A tool's description.
    Description,
    /// A tool's whole schema.
    Schema,
    /// Whether a schema is valid JSON Schema.
    Validity,
    /// Whether a schema allows some arguments. It is missing if they are refused, and extra if not.
    Acceptance,
    /// A keyword of a schema itself, other than `properties`.
    SchemaKeyword(String),
    /// A schema's `properties` as a whole.
    Properties,
    /// A whole parameter.
    Parameter,
    /// A keyword of a parameter, or of its `items`.
    Keyword(String),
    /// A parameter's place in `required`.
    Required,
    /// A whole trace entry.
    Entry(EntryKind),
    /// One field of a trace entry.
    Field(EntryKind, String),
    /// Something that its pointer says too little about.
    Other,
}

/// How a subject differs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Deviation {
    /// It is expected and is not there.
    Missing,
    /// It is there and is not expected.
    Extra,
    /// It has another value.
    Differs,
    /// A trace entry comes after one that it should precede.
    Late,
    /// A call has another outcome.
    Outcome {
        /// How it should end.
        expected: CallOutcome,
        /// How it does.
        actual: CallOutcome,
    },
}

impl Deviation {
    pub(super) fn between<T>(expected: Option<T>, actual: Option<T>) -> Self {
        match (expected, actual) {
            (None, _) => Self::Extra,
            (_, None) => Self::Missing,
            _ => Self::Differs,
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let brief = |side: &Option<Value>| {
            side.as_ref().map_or("nothing".into(), |value| text::shorten(&value.to_string(), 160))
        };
        write!(f, "{}: expected {}, got {}", self.path, brief(&self.expected), brief(&self.actual))
    }
}

// Expectations files hold these words in their `findings`, so they are part of that format.
impl fmt::Display for Symptom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.subject, &self.deviation) {
            (_, Deviation::Outcome { expected, actual }) => {
                write!(f, "call is {actual} instead of {expected}")
            }
            (Subject::Validity, _) => f.write_str("schema is not valid"),
            (Subject::Acceptance, Deviation::Extra) => f.write_str("schema allows wrong arguments"),
            (Subject::Acceptance, _) => f.write_str("schema refuses right arguments"),
            (subject, Deviation::Missing) => write!(f, "{subject} is missing"),
            (subject, Deviation::Extra) => write!(f, "{subject} is extra"),
            (subject, Deviation::Differs) => write!(f, "{subject} differs"),
            (subject, Deviation::Late) => write!(f, "{subject} comes late"),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use EntryKind as Kind;
        f.write_str(match self {
            Self::ToolList => "tool list",
            Self::Tool => "tool",
            Self::Title => "tool title",
            Self::Description => "tool description",
            Self::Schema | Self::Validity | Self::Acceptance => "schema",
            Self::SchemaKeyword(keyword) => return write!(f, "top-level {keyword}"),
            Self::Properties => "properties",
            Self::Parameter => "parameter",
            Self::Keyword(keyword) => keyword,
            Self::Required => "required",
            Self::Entry(Kind::Threw) => "exception",
            Self::Entry(Kind::Tools) => "tools after a change",
            Self::Entry(Kind::Values) => "value",
            Self::Entry(Kind::Active) => "pseudo-class",
            Self::Entry(Kind::Focused) => "focused element",
            Self::Entry(kind) if kind.is_event() && !kind.is_tool_event() => {
                return write!(f, "{kind} event");
            }
            Self::Entry(kind) => return write!(f, "{kind}"),
            Self::Field(kind, field) => match (kind, field.as_str()) {
                (Kind::Submit, "agentInvoked") => "agentInvoked",
                (Kind::Submit, "data") => "form data",
                (Kind::Result, "error") => "error name",
                (Kind::Result | Kind::Log, "value")
                | (Kind::Values | Kind::Active | Kind::Tools, _)
                | (_, "target" | "submitter" | "toolName" | "count") => return Self::Entry(*kind).fmt(f),
                _ => return write!(f, "{field} of {}", Self::Entry(*kind)),
            },
            Self::Other => "observation",
        })
    }
}
