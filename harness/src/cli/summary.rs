//! What `run` prints.

use std::time::Duration;

use anyhow::Result;
use webmcp_conform::{CaseResult, Expectations, Level, Results, Status, Suite, failure};

use super::{Outcome, console};

/// Explains each surprise, then scores each level apart.
pub fn print(
    suite: &Suite,
    results: &Results,
    expectations: &Expectations,
    verbose: bool,
    elapsed: Duration,
) -> Result<Outcome> {
    let mut surprises = 0;
    // Whoever asks for one case wants to see it, known or not.
    let verbose = verbose || results.cases.len() == 1;
    for result in &results.cases {
        let surprise = expectations.surprise(result);
        surprises += usize::from(surprise.is_some());
        if let Some(note) = surprise.or_else(|| verbose.then(|| aside(result)).flatten()) {
            console::say(format!("{}: {note}", result.id))?;
            if result.status.is_failure() {
                console::say(failure::explain(
                    result,
                    &suite.rules[&result.rule],
                    &results.rerun_command(&result.id),
                ))?;
            }
        }
    }
    for id in expectations.unknown_ids(suite) {
        surprises += 1;
        console::say(format!("{id}: listed in the expectations, but the suite has no such case"))?;
    }

    console::say(format!("{}\n{}", results.implementation, scores(&results.cases)))?;
    let known = results.cases.iter().filter(|result| result.known.is_some()).count();
    console::say(format!(
        "{} cases in {:.2} s{}: {surprises} unexpected, {known} known",
        results.cases.len(),
        elapsed.as_secs_f64(),
        if results.complete { "" } else { " (incomplete)" },
    ))?;
    Ok(Outcome::unexpected_if(surprises > 0))
}

/// Why a result that is no surprise is still not a pass.
fn aside(result: &CaseResult) -> Option<String> {
    let why = match (result.status, &result.known) {
        (Status::Pass, _) => return None,
        (Status::Skip, _) => result.message.clone().unwrap_or_default(),
        (_, Some(reason)) => format!("known: {reason}"),
        (_, None) => "disputed, not scored".into(),
    };
    Some(format!("{} ({why})", result.status))
}

fn scores(results: &[CaseResult]) -> String {
    let heading: String = Status::ALL.iter().map(|status| format!("{:>8}", status.to_string())).collect();
    let mut table = format!("{:12}{:>6}{heading}", "", "cases");
    let groups = Level::ALL.map(Some).into_iter().chain([None]);
    for level in groups {
        let cases: Vec<_> =
            results.iter().filter(|result| (!result.unreviewed).then_some(result.level) == level).collect();
        if !cases.is_empty() {
            let count = |status: &Status| {
                format!("{:>8}", cases.iter().filter(|case| case.status == *status).count())
            };
            let counts: String = Status::ALL.iter().map(count).collect();
            let name = level.map_or("unreviewed".into(), |level| level.to_string());
            let note = if level.is_some_and(Level::is_scored) { "" } else { "  not scored" };
            table += &format!("\n{name:12}{:>6}{counts}{note}", cases.len());
        }
    }
    table
}
