//! The formats that need a real parser to judge them.

use serde_json::{Value, json};

use crate::fixtures::{HOSTILE, assert_has, every_kind, hostile, reporting};
use crate::visitor::Visitor;

crate::trials!(; with_chromium:
    junit_is_red_only_for_scored_failures_with_no_known_reason,
    what_an_implementation_says_stays_text_in_every_format
);

/// Evaluates `query` on the document `xml`, as Chromium's XML parser reads a file.
fn from_xml(visitor: &mut Visitor, text: &str, query: &str) -> Value {
    let parse = format!("const xml = new DOMParser().parseFromString({}, 'text/xml')", json!(text));
    let error = "xml.querySelector('parsererror')?.textContent";
    visitor.eval(&format!("(() => {{ {parse}; return {error} ?? {query} }})()"))
}

fn junit_is_red_only_for_scored_failures_with_no_known_reason() {
    let scratch = reporting(&[every_kind()]);
    let query = "[...xml.querySelectorAll('testcase')].map(test => test.firstElementChild?.tagName ?? 'ok')";
    assert_eq!(
        from_xml(&mut Visitor::on_disk(&scratch), &scratch.read("site/junit.xml"), query),
        json!(["ok", "failure", "skipped", "ok", "error", "error", "error", "skipped", "skipped"])
    );
}

fn what_an_implementation_says_stays_text_in_every_format() {
    let scratch = reporting(&[hostile()]);
    let mut visitor = Visitor::on_disk(&scratch);
    for file in scratch.read("site/.report-files").lines() {
        let text = scratch.read(&format!("site/{file}"));
        match file.rsplit('.').next() {
            Some("xml" | "svg") => {
                assert_eq!(from_xml(&mut visitor, &text, "xml.querySelectorAll('img').length"), 0, "{file}");
            }
            Some("md") => {
                let outside_fences: String = text.split("\n```").step_by(2).collect();
                assert!(!["<img", "\n# ", "'|"].iter().any(|raw| outside_fences.contains(raw)), "{text}");
                assert!(!text.contains('\u{1b}'), "{text}");
            }
            Some("json") if file.starts_with("wptreport") => {
                assert_eq!(
                    scratch.json(&format!("site/{file}"))["results"][0]["subtests"][0]["message"],
                    HOSTILE
                );
            }
            _ => {}
        }
    }
    assert_has(&scratch.read("site/junit.xml"), &["&lt;img src=x"]);
    assert!(!scratch.run("report results --out site", 0).stderr.contains('\u{1b}'));
}
