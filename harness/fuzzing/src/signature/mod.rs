//! Says in a few words which wrong behaviour a violation is, so that it can be recognised again.

pub(crate) mod behaviour;
mod features;
pub(crate) mod oddities;

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;
use webmcp_conform_core::Scenario;
use webmcp_conform_core::compare::{Subject, Symptom};

use self::features::is_change;
use crate::{Fault, Violation};

/// A feature that stands for each of those that [`is_change`] holds for.
const ANY_CHANGE: &str = "any-change";

pub(crate) type Words = BTreeSet<String>;

/// A fault, what the input has, and how the result is wrong: `maximum differs [min range] {lower}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    fault: String,
    pub(crate) content: Content,
    pub(crate) behaviour: Words,
}

/// What is notable about an input. What is still there after reduction names the cause.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Content {
    /// Its elements, attributes and steps.
    pub features: Words,
    /// The kinds of awkward value that it has anywhere.
    pub oddities: Words,
}

impl Content {
    pub fn of(scenario: &Scenario) -> Self {
        features::of(scenario)
    }

    pub fn has_change(&self) -> bool {
        self.features.iter().any(|feature| is_change(feature))
    }

    pub fn is_within(&self, other: &Self) -> bool {
        let has = |feature: &String| {
            other.features.contains(feature) || feature == ANY_CHANGE && other.has_change()
        };
        self.features.iter().all(has) && self.oddities.is_subset(&other.oddities)
    }
}

impl Signature {
    pub(crate) fn new(violation: &Violation, content: Content) -> Self {
        let mut behaviour = violation.behaviour.clone();
        // That another control's name is awkward is not the same defect as that its own is.
        if matches!(violation.fault, Fault::Differs(Symptom { subject: Subject::Parameter, .. }))
            && content.features.contains("non-ascii-name")
            && violation.place.parameter.as_ref().is_some_and(|name| name.is_ascii())
        {
            behaviour.insert("named-in-ascii".into());
        }
        Self { fault: violation.fault.to_string(), content, behaviour }
    }

    /// For an input that needs all of its content.
    pub(crate) fn of_reduced(violation: &Violation, content: Content) -> Self {
        let mut signature = Self::new(violation, content);
        // Where forms share a name, the wrong one's text has no relation to the right one's.
        if signature.content.features.contains("shared-toolname")
            && matches!(violation.fault, Fault::Differs(Symptom { subject: Subject::Description, .. }))
        {
            signature.behaviour.clear();
        }
        signature
    }

    /// Reads a signature back. `None` for a pattern, which has a `*` or lacks the braces.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (fault, rest) = text.strip_suffix('}').filter(|text| !text.contains('*'))?.split_once(" [")?;
        let (features, details) = rest.rsplit_once("] {")?;
        let (oddities, behaviour) = words(details).partition(|word| oddities::is_name(word));
        Some(Self {
            fault: fault.into(),
            content: Content { features: words(features).collect(), oddities },
            behaviour,
        })
    }

    /// Whether the other is the same wrong behaviour, on an input that has all that this one needs.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        self.fault == other.fault
            && self.behaviour.is_subset(&other.behaviour)
            && self.content.is_within(&other.content)
    }

    /// The same for any change to the page, if this needs one change and something besides.
    pub(crate) fn with_any_change(&self) -> Option<Self> {
        let mut wider = self.clone();
        let features = &mut wider.content.features;
        features.retain(|feature| !is_change(feature));
        let needs_one = self.content.features.len() == features.len() + 1;
        (needs_one && !features.is_empty() && features.insert(ANY_CHANGE.into())).then_some(wider)
    }

    /// The id that every finding with this fault and these features starts with, then this one's own.
    pub(crate) fn ids(&self) -> [String; 2] {
        let hash = |text: String| sha1_smol::Sha1::from(text).digest().to_string();
        let words = self.fault.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let name = Vec::from_iter(words.take(8)).join("-").to_ascii_lowercase();
        let stem = format!("fuzz-{name:.60}-{:.6}", hash(self.without_details()));
        let own = format!("{stem}-{:.4}", hash(self.to_string()));
        [stem, own]
    }

    fn without_details(&self) -> String {
        format!("{} [{}]", self.fault, joined(&self.content.features))
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split_whitespace().map(String::from)
}

fn joined<'w>(words: impl IntoIterator<Item = &'w String>) -> String {
    Vec::from_iter(words.into_iter().map(String::as_str)).join(" ")
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {{{}}}",
            self.without_details(),
            joined(self.behaviour.iter().chain(&self.content.oddities))
        )
    }
}

impl Serialize for Signature {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
