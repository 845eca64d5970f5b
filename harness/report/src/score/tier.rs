//! The groups of cases that are scored apart, or not at all.

use std::fmt;

use webmcp_conform_core::{CaseResult, Level};

/// What a case counts towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    Level(Level),
    Unreviewed,
}

impl Tier {
    pub const SCORED_LEVELS: [Level; 3] = [Level::Documented, Level::Interop, Level::Fidelity];

    pub fn all() -> impl Iterator<Item = Self> {
        Level::ALL.into_iter().map(Self::Level).chain([Self::Unreviewed])
    }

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
