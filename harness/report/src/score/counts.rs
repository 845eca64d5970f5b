//! Counts of cases by verdict. They are shown beside a score, and are no part of it.

use std::fmt;

use webmcp_conform_core::Status;

/// How many of a set of cases ended in each way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub passed: usize,
    failed: usize,
    /// Timeouts, crashes and errors.
    broke: usize,
    skipped: usize,
    missing: usize,
    /// The run has no flag, so its denominator can be trusted.
    pub is_full: bool,
}

/// A stretch of a bar.
pub struct Part {
    pub class: &'static str,
    pub words: &'static str,
    pub count: usize,
}

impl Counts {
    /// `None` is a case that should have run and did not.
    pub fn of(statuses: impl Iterator<Item = Option<Status>>, is_full: bool) -> Self {
        let mut counts = Self { is_full, ..Self::default() };
        for status in statuses {
            *match status {
                Some(Status::Pass) => &mut counts.passed,
                Some(Status::Fail) => &mut counts.failed,
                Some(Status::Timeout | Status::Crash | Status::Error) => &mut counts.broke,
                Some(Status::Skip) => &mut counts.skipped,
                None => &mut counts.missing,
            } += 1;
        }
        counts
    }

    pub fn total(&self) -> usize {
        self.passed + self.failed + self.broke + self.skipped + self.missing
    }

    /// Timeouts, crashes and errors included.
    pub fn failures(&self) -> usize {
        self.failed + self.broke
    }

    /// Every kind of part, even if it is empty.
    pub fn legend(&self) -> [Part; 5] {
        [
            ("pass", "passed", self.passed),
            ("fail", "failed", self.failed),
            ("error", "timeout, crash or error", self.broke),
            ("skip", "skipped", self.skipped),
            ("missing", "not run", self.missing),
        ]
        .map(|(class, words, count)| Part { class, words, count })
    }

    pub fn parts(&self) -> impl Iterator<Item = Part> {
        self.legend().into_iter().filter(|part| part.count > 0)
    }

    /// What did not pass, such as `2 failed, 1 skipped`.
    pub fn shortfall(&self) -> String {
        let counts = [(self.failures(), "failed"), (self.skipped, "skipped"), (self.missing, "not run")];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        counts.map(|(count, words)| format!("{count} {words}")).collect::<Vec<_>>().join(", ")
    }

    /// One word for the whole, which the style sheet gives a colour.
    pub fn class(&self) -> &'static str {
        match (self.passed, self.failures()) {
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
            total if total == self.missing => f.write_str("not run"),
            total if total == self.skipped => f.write_str("skipped"),
            total if self.is_full => write!(f, "{}/{total}", self.passed),
            _ => write!(f, "{} passed", self.passed),
        }
    }
}
