//! Counts of cases by outcome. They are shown beside a score, and are no part of it.

use std::fmt;

use super::Outcome;

/// How many of a set of cases ended in each way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub passed: usize,
    /// Timeouts, crashes and errors included.
    pub failed: usize,
    pub skipped: usize,
    missing: usize,
    /// The run has no flag, so its denominator can be trusted.
    pub is_full: bool,
}

impl Counts {
    pub fn of(outcomes: impl Iterator<Item = Outcome>, is_full: bool) -> Self {
        let mut counts = Self { is_full, ..Self::default() };
        for outcome in outcomes {
            *match outcome {
                Outcome::Passed => &mut counts.passed,
                Outcome::Failed | Outcome::Broke => &mut counts.failed,
                Outcome::Skipped => &mut counts.skipped,
                Outcome::Missing => &mut counts.missing,
            } += 1;
        }
        counts
    }

    pub fn total(&self) -> usize {
        self.passed + self.failed + self.skipped + self.missing
    }

    /// What did not pass, such as `2 failed, 1 skipped`.
    pub fn shortfall(&self) -> String {
        let counts = [
            (self.failed, Outcome::Failed),
            (self.skipped, Outcome::Skipped),
            (self.missing, Outcome::Missing),
        ];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        counts.map(|(count, outcome)| format!("{count} {}", outcome.words())).collect::<Vec<_>>().join(", ")
    }

    /// One word for the whole, which the style sheet gives a colour.
    pub fn class(&self) -> &'static str {
        match (self.passed, self.failed) {
            (0, 0) if self.skipped > 0 => "skip",
            (0, 0) => "missing",
            (0, _) => "fail",
            (passed, _) if passed == self.total() => "pass",
            _ => "mixed",
        }
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.total() {
            total if total == self.missing => f.write_str(Outcome::Missing.words()),
            total if total == self.skipped => f.write_str(Outcome::Skipped.words()),
            total if self.is_full => write!(f, "{}/{total}", self.passed),
            _ => write!(f, "{} passed", self.passed),
        }
    }
}
