//! Each implementation's defects in Markdown, one for each cause, to paste into a bug tracker.

use std::fmt::{self, Write};

use indexmap::IndexMap;
use serde_json::json;
use webmcp_conform_core::{CaseResult, Level};
use webmcp_conform_system::text;

use crate::escape::{markdown, markdown_block};
use crate::{Run, counted};

pub fn render(runs: &[Run]) -> Result<String, fmt::Error> {
    let mut out = String::new();
    for run in runs {
        // Where the documents are silent, to differ from Chromium is no defect.
        let is_defect = |case: &&CaseResult| {
            case.status.is_failure()
                && !case.unreviewed
                && matches!(case.level, Level::Documented | Level::Fidelity)
        };
        let mut causes = IndexMap::<_, Vec<_>>::new();
        for case in run.results.cases.iter().filter(is_defect) {
            causes.entry(case.known.as_ref().unwrap_or(&case.rule)).or_default().push(case);
        }
        if !causes.is_empty() {
            writeln!(out, "## {}\n", markdown(&run.info().to_string()))?;
        }
        for cases in causes.values() {
            let case = cases.iter().min_by_key(|case| size(case)).expect("a cause has a case");
            writeln!(out, "### {}\n", markdown(&case.id))?;
            writeln!(out, "{}", markdown_block(&describe(case, cases.len())?))?;
        }
    }
    Ok(out)
}

fn size(case: &CaseResult) -> usize {
    case.scenario.as_ref().map_or(0, |scenario| json!(scenario).to_string().len())
}

fn describe(case: &CaseResult, count: usize) -> Result<String, fmt::Error> {
    let mut out = String::new();
    let mut line =
        |label: &str, text: &str| writeln!(out, "{label:<10}{}", text.trim().replace('\n', "\n          "));
    case.known.iter().try_for_each(|reason| line("Defect", reason))?;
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
