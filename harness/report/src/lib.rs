//! Conformance reports from webmcp-conform results.
//!
//! [`merge`] joins results files into one [`Run`] per implementation and flags whatever keeps a run
//! from being a full score. [`publish`] writes runs in every format; a [`Comparison`] sets two of
//! them side by side. A [`Scorecard`] holds the scores of one run.

mod address;
mod badge;
mod causes;
mod comparison;
mod defects;
mod escape;
mod flag;
mod junit;
mod load;
mod placeholder;
mod report;
mod row;
mod run;
mod score;
mod site;
mod summary;
mod wptreport;

use std::path::Path;

use anyhow::{Result, ensure};
use webmcp_conform_system::folder::Folder;

pub use address::SiteAddress;
pub use comparison::{Comparison, Conclusion};
pub use flag::Flag;
pub use load::load;
pub use run::{Run, merge};
pub use score::{FeatureScore, Score, Scorecard, Support};

use report::Report;

/// The file in a report's folder that lists the others.
const MANIFEST: &str = ".report-files";

/// Writes the site and the other formats to a folder, in place of any earlier report there.
/// `address` is where it will be published, which the badges' Markdown needs.
pub fn publish(runs: &[Run], out: &Path, address: Option<&SiteAddress>) -> Result<()> {
    let report = Report::new(runs);
    ensure!(!report.rows.is_empty(), "the results have no cases");
    let mut folder = Folder::open(out, MANIFEST);
    folder.write("summary.md", summary::render(&report)?)?;
    folder.write("defects.md", defects::render(&report)?)?;
    folder.write("junit.xml", junit::render(runs)?)?;
    for column in &report.columns {
        folder.write(&wptreport::path(column.run), wptreport::render(column.run))?;
        for badge in badge::for_column(column) {
            folder.write(&format!("{}.svg", badge.path), badge.svg()?)?;
            folder.write(&format!("{}.json", badge.path), badge.shields_json())?;
        }
    }
    site::write(&report, address, &mut folder)?;
    folder.finish()
}

/// A number with its noun, such as `1 case` or `2 cases`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
