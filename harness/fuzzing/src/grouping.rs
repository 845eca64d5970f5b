//! Says which findings are symptoms of one cause. This only shortens the report: each symptom is
//! still confirmed, listed and muted by its own signature.

use webmcp_conform_core::EntryKind;
use webmcp_conform_core::compare::{Subject, Symptom};

use crate::narrowing::Example;
use crate::signature::{Words, oddities};
use crate::{Fault, Invariant};

/// Few inputs have these, so two reduced inputs that both need one are hardly chance.
const RARE_FEATURES: &[&str] = &[
    "shared-toolname",
    "unnamed-argument",
    "optgroup",
    "respond-circular",
    "respond-rejected",
    "register-tool",
    "on-toolactivated",
    "submit",
];

/// The same, for features of which either will do.
const RARE_KINDS: &[[&str; 2]] = &[["click", "press"], ["math", "svg"]];

/// The same, for features that are rare only together.
const RARE_PAIRS: &[[&str; 2]] =
    &[["disabled", "select"], ["respond-later", "two-calls"], ["on-input", "reset"], ["select", "size"]];

/// A confirmed violation, with the rule of the suite's case that shows it.
pub(crate) struct Evidence {
    pub example: Example,
    pub rule: Option<String>,
}

impl Evidence {
    pub fn shares_a_cause_with(&self, other: &Self) -> bool {
        let (own, others) = (self.triggers(), other.triggers());
        if !own.is_disjoint(&others) {
            return true;
        }
        // A rare thing that only one of them needs is a cause of its own.
        own == others && (self.rule.is_some() && self.rule == other.rule || self.resembles(other))
    }

    fn triggers(&self) -> Words {
        let content = &self.example.signature.content;
        let has = |feature: &&str| content.features.contains(*feature);
        let features = RARE_FEATURES.iter().copied().filter(has).map(String::from);
        let kinds = RARE_KINDS.iter().filter(|kind| kind.iter().any(has)).map(|kind| kind.join(" or "));
        let meddles =
            (["on-input", "on-change"].iter().any(has) && content.has_change()).then(|| "meddles".into());
        let pairs = RARE_PAIRS.iter().filter(|pair| pair.iter().all(has)).map(|pair| pair.join(" "));
        content
            .oddities
            .iter()
            .filter(|word| !oddities::is_mild(word))
            .cloned()
            .chain(features)
            .chain(pairs)
            .chain(kinds)
            .chain(meddles)
            .collect()
    }

    fn resembles(&self, other: &Self) -> bool {
        let (own, others) = (&self.example, &other.example);
        let (features, other_features) =
            (&own.signature.content.features, &others.signature.content.features);
        let is_alike = family(&own.violation.fault) == family(&others.violation.fault)
            && own.signature.behaviour == others.signature.behaviour;
        // A broken invariant is a difference from the model too.
        let is_restated =
            [own, others].iter().filter(|one| matches!(one.violation.fault, Fault::Breaks(_))).count() == 1;
        match (own.input.is_sequence(), others.input.is_sequence()) {
            (true, true) if features == other_features && features.len() > usize::from(!is_restated) => true,
            // An event that is wrong for one kind of control is mostly wrong for all.
            (true, true) if is_of_an_event(&own.violation.fault) => is_alike,
            _ => is_alike && !features.is_disjoint(other_features),
        }
    }
}

fn is_of_an_event(fault: &Fault) -> bool {
    matches!(fault, Fault::Differs(Symptom { subject: Subject::Entry(kind) | Subject::Field(kind, _), .. }) if kind.is_event())
}

/// One fault for those that come together.
fn family(fault: &Fault) -> Fault {
    let Fault::Differs(Symptom { subject, deviation }) = fault else { return fault.clone() };
    let subject = match subject {
        Subject::Entry(EntryKind::Change) => Subject::Entry(EntryKind::Input),
        Subject::Keyword(keyword) if keyword == "maximum" => Subject::Keyword("minimum".into()),
        Subject::Field(EntryKind::Tools, _) => return Fault::Breaks(Invariant::Freshness),
        _ => subject.clone(),
    };
    Fault::Differs(Symptom { subject, deviation: deviation.clone() })
}
