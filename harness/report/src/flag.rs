//! The reasons why a run is not a full score.

use std::fmt;

use crate::counted;
use crate::escape::one_line;

/// Something that a reader must know before trusting a run's figures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flag {
    /// The run stopped before every case had a verdict.
    Interrupted,
    /// Only the cases that match these filters were run.
    Filtered(Vec<String>),
    /// Only these shards of `count` are there.
    MissingShards {
        /// The numbers of the shards that are there.
        present: Vec<usize>,
        /// How many there should be.
        count: usize,
    },
    /// The results hold only a part of the suite.
    Partial {
        /// How many cases they hold.
        cases: usize,
        /// How many the suite has.
        of: usize,
    },
    /// So many cases have more than one result, and `conflicting` of them have different ones.
    Duplicated {
        /// How many cases were run more than once.
        cases: usize,
        /// How many of those ended in different ways.
        conflicting: usize,
    },
    /// The suite revision is not the report's, or is not stated.
    OtherRevision {
        /// The revision of the suite that this run used, if it says.
        own: Option<String>,
        /// The one that the report shows.
        report: String,
    },
}

impl Flag {
    /// A word or two for the flag.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Interrupted => "incomplete",
            Self::Filtered(_) => "filtered",
            Self::MissingShards { .. } => "missing shards",
            Self::Partial { .. } => "partial",
            Self::Duplicated { .. } => "duplicated",
            Self::OtherRevision { own: Some(_), .. } => "different revision",
            Self::OtherRevision { own: None, .. } => "unknown revision",
        }
    }

    /// Whether cases of the suite have no result.
    pub(crate) fn is_gap(&self) -> bool {
        !matches!(self, Self::Duplicated { .. } | Self::OtherRevision { .. })
    }

    /// A sentence, in which `quote` has made safe what the results file says.
    pub(crate) fn explain(&self, quote: fn(&str) -> String) -> String {
        match self {
            Self::Interrupted => "The run stopped before it finished.".into(),
            Self::Filtered(filters) => {
                format!("Only cases that match {} were run.", quote(&filters.join(", ")))
            }
            Self::MissingShards { present, count } => {
                let present: Vec<_> = present.iter().map(ToString::to_string).collect();
                format!("Of {count} shards, the results have only number {}.", present.join(", "))
            }
            Self::Partial { cases, of } => {
                format!("The results have {}, and the suite has {of}.", counted(*cases, "case"))
            }
            Self::Duplicated { cases, conflicting } => format!(
                "More than one result was given for {}, with different statuses for {conflicting}. \
                 The worst counts.",
                counted(*cases, "case")
            ),
            Self::OtherRevision { own: Some(own), report } => {
                format!("It ran suite revision {}, not {}.", quote(own), quote(report))
            }
            Self::OtherRevision { own: None, report } => {
                format!("It does not say whether it ran suite revision {}.", quote(report))
            }
        }
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explain(one_line))
    }
}
