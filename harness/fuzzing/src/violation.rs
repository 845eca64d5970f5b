//! One thing that is wrong with what an implementation did.

use std::fmt;

use webmcp_conform_core::compare::{Difference, Place, Symptom};
use webmcp_conform_core::{Expected, Status, Watch};

use crate::Rewrite;
use crate::signature::{Words, behaviour};

/// A broken invariant, or a difference from the model or another implementation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Violation {
    /// What kind of thing is wrong.
    pub fault: Fault,
    /// The tool and parameter, so that one fault in two places counts twice.
    pub place: Place,
    /// Expected and actual.
    pub message: String,
    /// The step of a sequence that it shows in, or 0 for the page as it loads.
    pub(crate) step: usize,
    /// How the actual relates to the expected, and what the step should have done.
    pub(crate) behaviour: Words,
    pub(crate) claim: Claim,
    /// A broken invariant says the same of this step, and is reported in its place. A reduction still
    /// follows it, or it would keep whatever stops the oracle from judging.
    pub(crate) is_shadowed: bool,
}

/// A kind of violation. It does not depend on the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The model or the other implementation does otherwise.
    Differs(Symptom),
    /// An oracle found it, so it is wrong whatever anyone else does.
    Breaks(Invariant),
    /// There was a crash, a timeout or an error in place of an observation.
    Fails(Status),
}

/// What every implementation must keep to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Invariant {
    /// This keyword of a schema is valid JSON Schema, or with none the schema itself is.
    ValidSchema(Option<String>),
    /// `required` names only properties.
    RequiredIsProperty,
    /// This rewrite changes no tool.
    Irrelevance(Rewrite),
    /// After changes to the DOM, the tools are those of a fresh parse.
    Freshness,
    /// A rejected argument changes no control.
    RejectionChangesNothing,
    /// An accepted value is the one submitted.
    ValueIsSubmitted,
    /// A call that another displaces still settles.
    CallSettles,
    /// No call settles twice.
    CallSettlesOnce,
    /// A call's result is the response to its own submission.
    OwnResult,
}

/// What a case must assert to show a violation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Claim {
    /// With these watches, this stands at this pointer after the steps.
    At(Vec<Watch>, String, Expected),
    /// This stands at this pointer in the rewritten page.
    AtAfterRewrite(String, Expected),
    /// This tool's schema is valid.
    ValidSchema(String),
    /// With these watches the trace is that of the model, or of the other implementation.
    Trace(Vec<Watch>),
}

impl Violation {
    pub(crate) fn new(fault: Fault, message: impl ToString, claim: Claim) -> Self {
        let (place, message) = (Place::default(), message.to_string());
        Self { fault, place, message, step: 0, behaviour: Words::new(), claim, is_shadowed: false }
    }

    /// A fault that shows as this difference, and claims what the difference expects.
    pub(crate) fn shown_by(fault: Fault, difference: &Difference) -> Self {
        let expected = difference.expected.clone().map_or(Expected::Absent, Expected::Value);
        Self {
            place: difference.place.clone(),
            behaviour: behaviour::of(difference),
            ..Self::new(fault, difference, Claim::At(Vec::new(), difference.path.clone(), expected))
        }
    }
}

impl From<&Difference> for Violation {
    fn from(difference: &Difference) -> Self {
        Self::shown_by(Fault::Differs(difference.symptom.clone()), difference)
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.fault, self.message)
    }
}

// Expectations files hold these words in their `findings`, so they are part of that format.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let invariant = match self {
            Self::Differs(symptom) => return symptom.fmt(f),
            Self::Fails(status) => return status.fmt(f),
            Self::Breaks(invariant) => invariant,
        };
        f.write_str(match invariant {
            Invariant::ValidSchema(keyword) => {
                return write!(f, "schema has an invalid {}", keyword.as_deref().unwrap_or("form"));
            }
            Invariant::RequiredIsProperty => "required names no property",
            Invariant::Irrelevance(Rewrite::Wrappers) => "tools depend on wrappers",
            Invariant::Irrelevance(Rewrite::AttributeOrder) => "tools depend on the order of attributes",
            Invariant::Irrelevance(Rewrite::LetterCase) => "tools depend on letter case",
            Invariant::Irrelevance(Rewrite::Comments) => "tools depend on comments",
            Invariant::Irrelevance(Rewrite::UnrelatedForm) => "tools depend on an unrelated form",
            Invariant::Freshness => "tools are not those of a fresh parse",
            Invariant::RejectionChangesNothing => "rejected call changed a value",
            Invariant::ValueIsSubmitted => "accepted value was not submitted",
            Invariant::CallSettles => "call never settles",
            Invariant::CallSettlesOnce => "call settled twice",
            Invariant::OwnResult => "call got another's result",
        })
    }
}
