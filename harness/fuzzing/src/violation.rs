//! One thing that is wrong with what an implementation did.

use serde_json::Value;
use webmcp_conform_core::Expected;

/// A broken invariant, or a difference from the model.
#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    /// What kind of thing is wrong, in words that do not depend on the input.
    pub symptom: String,
    /// The symptom of the difference from the model, where an oracle has put it better. Violations
    /// of one kind may have one cause.
    pub(crate) kind: String,
    /// The step of a sequence that it shows in, or 0 for the page as it loads.
    pub(crate) step: usize,
    /// The tool and parameter, so that one symptom in two places counts twice.
    pub place: String,
    /// Expected and actual.
    pub message: String,
    /// An oracle found it, so it is wrong whatever the model says.
    pub is_invariant: bool,
    pub(crate) claim: Claim,
}

/// What a case must assert to show a violation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Claim {
    /// This stands at this pointer after the steps.
    At(String, Expected),
    /// The same, in the page with the irrelevant change.
    AtAfterChange(String, Expected),
    /// This tool's schema is valid.
    ValidSchema(String),
    /// Under these watches the trace is the model's.
    ModelTrace(&'static [&'static str]),
    /// The watched field of the entry at this position in the probe's trace is this.
    Field(&'static str, usize, Value),
}

impl Violation {
    pub(crate) fn invariant(symptom: impl Into<String>, message: impl ToString, claim: Claim) -> Self {
        let symptom = symptom.into();
        Self {
            kind: symptom.clone(),
            symptom,
            step: 0,
            place: String::new(),
            message: message.to_string(),
            is_invariant: true,
            claim,
        }
    }

    pub(crate) fn difference(symptom: impl Into<String>, message: impl ToString, claim: Claim) -> Self {
        Self { is_invariant: false, ..Self::invariant(symptom, message, claim) }
    }

    /// Whether it is in the parameter that stands for a control with no name.
    pub(crate) fn is_at_unnamed(&self) -> bool {
        self.place.ends_with("/properties/")
    }

    pub(crate) fn at(self, place: String) -> Self {
        Self { place, ..self }
    }
}

impl std::fmt::Display for Violation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.symptom, self.message)
    }
}
