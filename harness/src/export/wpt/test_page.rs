//! The HTML file that WPT runs as a test.

use askama::Template;
use serde_json::Value;
use webmcp_conform_core::{Capability, Case, Level, Rule};

use super::addresses::SUBSTITUTION;

/// WPT asks every test for a link, and not every rule has a document behind it.
const EXPLAINER: &str = "https://github.com/webmachinelearning/webmcp/blob/main/declarative-api-explainer.md";

/// With more loads and steps than this to wait for, a late browser may not fit WPT's usual ten seconds.
const MANY_WAITS: usize = 3;

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<!DOCTYPE html>
<meta charset="utf-8">
<title>WebMCP declarative API: {{ title }}</title>
{%- for link in links %}
<link rel="help" href="{{ link }}">
{%- endfor %}
<meta name="assert" content="{{ rule.text }}">
{%- if is_long %}
<meta name="timeout" content="long">
{%- endif %}
<!-- Tentative: {{ doubt }}. -->
<script src="/resources/testharness.js"></script>
<script src="/resources/testharnessreport.js"></script>
{%- if has_input %}
<script src="/resources/testdriver.js"></script>
<script src="/resources/testdriver-actions.js"></script>
<script src="/resources/testdriver-vendor.js"></script>
{%- endif %}
<script src="resources/driver.js"></script>
<script src="resources/judge.js"></script>
<script type="application/json" id="cases">
{{ cases|safe }}
</script>
<script src="resources/run-cases.js"></script>"#
)]
pub struct TestPage<'a> {
    rule: &'a Rule,
    title: &'a str,
    links: Vec<&'a str>,
    /// Why the test is tentative.
    doubt: &'static str,
    is_long: bool,
    has_input: bool,
    cases: String,
}

impl<'a> TestPage<'a> {
    /// The cases are all of one rule, and `described` has an element for each.
    pub fn new(rule: &'a Rule, cases: &[&'a Case], described: &[Value]) -> Self {
        let sources = rule.sources.iter().filter_map(|source| source.split_whitespace().next());
        let mut links: Vec<_> =
            sources.filter(|url| url.starts_with("https://") || url.starts_with("http://")).collect();
        links.dedup();
        if links.is_empty() {
            links.push(EXPLAINER);
        }
        let doubt = match rule.level {
            _ if cases[0].unreviewed => "a fuzzer found this, and no source backs it yet",
            Level::Documented => "the linked documents say this, but none of them is a standard for this API",
            Level::Fidelity => "no document says this yet; it is an invariant that agents rely on",
            _ => "no document says this yet; it is what Chromium does",
        };
        Self {
            rule,
            title: if let [only] = cases { &only.title } else { &rule.id },
            links,
            doubt,
            is_long: cases.iter().map(|case| waits_in(case)).sum::<usize>() > MANY_WAITS,
            has_input: cases.iter().any(|case| case.scenario.needs.contains(&Capability::Input)),
            cases: script_text(described),
        }
    }

    /// What stands between the file's name and its extension.
    pub fn flags(&self) -> &'static str {
        if self.cases.contains(SUBSTITUTION) { ".tentative.sub.https" } else { ".tentative.https" }
    }
}

fn waits_in(case: &Case) -> usize {
    1 + case.scenario.steps.iter().filter(|step| !step.is_reading()).count()
}

/// The cases as JSON with a line for each field, or for each item of a list of objects.
fn script_text(cases: &[Value]) -> String {
    let field = |(key, value): (&String, &Value)| match value.as_array() {
        Some(items) if items.len() > 1 && items[0].is_object() => {
            let lines: Vec<_> = items.iter().map(|item| format!("    {item}")).collect();
            format!("  \"{key}\": [\n{}\n  ]", lines.join(",\n"))
        }
        _ => format!("  \"{key}\": {value}"),
    };
    let case =
        |case: &Value| case.as_object().into_iter().flatten().map(field).collect::<Vec<_>>().join(",\n");
    let json = format!("[{{\n{}\n}}]", cases.iter().map(case).collect::<Vec<_>>().join("\n}, {\n"));
    // These two are all that can end a script element or keep it from ending.
    json.replace("</", "<\\/").replace("<!", "\\u003c!")
}
