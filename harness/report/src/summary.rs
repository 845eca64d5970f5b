//! The Markdown summary for a CI job.

use std::fmt::{self, Write};

use crate::causes::RankedCause;
use crate::escape::{markdown, markdown_prose};
use crate::report::{Column, Report};
use crate::score::Tier;
use crate::{Run, counted};

/// GitHub refuses a job summary above 1 MiB.
const MAX_CAUSES: usize = 25;

pub fn render(report: &Report<'_>) -> Result<String, fmt::Error> {
    let mut out = String::from("## WebMCP Declarative API conformance\n\n");
    let revision = report.revision().map(|revision| format!(", suite revision {}", markdown(revision)));
    writeln!(out, "{}{}.\n", counted(report.rows.len(), "case"), revision.unwrap_or_default())?;
    for run in report.flagged() {
        writeln!(out, "{}", warning(run))?;
    }
    let [first, second, third] = Tier::SCORED_LEVELS;
    writeln!(out, "| Implementation | Date | {first} | {second} | {third} |\n|---|---|---|---|---|")?;
    for column in &report.columns {
        score_row(&mut out, column)?;
    }
    write!(out, "\n{} The numbers in brackets are cases.", crate::score::EXPLANATION)?;
    for (tier, size) in report.tiers().into_iter().filter(|(tier, _)| !tier.is_scored()) {
        write!(out, " Not scored: {}.", counted(size, &format!("{tier} case")))?;
    }
    out += "\n";
    feature_table(&mut out, report)?;
    for column in &report.columns {
        cause_list(&mut out, column)?;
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
    for (_, score) in &column.scores.levels {
        match score.cases.shortfall().as_str() {
            "" => write!(out, " {score} |")?,
            shortfall => write!(out, " {score} ({shortfall}) |")?,
        }
    }
    writeln!(out)
}

fn feature_table(out: &mut String, report: &Report<'_>) -> fmt::Result {
    let heads: String =
        report.columns.iter().map(|column| format!(" {} |", markdown(&column.run.label))).collect();
    writeln!(out, "\n| Feature |{heads}\n|---|{}", "---|".repeat(report.columns.len()))?;
    for feature in report.scored_features() {
        write!(out, "| {} |", markdown_prose(feature.name))?;
        for column in &report.columns {
            let (_, score) = column.headline(feature);
            write!(out, " {} |", score.support().map_or(score.to_string(), |support| support.to_string()))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn cause_list(out: &mut String, column: &Column<'_>) -> fmt::Result {
    // What is new comes first, so that known causes cannot push it off the list.
    let mut causes: Vec<_> = column.causes.ranked.iter().collect();
    causes.sort_by_key(|cause| cause.unexplained() == 0);
    let Some(first) = causes.first() else { return Ok(()) };
    let failures = column.causes.failures();
    let known = failures - causes.iter().map(|cause| cause.unexplained()).sum::<usize>();
    writeln!(out, "\n### {}\n", markdown(&column.run.info().to_string()))?;
    writeln!(
        out,
        "<details{}><summary>{} from {}, {known} of them known</summary>\n",
        if first.unexplained() > 0 { " open" } else { "" },
        counted(failures, "scored failure"),
        counted(causes.len(), "cause"),
    )?;
    for cause in causes.iter().take(MAX_CAUSES) {
        cause_item(out, cause)?;
    }
    if causes.len() > MAX_CAUSES {
        writeln!(out, "- and {} more, which the site lists", causes.len() - MAX_CAUSES)?;
    }
    writeln!(out, "\n</details>")
}

fn cause_item(out: &mut String, cause: &RankedCause<'_>) -> fmt::Result {
    let (size, smallest) = (counted(cause.cases.len(), "case"), markdown(&cause.cases[0].id));
    write!(out, "- **{size}** {} (see {smallest})", markdown_prose(cause.title))?;
    if let Some((reason, count)) = cause.reasons().first() {
        write!(out, " {count} known: {}", markdown_prose(reason))?;
    }
    writeln!(out)
}
