//! What `run` prints.

use std::time::Duration;

use anyhow::Result;
use webmcp_conform::{CaseResult, Expectations, Level, Results, Status, Suite, failure};
use webmcp_conform_report::Scorecard;

use super::{Outcome, console, ranking};

/// More unexpected failures than this are listed by cause, and not one by one.
const FEW_FAILURES: usize = 12;
/// The other surprises take a line each.
const MAX_NOTES: usize = 20;

/// How much to say of a run's cases.
#[derive(Clone, Copy)]
pub enum Detail<'a> {
    /// What is unexpected: in full if there is little of it, and else by cause.
    Surprises,
    /// Every case that did not pass.
    Everything,
    /// The cause that this case failed by.
    CauseOf(&'a str),
}

/// Explains the surprises, then gives the scores.
pub fn print(
    suite: &Suite,
    results: &Results,
    expectations: &Expectations,
    detail: Detail<'_>,
    elapsed: Duration,
) -> Result<Outcome> {
    let show = |result: &CaseResult| -> Result<()> {
        let Some(note) = expectations.surprise(result).or_else(|| aside(result)) else { return Ok(()) };
        console::say(format!("{}: {note}", result.id))?;
        if result.status.is_failure() {
            let rerun = results.rerun_command(&result.id);
            console::say(failure::explain(result, &suite.rules[&result.rule], &rerun))?;
        }
        Ok(())
    };
    let (failures, others): (Vec<_>, Vec<_>) = (results.cases.iter())
        .filter(|result| expectations.surprise(result).is_some())
        .partition(|result| result.status.is_failure() && result.level.is_scored());
    let mut surprises = failures.len() + others.len();
    match detail {
        Detail::CauseOf(id) => {
            let cause = ranking::cause_of(results, id)?;
            console::say(format!("{}\n", cause.heading()))?;
            cause.cases.into_iter().try_for_each(show)?;
        }
        // Whoever asks for one case wants to see it, known or not.
        Detail::Surprises if results.cases.len() > 1 => {
            if failures.len() > FEW_FAILURES {
                console::say(ranking::list(results, &ranking::rank(results, &failures)))?;
            } else {
                failures.into_iter().try_for_each(show)?;
            }
            for result in others.iter().take(MAX_NOTES) {
                let note = expectations.surprise(result).unwrap_or_default().replace('\n', " ");
                console::say(format!("{}: {note}", result.id))?;
            }
            if others.len() > MAX_NOTES {
                console::say(format!(
                    "and {} more that do not end as listed; -v shows them",
                    others.len() - MAX_NOTES
                ))?;
            }
        }
        Detail::Surprises | Detail::Everything => results.cases.iter().try_for_each(show)?,
    }
    for id in expectations.retired_ids(suite) {
        console::say(format!(
            "{id}: the suite has retired this case; --update removes it from the expectations"
        ))?;
    }
    for id in expectations.unknown_ids(suite) {
        surprises += 1;
        console::say(format!("{id}: listed in the expectations, but the suite has no such case"))?;
    }

    console::say(format!(
        "{}\n{}\n\n{}",
        results.implementation,
        Scorecard::of(results),
        counts(&results.cases)
    ))?;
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

/// How the cases of each level ended.
fn counts(results: &[CaseResult]) -> String {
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
