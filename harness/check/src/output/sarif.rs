//! A SARIF 2.1.0 log in three parts, so that results need not wait in memory.

use std::path::{MAIN_SEPARATOR, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use url::Url;

use crate::{CheckRule, Diagnostic, RULES, Severity};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// Everything before the first result.
pub fn opening() -> String {
    let describe = |rule: &&CheckRule| {
        json!({
            "id": rule.name,
            "shortDescription": plain(rule.summary),
            "fullDescription": plain(&format!("{} {}", rule.summary, consequence(rule))),
            "help": plain(&format!(
                "{} Each result says how to fix it. To turn the rule off, pass `--allow {}`.",
                rule.summary, rule.name
            )),
            "defaultConfiguration": { "level": level(rule) },
        })
    };
    let rules: Vec<_> = RULES.iter().map(describe).collect();
    let tool = json!({ "driver": { "name": "webmcp-conform", "version": env!("CARGO_PKG_VERSION"), "rules": rules } });
    format!(
        r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"tool":{tool},"columnKind":"unicodeCodePoints","results":["#
    )
}

/// Appends a page's results, each after a comma. The caller drops the log's first comma.
pub fn write(out: &mut Vec<u8>, file: &Path, diagnostics: &[Diagnostic]) {
    let uri = std::cell::LazyCell::new(|| uri(file));
    for Diagnostic { rule, message, help, start, end, is_rendered, .. } in diagnostics {
        let region = json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column });
        let mut place = json!({ "artifactLocation": { "uri": *uri } });
        if !is_rendered {
            place["region"] = region;
        }
        let result = json!({
            "ruleId": rule.name,
            "level": level(rule),
            "message": plain(&format!("{message}. Fix: {help}.")),
            "locations": [{ "physicalLocation": place }],
        });
        out.extend(b",\n");
        serde_json::to_writer(&mut *out, &result).expect("a result is plain data");
    }
}

/// Everything after the last result. `errors` say which pages could not be checked.
pub fn closing(errors: &[String]) -> String {
    let notes: Vec<_> =
        errors.iter().map(|error| json!({ "level": "error", "message": plain(error) })).collect();
    let invocation = json!({ "executionSuccessful": errors.is_empty(), "toolExecutionNotifications": notes });
    format!("\n],\"invocations\":[{invocation}]}}]}}\n")
}

fn level(rule: &CheckRule) -> &'static str {
    match rule.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Advice => "note",
    }
}

fn consequence(rule: &CheckRule) -> &'static str {
    match rule.severity {
        Severity::Error => "The form is then no tool, or a call to it cannot succeed.",
        Severity::Warning => "An agent then sees less than the author meant, or something else.",
        Severity::Advice => "This is advice, judged from signs in the markup.",
    }
}

/// In SARIF's plain text, braces make placeholders and `[text](target)` makes a link. Brackets have
/// no escape outside a link, so a space keeps a page's text from becoming one.
fn plain(text: &str) -> Value {
    json!({ "text": text.replace("](", "] (").replace('{', "{{").replace('}', "}}") })
}

fn uri(file: &Path) -> String {
    let address = Url::parse(&file.to_string_lossy()).ok().filter(|url| url.scheme().starts_with("http"));
    address.or_else(|| Url::from_file_path(file).ok()).map(String::from).unwrap_or_else(|| {
        let relative = file.strip_prefix(".").unwrap_or(file).to_string_lossy().replace(MAIN_SEPARATOR, "/");
        utf8_percent_encode(&relative, ESCAPED_IN_PATH).to_string()
    })
}
