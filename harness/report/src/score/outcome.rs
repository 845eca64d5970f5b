//! The ways in which a case or a rule can end, as a report tells them apart.

use webmcp_conform_core::Status;

/// From best to worst. A rule has the worst outcome of its cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Passed,
    Skipped,
    /// The case should have run and did not.
    Missing,
    /// A timeout, crash or error.
    Broke,
    Failed,
}

impl Outcome {
    /// In the order of a bar.
    pub const ALL: [Self; 5] = [Self::Passed, Self::Failed, Self::Broke, Self::Skipped, Self::Missing];

    pub fn of(status: Status) -> Self {
        match status {
            Status::Pass => Self::Passed,
            Status::Fail => Self::Failed,
            Status::Timeout | Status::Crash | Status::Error => Self::Broke,
            Status::Skip => Self::Skipped,
        }
    }

    /// The class that gives it a colour in the style sheet.
    pub fn class(self) -> &'static str {
        match self {
            Self::Passed => "pass",
            Self::Failed => "fail",
            Self::Broke => "error",
            Self::Skipped => "skip",
            Self::Missing => "missing",
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Broke => "timeout, crash or error",
            Self::Skipped => "skipped",
            Self::Missing => "not run",
        }
    }
}
