//! Counting verdicts. Levels are scored apart, and every case stays in its denominator.

use std::fmt;

use webmcp_conform_core::{CaseResult, Level, Status};

/// What a case counts towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    Level(Level),
    Unreviewed,
}

impl Tier {
    pub const SCORED: [Self; 3] =
        [Self::Level(Level::Documented), Self::Level(Level::Interop), Self::Level(Level::Fidelity)];
    pub const UNSCORED: [Self; 2] = [Self::Level(Level::Disputed), Self::Unreviewed];

    pub fn of(case: &CaseResult) -> Self {
        if case.unreviewed { Self::Unreviewed } else { Self::Level(case.level) }
    }

    pub fn is_scored(self) -> bool {
        matches!(self, Self::Level(level) if level.is_scored())
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Level(Level::Documented) => "A published document says so.",
            Self::Level(Level::Interop) => "No document says so, but Chromium does it.",
            Self::Level(Level::Fidelity) => "What the agent asks for is what happens.",
            Self::Level(Level::Disputed) => "The sources conflict. Never scored.",
            Self::Unreviewed => "From the fuzzer, with no source behind it yet. Never scored.",
        }
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Unreviewed => f.write_str("unreviewed"),
        }
    }
}

/// How one run did on a set of cases.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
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

impl Score {
    /// `None` is a case that should have run and did not.
    pub fn count(statuses: impl Iterator<Item = Option<Status>>, is_full: bool) -> Self {
        let mut score = Self { is_full, ..Self::default() };
        for status in statuses {
            *match status {
                Some(Status::Pass) => &mut score.passed,
                Some(Status::Fail) => &mut score.failed,
                Some(Status::Timeout | Status::Crash | Status::Error) => &mut score.broke,
                Some(Status::Skip) => &mut score.skipped,
                None => &mut score.missing,
            } += 1;
        }
        score
    }

    pub fn total(&self) -> usize {
        self.passed + self.failed + self.broke + self.skipped + self.missing
    }

    /// Rounded down, so that only a clean sheet is 100. A flagged run has none.
    pub fn percent(&self) -> Option<usize> {
        (self.passed * 100).checked_div(self.total()).filter(|_| self.is_full)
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
        let counts =
            [(self.failed + self.broke, "failed"), (self.skipped, "skipped"), (self.missing, "not run")];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        counts.map(|(count, words)| format!("{count} {words}")).collect::<Vec<_>>().join(", ")
    }

    /// One word for the whole, which the style sheet gives a colour.
    pub fn class(&self) -> &'static str {
        match (self.passed, self.failed + self.broke) {
            (0, 0) if self.skipped > 0 => "skip",
            (0, 0) => "missing",
            (0, _) => "fail",
            (passed, _) if passed == self.total() => "pass",
            _ => "mixed",
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.total() {
            0 => f.write_str("no cases"),
            total if self.is_full => write!(f, "{}/{total}", self.passed),
            _ => write!(f, "{} passed", self.passed),
        }
    }
}
