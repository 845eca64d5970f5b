//! Cases as files for other runners.

mod description;
mod plain;
mod wpt;

use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use webmcp_conform_core::{Case, FORMAT, Suite, SuiteStamp};
use webmcp_conform_system::folder::Folder;

/// What to export cases as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// An .html and a .json file for each case, for a runner of your own
    Plain,
    /// testharness.js files for web-platform-tests
    Wpt,
}

impl Format {
    /// Where the [`Index`] is within an export.
    pub fn index_path(self) -> &'static str {
        match self {
            Self::Plain => "index.json",
            Self::Wpt => "resources/index.json",
        }
    }
}

/// What an export holds, and what it does not.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Index {
    /// The version of the format.
    pub format: u32,
    /// Which suite was exported.
    pub suite: SuiteStamp,
    /// The cases that were written.
    pub cases: Vec<Exported>,
    /// Those that were not.
    pub left_out: Vec<LeftOut>,
}

/// A case and the file that defines it, relative to the export.
#[derive(Debug, Serialize, Deserialize)]
pub struct Exported {
    /// The case's id.
    pub id: String,
    /// The file that holds it, relative to the folder.
    pub file: String,
}

/// A case that the format cannot express.
#[derive(Debug, Serialize, Deserialize)]
pub struct LeftOut {
    /// The case's id.
    pub id: String,
    /// Why the format cannot hold it.
    pub reason: String,
}

/// Writes cases of a suite to a folder, in place of any earlier export there.
pub fn write(format: Format, suite: &Suite, cases: &[&Case], out: &Path) -> Result<Index> {
    cases.iter().try_for_each(|case| suite.ensure_recorded(case))?;
    let (mut kept, mut left_out) = (Vec::new(), Vec::new());
    for &case in cases {
        match (format == Format::Wpt).then(|| wpt::obstacle(case, suite.rule(case))).flatten() {
            Some(reason) => left_out.push(LeftOut { id: case.id.clone(), reason: reason.into() }),
            None => kept.push(case),
        }
    }
    let reasons = left_out.iter().map(|LeftOut { id, reason }| format!("\n  {id}: {reason}"));
    ensure!(!kept.is_empty(), "none of the cases can be exported{}", reasons.collect::<String>());

    let mut folder = Folder::open(out, ".export-files");
    let cases = match format {
        Format::Plain => plain::write(suite, &kept, &mut folder)?,
        Format::Wpt => wpt::write(suite, &kept, &mut folder)?,
    };
    let index = Index { format: FORMAT, suite: suite.stamp(), cases, left_out };
    folder.write(format.index_path(), serde_json::to_string_pretty(&index)? + "\n")?;
    folder.finish().map(|()| index)
}
