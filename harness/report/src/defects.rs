//! Each implementation's defects in Markdown, one for each cause, to paste into a bug tracker.

use std::fmt::{self, Write};

use serde_json::json;
use webmcp_conform_core::{CaseResult, Level};
use webmcp_conform_system::text;

use crate::causes::RankedCause;
use crate::counted;
use crate::escape::{markdown, markdown_block};
use crate::report::Report;

pub fn render(report: &Report<'_>) -> Result<String, fmt::Error> {
    let mut out = String::new();
    for column in &report.columns {
        let causes = column.causes.ranked.iter();
        let defects: Vec<_> = causes.filter_map(|cause| Some((cause, evidence(cause)?))).collect();
        if !defects.is_empty() {
            writeln!(out, "## {}\n", markdown(&column.run.info().to_string()))?;
        }
        for (cause, case) in defects {
            writeln!(out, "### {}\n", markdown(&case.id))?;
            writeln!(out, "{}", markdown_block(&describe(cause, case)?))?;
        }
    }
    Ok(if out.is_empty() { "No `documented` or `fidelity` case fails.\n".into() } else { out })
}

/// A case that shows the cause to be a defect. Where the documents are silent, to differ from Chromium is none.
fn evidence<'a>(cause: &RankedCause<'a>) -> Option<&'a CaseResult> {
    cause.cases.iter().copied().find(|case| matches!(case.level, Level::Documented | Level::Fidelity))
}

fn describe(cause: &RankedCause<'_>, case: &CaseResult) -> Result<String, fmt::Error> {
    let mut out = String::new();
    let mut line =
        |label: &str, text: &str| writeln!(out, "{label:<10}{}", text.trim().replace('\n', "\n          "));
    line("Defect", cause.title)?;
    cause.reasons().iter().try_for_each(|(reason, _)| line("Known", reason))?;
    let count = cause.cases.len();
    line("Rule", &format!("{} ({}); {} with this cause", case.rule, case.level, counted(count, "case")))?;
    if let Some(scenario) = &case.scenario {
        line("HTML", &scenario.html)?;
        scenario.handlers.iter().try_for_each(|handler| line("Handler", &json!(handler).to_string()))?;
        scenario.steps.iter().try_for_each(|step| line("Step", &json!(step).to_string()))?;
    }
    match case.checks.iter().find(|check| !check.passes()) {
        Some(check) => {
            line("At", &check.path)?;
            for (label, side) in [("Expected", &check.expected), ("Actual", &check.actual)] {
                line(
                    label,
                    &side.as_ref().map_or("nothing".into(), |value| text::shorten(&value.to_string(), 400)),
                )?;
            }
        }
        None => line("Actual", case.message.as_deref().unwrap_or(&case.status.to_string()))?,
    }
    Ok(out)
}
