//! The results file: all that a report needs, with no suite at hand.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use webmcp_conform_system::{files, text};

use crate::{
    Check, Executed, FORMAT, Info, Level, LogLine, Rule, Scenario, Tool, ensure_format, is_default, stored,
};

/// One run of one implementation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Results {
    /// The version of the format.
    pub format: u32,
    /// What was tested.
    pub implementation: Info,
    /// False if the run stopped before every selected case had a verdict.
    pub complete: bool,
    /// When the run started, in RFC 3339.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// The operating system that it ran on, such as `linux`, `macos` or `windows`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub os: Option<String>,
    /// Which suite was run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suite: Option<SuiteStamp>,
    /// Which part of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub selection: Selection,
    /// The arguments of `run` that choose this implementation and suite.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arguments: Vec<String>,
    /// The rules that the cases cite.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: Vec<Rule>,
    /// Why the scored cases failed, the largest cause first. Each failed one is in exactly one.
    #[serde(default)]
    pub causes: Vec<Cause>,
    /// The verdicts.
    pub cases: Vec<CaseResult>,
}

/// One defect, as far as the evidence shows, and the cases that it fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Cause {
    /// What goes wrong, in one line. Backticks mark code.
    pub title: String,
    /// The ids of the cases. The first is the smallest one that shows what the title says.
    pub cases: Vec<String>,
}

/// Which suite was run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SuiteStamp {
    /// A hash of what the cases assert.
    pub revision: String,
    /// How many cases the whole suite has.
    pub cases: usize,
}

/// Which part of the suite was asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Selection {
    /// A case is selected if it matches any of these, or if there are none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub filters: Vec<String>,
    /// The part of those cases to run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

/// Every `count`th case, starting with the `index`th, which counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Shard {
    /// Which part, from 1.
    pub index: usize,
    /// How many parts there are.
    pub count: usize,
}

impl std::str::FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
        let (index, count) = numbers.context("write a shard as I/N, such as 1/4")?;
        ensure!((1..=count).contains(&index), "I must be between 1 and N");
        Ok(Self { index, count })
    }
}

/// The verdict on one case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CaseResult {
    /// The case's id.
    pub id: String,
    /// The id of its rule.
    pub rule: String,
    /// That rule's level.
    pub level: Level,
    /// How the case ended.
    pub status: Status,
    /// What the case's file is about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub topic: String,
    /// The behaviour, in one line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    /// The case has no source or browser behind its expected values yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unreviewed: bool,
    /// The first difference, or why there was no observation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The reason that the expectations file gives for this deviation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known: Option<String>,
    /// What the implementation was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scenario: Option<Scenario>,
    /// Every assertion, passing or not. Empty if there was no observation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub checks: Vec<Check>,
    /// The tools that were listed at the end of a case that failed. They help to find its cause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tools: Option<Vec<Tool>>,
    /// What scripts printed and threw during a case that did not pass. It has no part in the verdict.
    #[serde(default, skip_serializing_if = "is_default")]
    pub log: Vec<LogLine>,
    /// The parts of a polyfill that the case ran, if they were recorded. They are never stored.
    #[serde(skip)]
    pub executed: Vec<Executed>,
}

/// How a case ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Every assertion holds.
    Pass,
    /// An assertion does not.
    Fail,
    /// The implementation lacks a capability. The case stays in the denominator.
    Skip,
    /// There was no answer in time, or the implementation is slower than the limit.
    Timeout,
    /// The implementation died.
    Crash,
    /// Its answer made no sense, or it refused the input.
    Error,
}

impl Status {
    /// Every status, in the order of a table's columns.
    pub const ALL: [Self; 6] = [Self::Pass, Self::Fail, Self::Skip, Self::Timeout, Self::Crash, Self::Error];

    /// Whether the case ran and did not pass.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Pass | Self::Skip)
    }
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

impl Results {
    /// Each cause that has any of these cases, with those of them that it has.
    pub fn causes_of<'r>(
        &'r self,
        cases: impl IntoIterator<Item = &'r CaseResult>,
    ) -> impl Iterator<Item = (&'r Cause, Vec<&'r CaseResult>)> {
        let by_id: HashMap<_, _> = cases.into_iter().map(|case| (&case.id, case)).collect();
        self.causes.iter().filter_map(move |cause| {
            let own: Vec<_> = cause.cases.iter().filter_map(|id| by_id.get(id).copied()).collect();
            (!own.is_empty()).then_some((cause, own))
        })
    }

    /// Reads a results file of this release or an earlier one.
    pub fn load(path: &Path) -> Result<Self> {
        let text = files::read_text(path, stored::MAX_RESULTS_BYTES)?;
        Self::parse(&text).with_context(|| path.display().to_string())
    }

    /// The same, from its text.
    pub fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        match serde_json::from_str::<Self>(text) {
            Ok(results) => ensure_format(results.format).map(|()| results),
            Err(error) if error.is_eof() => Err(error).context("the results file is truncated"),
            Err(error) => {
                // Another format's fields need not fit ours, and its version is the real cause.
                ensure_format(serde_json::from_str(text).map_or(FORMAT, |file: Versioned| file.format))?;
                Err(error).context("not a results file")
            }
        }
    }

    /// Writes the whole file, or leaves the old one.
    pub fn save(&self, path: &Path) -> Result<()> {
        files::write_atomically(path, format!("{}\n", text::printable(&serde_json::to_string(self)?)))
    }

    /// Refuses a run in which every case was skipped, and gives the commonest reason.
    pub fn ensure_tested(&self) -> Result<()> {
        if self.cases.iter().any(|case| case.status != Status::Skip) {
            return Ok(());
        }
        let mut reasons: Vec<_> = self.cases.iter().filter_map(|case| case.message.as_deref()).collect();
        reasons.sort_unstable();
        let commonest = reasons.chunk_by(|a, b| a == b).max_by_key(|same| same.len());
        let cause = commonest.map(|same| format!(", {} of them because: {}", same.len(), same[0]));
        bail!(
            "nothing was tested: {} skipped all {} cases{}",
            self.implementation,
            self.cases.len(),
            cause.unwrap_or_default()
        )
    }

    /// The command that runs one case again on the same implementation.
    pub fn rerun_command(&self, id: &str) -> String {
        let arguments = self.arguments.iter().map(String::as_str);
        text::command_line(["webmcp-conform", "run", id].into_iter().chain(arguments))
    }
}
