//! Many failures as a ranked list of their causes, and one cause in full.

use anyhow::{Context, Result};
use webmcp_conform::{CaseResult, Results};
use webmcp_conform_system::text;

/// With three lines for each, these and the scores stay within 400 lines.
const MAX_CAUSES: usize = 100;

/// A cause, with those of its cases that are of interest.
pub struct Ranked<'r> {
    pub title: &'r str,
    pub cases: Vec<&'r CaseResult>,
}

/// The causes of some failures, the one with most of them first.
pub fn rank<'r>(results: &'r Results, failures: &[&'r CaseResult]) -> Vec<Ranked<'r>> {
    let causes = results.causes_of(failures.iter().copied());
    let mut ranked: Vec<_> = causes.map(|(cause, cases)| Ranked { title: &cause.title, cases }).collect();
    ranked.sort_by_key(|cause| std::cmp::Reverse(cause.cases.len()));
    ranked
}

/// The cause that a case failed by, with all of its cases.
pub fn cause_of<'r>(results: &'r Results, id: &str) -> Result<Ranked<'r>> {
    let case = results.cases.iter().find(|case| case.id == id);
    let case = case.with_context(|| format!("`{id}` is not among the cases that ran"))?;
    let all = rank(results, &Vec::from_iter(&results.cases));
    let found = all.into_iter().find(|cause| cause.cases.iter().any(|case| case.id == id));
    found.with_context(|| {
        format!("`{id}` has no cause: it is a {} case, and its status is {}", case.level, case.status)
    })
}

impl Ranked<'_> {
    pub fn heading(&self) -> String {
        let mut rules: Vec<_> = self.cases.iter().map(|case| &case.rule).collect();
        rules.sort_unstable();
        rules.dedup();
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        format!("{} ({} in {})", self.title, counted(self.cases.len(), "case"), counted(rules.len(), "rule"))
    }
}

/// Each cause with its smallest case, and the command that shows the first in full.
pub fn list(results: &Results, ranked: &[Ranked<'_>]) -> String {
    let count = |causes: &[Ranked<'_>]| causes.iter().map(|cause| cause.cases.len()).sum::<usize>();
    let line = |text: &str| text::shorten(text.lines().next().unwrap_or_default(), 200);
    let mut lines = vec![format!("{} unexpected failures, by cause:\n", count(ranked))];
    let (shown, rest) = ranked.split_at(ranked.len().min(MAX_CAUSES));
    for (cause, number) in shown.iter().zip(1..) {
        let CaseResult { id, title, message, .. } = cause.cases[0];
        lines.push(format!("{number:>3}. {}", cause.heading()));
        lines.push(format!("     {id}: {}", line(title)));
        lines.push(format!("     {}", line(message.as_deref().unwrap_or_default())));
    }
    if !rest.is_empty() {
        lines.push(format!("     and {} more causes, with {} cases", rest.len(), count(rest)));
    }
    if let Some(first) = ranked.first() {
        let command = cause_command(results, &first.cases[0].id);
        lines.push(format!("\nTo see a cause in full, name one of its cases:\n  {command}\n"));
    }
    lines.join("\n")
}

/// Causes come from a whole run, so the command selects the same cases again.
fn cause_command(results: &Results, id: &str) -> String {
    let shard = results.selection.shard.map(|shard| format!("--shard={}/{}", shard.index, shard.count));
    let rest = results.selection.filters.iter().chain(&shard).chain(&results.arguments).map(String::as_str);
    text::command_line(["webmcp-conform", "run", "--cause", id].into_iter().chain(rest))
}
