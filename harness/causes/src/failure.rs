//! The ways in which a case fails.

use serde_json::Value;
use webmcp_conform_core::compare::{Deviation, Difference, Subject, Symptom};
use webmcp_conform_core::{CallOutcome, CaseResult, Check, EntryKind, Status};

use crate::clue::Area;
use crate::grounds::{self, Grounds};

/// One thing that is wrong in a case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Failure {
    Differs(Symptom),
    /// A call that must be rejected on these grounds is not.
    Unrejected(Grounds),
    /// The tools do not follow a change to the page.
    Stale,
    /// There is no difference to look at.
    Ends(Status),
}

pub(crate) const NO_TOOL: Failure =
    Failure::Differs(Symptom { subject: Subject::Tool, deviation: Deviation::Missing });

/// What tells defects with one symptom apart. Most say how an actual value relates to the expected one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    Emptied,
    WhiteSpace,
    LetterCase,
    Shorter,
    Longer,
    OtherType,
    /// What is behind a wrong parameter.
    Control {
        kind: String,
        is_group: bool,
    },
    /// What a call was rejected with.
    Reason(String),
}

impl Failure {
    /// What the case itself says is wrong.
    pub fn asserted_in(case: &CaseResult) -> Vec<(Self, Option<Detail>)> {
        let mut found = Vec::new();
        for check in &case.checks {
            let differences = check.differences();
            found.extend(differences.iter().map(|one| (Self::of(case, check, one), Detail::of(one))));
        }
        if found.is_empty() { vec![(Self::Ends(case.status), None)] } else { found }
    }

    /// The symptom, put so that cases which look at one defect in different ways agree on it.
    fn of(case: &CaseResult, check: &Check, difference: &Difference) -> Self {
        let Symptom { subject, deviation } = difference.symptom.clone();
        let restated = match (&subject, &deviation) {
            (_, Deviation::Outcome { actual: CallOutcome::UnknownTool, .. }) => Some(NO_TOOL),
            (_, Deviation::Outcome { expected: CallOutcome::Rejected, .. }) => {
                let of_call = case.scenario.as_ref().zip(call_number(check, difference));
                let grounds = of_call.and_then(|(scenario, call)| grounds::for_rejecting(scenario, call));
                grounds.map(Self::Unrejected)
            }
            (Subject::Acceptance, _) => keyword_at_fault(case, check, difference).map(Self::Differs),
            (Subject::Field(EntryKind::Result, field), _) if field == "parsed" => {
                let subject = Subject::Field(EntryKind::Result, "value".into());
                Some(Self::Differs(Symptom { subject, deviation: deviation.clone() }))
            }
            _ => None,
        };
        restated.unwrap_or(Self::Differs(Symptom { subject, deviation }))
    }

    /// Whether both are about one thing, as a missing and an extra parameter are.
    pub fn is_akin_to(&self, other: &Self) -> bool {
        use Subject::{Entry, Field};
        match (self, other) {
            (Self::Differs(a), Self::Differs(b)) => match (&a.subject, &b.subject) {
                _ if self.area() == Area::Values && other.area() == Area::Values => true,
                (Entry(a) | Field(a, _), Entry(b) | Field(b, _)) => a == b,
                (a, b) => a == b,
            },
            pair => matches!(pair, (Self::Ends(_), Self::Ends(_))),
        }
    }

    pub fn area(&self) -> Area {
        match self {
            Self::Differs(symptom) => Area::of(&symptom.subject),
            Self::Stale => Area::Tools,
            Self::Unrejected(_) | Self::Ends(_) => Area::Trace,
        }
    }
}

/// The call whose outcome differs.
fn call_number(check: &Check, difference: &Difference) -> Option<usize> {
    let entry = difference.path.strip_prefix(&check.path)?.rsplit_once('/')?.0;
    check.expected.as_ref()?.pointer(entry)?["call"].as_u64()?.try_into().ok()
}

/// A schema that gives the wrong verdict on some arguments has a wrong keyword, or lacks one.
fn keyword_at_fault(case: &CaseResult, check: &Check, difference: &Difference) -> Option<Symptom> {
    let (keyword, deviation) = match &check.refused_by {
        Some(keyword) => (keyword.clone(), Deviation::Differs),
        None => {
            let (scenario, tool) = case.scenario.as_ref().zip(difference.place.tool.as_ref())?;
            (grounds::refusing_keyword(scenario, tool, &check.arguments()?)?, Deviation::Missing)
        }
    };
    let subject = if keyword == "required" { Subject::Required } else { Subject::Keyword(keyword) };
    Some(Symptom { subject, deviation })
}

impl Detail {
    fn of(difference: &Difference) -> Option<Self> {
        let sides = difference.expected.as_ref().zip(difference.actual.as_ref());
        let unspaced = |text: &str| text.split_whitespace().collect::<String>();
        Some(match sides.filter(|_| difference.symptom.deviation == Deviation::Differs)? {
            (Value::String(expected), Value::String(actual)) => match () {
                () if actual.is_empty() => Self::Emptied,
                () if unspaced(expected) == unspaced(actual) => Self::WhiteSpace,
                () if expected.to_lowercase() == actual.to_lowercase() => Self::LetterCase,
                () if expected.contains(actual) => Self::Shorter,
                () if actual.contains(expected) => Self::Longer,
                () => return None,
            },
            (Value::Array(expected), Value::Array(actual)) if actual.len() < expected.len() => Self::Shorter,
            (Value::Array(expected), Value::Array(actual)) if actual.len() > expected.len() => Self::Longer,
            (a, b) if std::mem::discriminant(a) != std::mem::discriminant(b) => Self::OtherType,
            _ => return None,
        })
    }
}
