//! A failed case, explained for a terminal.

use webmcp_conform_core::{CaseResult, LogLine, Rule, diff};
use webmcp_conform_system::text;

/// A longer page would push the rest off the screen. The results file has all of it.
const MAX_PAGE_CHARACTERS: usize = 2000;

/// The rule and its sources, the HTML and steps, a diff of each failed check, the log, and how to rerun it.
pub fn explain(result: &CaseResult, rule: &Rule, rerun: &str) -> String {
    let mut out = String::new();
    let mut section = |label: &str, body: &str| {
        out += &text::labelled(&format!("  {label}"), 10, body.trim_matches('\n').lines());
    };
    section("case", &result.title);
    section("rule", &format!("{} ({}): {}", rule.id, rule.level, rule.text));
    section("source", &rule.sources.join("\n"));
    if let Some(scenario) = &result.scenario {
        section("html", &text::shorten(&scenario.html, MAX_PAGE_CHARACTERS));
        section("on", &json_lines(&scenario.handlers));
        section("steps", &json_lines(&scenario.steps));
    }
    for check in result.checks.iter().filter(|check| !check.passes()) {
        section("at", &format!("{}   (- expected, + actual)\n{}", check.path, diff::unified(check)));
    }
    section(
        if result.checks.is_empty() { "error" } else { "first" },
        result.message.as_deref().unwrap_or_default(),
    );
    section("log", &result.log.iter().map(log_lines).collect::<String>());
    section("rerun", rerun);
    text::printable(&out).into_owned()
}

fn log_lines(line: &LogLine) -> String {
    let when = if line.step == 0 { "load".into() } else { format!("step {}", line.step) };
    let stack: String = line.stack.iter().map(|frame| format!("    {frame}\n")).collect();
    format!("{when}: {}: {}\n{stack}", line.kind, line.text)
}

fn json_lines(items: &[impl serde::Serialize]) -> String {
    items.iter().map(|item| serde_json::to_string(item).expect("scenarios are plain data") + "\n").collect()
}
