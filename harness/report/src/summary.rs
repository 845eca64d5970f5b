//! The Markdown summary for a CI job.

use std::fmt::{self, Write};

use webmcp_conform_core::Status;

use crate::escape::markdown;
use crate::report::{Column, Report};
use crate::score::Tier;
use crate::{Run, counted};

/// GitHub refuses a job summary above 1 MiB.
const MAX_LISTED: usize = 25;

pub fn render(report: &Report<'_>) -> Result<String, fmt::Error> {
    let mut out = String::from("## WebMCP Declarative API conformance\n\n");
    let revision = report.revision().map(|revision| format!(", suite revision {}", markdown(revision)));
    writeln!(out, "{}{}.\n", counted(report.rows.len(), "case"), revision.unwrap_or_default())?;
    for run in report.flagged() {
        writeln!(out, "{}", warning(run))?;
    }
    let [first, second, third] = Tier::SCORED;
    writeln!(out, "| Implementation | Date | {first} | {second} | {third} |\n|---|---|---|---|---|")?;
    for column in &report.columns {
        score_row(&mut out, column)?;
    }
    out += "\nLevels are scored apart, and a skip stays in the denominator.";
    for (tier, size) in report.tiers().into_iter().filter(|(tier, _)| !tier.is_scored()) {
        write!(out, " Not scored: {}.", counted(size, &format!("{tier} case")))?;
    }
    out += "\n";
    for column in &report.columns {
        failures(&mut out, column.run)?;
    }
    Ok(out)
}

/// A flagged run's flags, as a block quote.
fn warning(run: &Run) -> String {
    let lines = run.flags.iter().map(|flag| format!("> - {}: {}\n", flag.label(), flag.explain(markdown)));
    format!("> **Not a full score:** {}\n{}", markdown(&run.info().to_string()), lines.collect::<String>())
}

fn score_row(out: &mut String, column: &Column<'_>) -> fmt::Result {
    let run = column.run;
    write!(out, "| {}", markdown(&run.info().to_string()))?;
    if run.is_reference() {
        out.push_str(" (the model, not ranked)");
    }
    if let Some(caveat) = run.caveat() {
        write!(out, " **{caveat}**")?;
    }
    write!(out, " | {} |", run.day().unwrap_or_default())?;
    for (_, score) in &column.scores {
        match score.shortfall().as_str() {
            "" => write!(out, " {score} |")?,
            shortfall => write!(out, " {score} ({shortfall}) |")?,
        }
    }
    writeln!(out)
}

fn failures(out: &mut String, run: &Run) -> fmt::Result {
    let failed =
        run.results.cases.iter().filter(|case| case.status.is_failure() && Tier::of(case).is_scored());
    let (known, other): (Vec<_>, Vec<_>) = failed.partition(|case| case.known.is_some());
    let total = known.len() + other.len();
    if total == 0 {
        return Ok(());
    }
    writeln!(out, "\n### {}\n", markdown(&run.info().to_string()))?;
    let heading = format!("{}, {} of them known", counted(total, "failure"), known.len());
    writeln!(out, "<details{}><summary>{heading}</summary>\n", if other.is_empty() { "" } else { " open" })?;
    for case in other.iter().chain(&known).take(MAX_LISTED) {
        write!(out, "- {} ({})", markdown(&case.id), case.level)?;
        if case.status != Status::Fail {
            write!(out, " **{}**", case.status)?;
        }
        match (&case.known, &case.message) {
            (Some(reason), _) => writeln!(out, " known: {}", markdown(reason))?,
            (None, Some(message)) => writeln!(out, " {}", markdown(message))?,
            (None, None) => writeln!(out)?,
        }
    }
    if total > MAX_LISTED {
        writeln!(out, "- and {} more, which the site lists", total - MAX_LISTED)?;
    }
    writeln!(out, "\n</details>")
}
