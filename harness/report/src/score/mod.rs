//! Scores. A rule is met when all its cases pass, and every feature weighs the same, so writing more
//! cases for one thing cannot make it count for more.

mod card;
mod counts;
mod features;
mod outcome;
mod tier;

use std::fmt;

use indexmap::IndexMap;

pub use card::{FeatureScore, Scorecard};
pub use counts::Counts;
pub use features::Features;
pub use outcome::Outcome;
pub use tier::Tier;

/// How to read a score, for every format that shows one.
pub const EXPLANATION: &str = "A score is the share of a feature’s rules that are met, averaged over the \
                               features. A rule is met when all its cases pass; a skipped case is no pass.";

const MILLION: u32 = 1_000_000;

/// One case's part in a score.
#[derive(Clone, Copy)]
pub struct Verdict<'a> {
    pub tier: Tier,
    pub feature: &'a str,
    pub rule: &'a str,
    pub outcome: Outcome,
}

/// How one run did on the rules of one level. It displays as the published score, such as `87%`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// For each outcome, the mean over the features of the share of their rules that have it, in millionths.
    shares: [u32; Outcome::ALL.len()],
    pub(crate) rules_met: usize,
    pub(crate) rules: usize,
    pub(crate) cases: Counts,
}

/// A score in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Support {
    /// Every rule is met.
    Works,
    /// More than `No` and less than `Works`.
    Partly,
    /// No rule is met, and more cases fail than pass.
    No,
    /// Every case was skipped.
    Untested,
}

impl Score {
    fn new<'a>(verdicts: impl Iterator<Item = &'a Verdict<'a>> + Clone, is_full: bool) -> Self {
        let mut features = IndexMap::<_, IndexMap<_, Outcome>>::new();
        for verdict in verdicts.clone() {
            let worst =
                features.entry(verdict.feature).or_default().entry(verdict.rule).or_insert(Outcome::Passed);
            *worst = verdict.outcome.max(*worst);
        }
        let mut shares = [0.0; Outcome::ALL.len()];
        for rules in features.values() {
            let weight = f64::from(MILLION) / (features.len() * rules.len()) as f64;
            rules.values().for_each(|&outcome| shares[outcome as usize] += weight);
        }
        let rules = features.values().flat_map(IndexMap::values);
        Self {
            shares: shares.map(|share| share.round() as u32),
            rules_met: rules.clone().filter(|&&outcome| outcome == Outcome::Passed).count(),
            rules: rules.count(),
            cases: Counts::of(verdicts.map(|verdict| verdict.outcome), is_full),
        }
    }

    /// Rounded down, so that only a clean sheet is 100. Part of a run, or a level with no rules, has none.
    pub fn percent(&self) -> Option<u32> {
        self.is_published().then_some(self.share(Outcome::Passed) / (MILLION / 100))
    }

    /// The score in a word, if there is a [`percent`](Self::percent).
    pub fn support(&self) -> Option<Support> {
        let (passed, failed) = (self.cases.passed, self.cases.failed);
        self.is_published().then_some(match self.rules_met {
            met if met == self.rules => Support::Works,
            0 if passed + failed == 0 => Support::Untested,
            0 if failed > passed => Support::No,
            _ => Support::Partly,
        })
    }

    /// The rules that are met, such as `3/4 rules`. Part of a run has only its passes.
    pub fn rule_count(&self) -> String {
        if self.is_published() {
            format!("{}/{} rules", self.rules_met, self.rules)
        } else {
            self.to_string()
        }
    }

    /// The stretches of the score's bar, each with its length.
    pub(crate) fn bar(&self) -> impl Iterator<Item = (Outcome, u32)> {
        Outcome::ALL.into_iter().map(|outcome| (outcome, self.share(outcome))).filter(|&(_, share)| share > 0)
    }

    fn share(&self, outcome: Outcome) -> u32 {
        self.shares[outcome as usize]
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rules == 0
    }

    fn is_published(&self) -> bool {
        self.cases.is_full && !self.is_empty()
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.percent() {
            Some(percent) => write!(f, "{percent}%"),
            None if self.is_empty() => f.write_str("no cases"),
            None => write!(f, "{} passed", self.cases.passed),
        }
    }
}

impl Support {
    /// The class that gives it a colour in the style sheet.
    pub(crate) fn class(self) -> &'static str {
        match self {
            Self::Works => "pass",
            Self::Partly => "mixed",
            Self::No => "fail",
            Self::Untested => "skip",
        }
    }
}

impl fmt::Display for Support {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Works => "works",
            Self::Partly => "partly",
            Self::No => "no",
            Self::Untested => "untested",
        })
    }
}
