//! What is scored, and how each format says it.

use serde_json::{Value, json};

use crate::fixtures::{assert_has, badge, bare, every_kind, reporting};

#[test]
fn levels_are_scored_apart_with_skips_and_without_unscored_cases() {
    let scratch = reporting(&[every_kind()]);
    let badges = ["documented", "interop", "fidelity"].map(|level| badge(&scratch, &format!("x/{level}")));
    assert_eq!(badges, ["0%", "0%", "no cases"]);
    assert_has(
        &scratch.read("site/summary.md"),
        &[
            "| `x 1.0` | 2027-01-02 | 0% (1 failed, 1 skipped) | 0% (4 failed) | no cases |",
            "Not scored: 1 disputed case. Not scored: 1 unreviewed case.",
            "5 scored failures from",
            ", 1 of them known",
        ],
    );
}

#[test]
fn defects_are_failures_of_documented_and_fidelity_cases() {
    let results = bare("x", &["a documented fail", "b interop fail", "c disputed fail", "d fidelity pass"]);
    let defects = reporting(&[results]).read("site/defects.md");
    assert_eq!(
        Vec::from_iter(defects.lines().filter(|line| line.starts_with('#'))),
        ["## `x 1.0`", "### `a`"]
    );
}

#[test]
fn wptreport_has_wpts_statuses_and_a_folder_for_each_level() {
    let report = reporting(&[every_kind()]).json("site/wptreport/x.json");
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
