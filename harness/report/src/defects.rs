//! Each implementation's defects in Markdown, one for each cause, to paste into a bug tracker.

use std::fmt::{self, Write};

use indexmap::IndexMap;
use serde_json::json;
use webmcp_conform_core::{CaseResult, Level};
use webmcp_conform_system::text;

use crate::causes::Causes;
use crate::counted;
use crate::escape::{markdown, markdown_block};
use crate::report::Report;

struct Defect<'a> {
    title: &'a str,
    cases: Vec<&'a CaseResult>,
}

pub fn render(report: &Report<'_>) -> Result<String, fmt::Error> {
    let mut out = String::new();
    for column in &report.columns {
        let defects = defects(&column.causes);
        let shown: Vec<_> = defects.iter().filter_map(|defect| Some((defect, defect.evidence()?))).collect();
        if !shown.is_empty() {
            writeln!(out, "## {}\n", markdown(&column.run.info().to_string()))?;
        }
        for (defect, case) in shown {
            writeln!(out, "### {}\n", markdown(&case.id))?;
            writeln!(out, "{}", markdown_block(&describe(defect, case)))?;
        }
    }
    Ok(if out.is_empty() { "No `documented` or `fidelity` case fails.\n".into() } else { out })
}

/// One for each cause. A reason in the expectations says more than a cause that was worked out, so
/// the cases that share one are a defect of their own.
fn defects<'a>(causes: &Causes<'a>) -> Vec<Defect<'a>> {
    let mut defects = IndexMap::new();
    for cause in &causes.ranked {
        for &case in &cause.cases {
            let reason = case.known.as_deref();
            let new = || Defect { title: reason.unwrap_or(cause.title), cases: Vec::new() };
            defects
                .entry((reason, reason.is_none().then_some(cause.rank)))
                .or_insert_with(new)
                .cases
                .push(case);
        }
    }
    defects.into_values().collect()
}

impl<'a> Defect<'a> {
    /// A case that shows it to be a defect. Where the documents are silent, to differ from Chromium is none.
    fn evidence(&self) -> Option<&'a CaseResult> {
        self.cases.iter().copied().find(|case| matches!(case.level, Level::Documented | Level::Fidelity))
    }
}

fn describe(defect: &Defect<'_>, case: &CaseResult) -> String {
    let mut out = String::new();
    let mut line = |label: &str, body: &str| out += &text::labelled(label, 10, body.trim().split('\n'));
    line("Defect", defect.title);
    let count = defect.cases.len();
    line("Rule", &format!("{} ({}); {} with this cause", case.rule, case.level, counted(count, "case")));
    if let Some(scenario) = &case.scenario {
        line("HTML", &scenario.html);
        scenario.handlers.iter().for_each(|handler| line("Handler", &json!(handler).to_string()));
        scenario.steps.iter().for_each(|step| line("Step", &json!(step).to_string()));
    }
    match case.checks.iter().find(|check| !check.passes()) {
        Some(check) => {
            line("At", &check.path);
            for (label, side) in [("Expected", &check.expected), ("Actual", &check.actual)] {
                line(
                    label,
                    &side.as_ref().map_or("nothing".into(), |value| text::shorten(&value.to_string(), 400)),
                );
            }
        }
        None => line("Actual", case.message.as_deref().unwrap_or(&case.status.to_string())),
    }
    out
}
