//! What is scored, and how each format says it.

use serde_json::{Value, json};

use crate::fixtures::{HOSTILE, Workspace, assert_has, bare, hostile, with};
use crate::visitor::Visitor;

fn every_kind() -> Value {
    let mut results = bare(
        "x",
        &[
            "a1 documented pass",
            "a2 documented fail",
            "a3 documented skip",
            "a4 documented pass",
            "b1 interop timeout",
            "b2 interop crash",
            "b3 interop error",
            "b4 interop fail",
            "c1 disputed fail",
        ],
    );
    results["cases"][1]["message"] = json!("it differs");
    results["cases"][3]["unreviewed"] = json!(true);
    results["cases"][7]["known"] = json!("a reason");
    with(results, "date", json!("2027-01-02T00:00:00Z"))
}

#[test]
fn levels_are_scored_apart_with_skips_and_without_unscored_cases() {
    let workspace = Workspace::reporting(&[every_kind()]);
    let badges = ["documented", "interop", "fidelity"].map(|level| workspace.badge(&format!("x/{level}")));
    assert_eq!(badges, ["1/3", "0/4", "no cases"]);
    assert_eq!(workspace.json("site/badges/x/interop.json")["schemaVersion"], 1);
    assert_has(
        &workspace.read("site/summary.md"),
        &[
            "| `x 1.0` | 2027-01-02 | 1/3 (1 failed, 1 skipped) | 0/4 (4 failed) | no cases |",
            "Not scored: 1 disputed case. Not scored: 1 unreviewed case.",
            "5 failures, 1 of them known",
            "- `a2` (documented) `it differs`",
        ],
    );
}

#[test]
fn defects_are_failures_of_documented_and_fidelity_cases() {
    let results = bare("x", &["a documented fail", "b interop fail", "c disputed fail", "d fidelity pass"]);
    let defects = Workspace::reporting(&[results]).read("site/defects.md");
    assert_eq!(
        Vec::from_iter(defects.lines().filter(|line| line.starts_with('#'))),
        ["## `x 1.0`", "### `a`"]
    );
}

#[test]
fn one_failure_in_many_is_not_a_hundred_percent() {
    let cases: Vec<_> =
        (0..300).map(|n| format!("a{n} interop {}", if n == 0 { "fail" } else { "pass" })).collect();
    let workspace = Workspace::reporting(&[bare("x", &Vec::from_iter(cases.iter().map(String::as_str)))]);
    assert_has(&workspace.read("site/index.html"), &["<strong>99<small>%"]);
}

#[test]
fn wptreport_has_wpts_statuses_and_a_folder_for_each_level() {
    let report = Workspace::reporting(&[every_kind()]).json("site/wptreport/x.json");
    assert_eq!(report["run_info"]["product"], "x");
    assert_eq!(report["time_start"], 1_798_848_000_000_u64);
    let brief = |test: &Value| json!([test["test"], test["status"], test["subtests"][0]["status"]]);
    assert_eq!(
        Value::from_iter(report["results"].as_array().unwrap().iter().map(brief)),
        json!([
            ["/webmcp-conform/documented/a1.html", "OK", "PASS"],
            ["/webmcp-conform/documented/a2.html", "OK", "FAIL"],
            ["/webmcp-conform/documented/a3.html", "SKIP", null],
            ["/webmcp-conform/unreviewed/a4.html", "OK", "PASS"],
            ["/webmcp-conform/interop/b1.html", "TIMEOUT", null],
            ["/webmcp-conform/interop/b2.html", "CRASH", null],
            ["/webmcp-conform/interop/b3.html", "ERROR", null],
            ["/webmcp-conform/interop/b4.html", "OK", "FAIL"],
            ["/webmcp-conform/disputed/c1.html", "OK", "FAIL"],
        ])
    );
}

/// Evaluates `query` on the document `xml`, as Chromium's XML parser reads a file.
fn from_xml(visitor: &mut Visitor, text: &str, query: &str) -> Value {
    let parse = format!("const xml = new DOMParser().parseFromString({}, 'text/xml')", json!(text));
    let error = "xml.querySelector('parsererror')?.textContent";
    visitor.eval(&format!("(() => {{ {parse}; return {error} ?? {query} }})()"))
}

#[test]
fn junit_is_red_only_for_scored_failures_with_no_known_reason() {
    let workspace = Workspace::reporting(&[every_kind()]);
    let query = "[...xml.querySelectorAll('testcase')].map(test => test.firstElementChild?.tagName ?? 'ok')";
    assert_eq!(
        from_xml(&mut Visitor::on_disk(&workspace), &workspace.read("site/junit.xml"), query),
        json!(["ok", "failure", "skipped", "ok", "error", "error", "error", "skipped", "skipped"])
    );
}

#[test]
fn what_an_implementation_says_stays_text_in_every_format() {
    let workspace = Workspace::reporting(&[hostile()]);
    let mut visitor = Visitor::on_disk(&workspace);
    for file in workspace.read("site/.report-files").lines() {
        let text = workspace.read(&format!("site/{file}"));
        match file.rsplit('.').next() {
            Some("xml" | "svg") => {
                assert_eq!(from_xml(&mut visitor, &text, "xml.querySelectorAll('img').length"), 0, "{file}");
            }
            Some("md") => {
                assert!(!["<img", "\n# ", "\u{1b}", "'|"].iter().any(|raw| text.contains(raw)), "{text}")
            }
            Some("json") if file.starts_with("wptreport") => {
                assert_eq!(
                    workspace.json(&format!("site/{file}"))["results"][0]["subtests"][0]["message"],
                    HOSTILE
                );
            }
            _ => {}
        }
    }
    assert_has(&workspace.read("site/junit.xml"), &["&lt;img src=x"]);
    assert!(!workspace.run("report results --out site").stderr.contains('\u{1b}'));
}
