//! Rules: the statements that cases test, each with its authority.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::is_default;

/// One statement about the API.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// What cases cite it by.
    pub id: String,
    /// How much authority it has.
    pub level: Level,
    /// The part of the API that it is about, as a web developer would name it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feature: Option<String>,
    /// The statement itself. Backticks mark code.
    pub text: String,
    /// Each is a URL, or a browser and its version; a note may follow a space.
    pub sources: Vec<String>,
    /// The statements of the guide that it covers, such as `G5`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guide: Vec<String>,
}

/// How much authority a rule has. Levels are scored apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// A document says so.
    Documented,
    /// The documents are silent, Chromium does it, and it is no defect.
    Interop,
    /// An invariant of this suite, such as that what the agent sent is what is submitted.
    Fidelity,
    /// The sources conflict. Shown, never scored.
    Disputed,
}

impl Level {
    /// Every level, in the order of a table's rows.
    pub const ALL: [Self; 4] = [Self::Documented, Self::Interop, Self::Fidelity, Self::Disputed];

    /// Whether a failure at this level counts against an implementation.
    pub fn is_scored(self) -> bool {
        self != Self::Disputed
    }
}

impl std::fmt::Display for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
