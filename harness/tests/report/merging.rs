//! Shards are merged, and whatever is not a whole run is flagged in every format.

use serde_json::{Value, json};
use webmcp_conform_system::files;

use crate::common::Scratch;
use crate::fixtures::{assert_has, badge, bare, reporting, stamped, with};

const CASES: [&str; 3] = ["a1 documented pass", "a2 documented pass", "b1 documented pass"];

fn part(cases: &[&str], selection: Value) -> Value {
    with(stamped(bare("x", cases), "r1", 3), "selection", selection)
}

fn shard(index: usize, cases: &[&str]) -> Value {
    part(cases, json!({"shard": {"index": index, "count": 2}}))
}

/// Every format flags the implementation `x`, and none gives it a denominator.
#[track_caller]
fn assert_flagged(results: &[Value], label: &str) -> Scratch {
    let scratch = reporting(results);
    let pages = ["index.html", "matrix.html", "rules.html", "implementations/x.html"];
    for file in pages.iter().chain(&["summary.md", "junit.xml", "wptreport/x.json"]) {
        assert_has(&scratch.read(&format!("site/{file}")), &[label]);
    }
    assert_has(&scratch.read("site/badges/x/documented.svg"), &[" passed, "]);
    assert!(!badge(&scratch, "x/documented").contains(['/', '%']));
    assert!(!scratch.read("site/implementations/x.html").contains("<small>%"));
    assert_has(&scratch.run("report results --out site", 0).stderr, &["warning: x 1.0", label]);
    scratch
}

#[test]
fn shards_in_any_order_give_the_report_of_one_run() {
    let whole = reporting(&[part(&CASES, json!({}))]);
    let merged = reporting(&[shard(2, &[CASES[1]]), shard(1, &[CASES[0], CASES[2]])]);
    assert_eq!(badge(&merged, "x/documented"), "100%");
    assert_has(&merged.read("site/implementations/x.html"), &["100<small>%"]);
    for file in whole.read("site/.report-files").lines().map(|file| format!("site/{file}")) {
        assert_eq!(whole.read(&file), merged.read(&file), "{file}");
    }
}

#[test]
fn filters_that_cover_the_suite_are_a_full_score() {
    let parts = [part(&CASES[..2], json!({"filters": ["a"]})), part(&CASES[2..], json!({"filters": ["b"]}))];
    assert_eq!(badge(&reporting(&parts), "x/documented"), "100%");
}

#[test]
fn a_lost_shard_is_flagged() {
    assert_flagged(&[shard(2, &[CASES[1]])], "missing shards");
}

#[test]
fn an_interrupted_run_is_flagged() {
    assert_flagged(&[with(bare("x", &CASES), "complete", json!(false))], "incomplete");
}

#[test]
fn a_filtered_run_is_flagged() {
    assert_flagged(&[part(&CASES[..2], json!({"filters": ["a"]}))], "filtered");
}

#[test]
fn a_run_that_lacks_cases_is_flagged_whatever_it_claims() {
    assert_flagged(&[part(&CASES[..2], json!({}))], "partial");
    let scratch = assert_flagged(&[bare("x", &CASES[..1]), bare("y", &CASES)], "partial");
    assert_has(&scratch.read("site/summary.md"), &["1 passed (2 not run)", "| 100% |"]);
}

#[test]
fn of_duplicated_results_the_worst_counts() {
    let (good, bad) = (bare("x", &CASES), bare("x", &["a1 documented fail", "a2 documented skip"]));
    for files in [[good.clone(), bad.clone()], [bad, good]] {
        assert_eq!(badge(&assert_flagged(&files, "duplicated"), "x/documented"), "1 passed, duplicated");
    }
    assert_flagged(&[bare("x", &[CASES[0], CASES[0]])], "duplicated");
}

#[test]
fn another_revision_is_flagged_and_costs_the_others_nothing() {
    let dated = |results, date| with(results, "date", json!(date));
    let old = dated(stamped(bare("x", &["z1 documented pass"]), "r9", 1), "2026-01-01T00:00:00Z");
    let new = dated(stamped(bare("y", &CASES), "r1", 3), "2027-01-01T00:00:00Z");
    assert_eq!(badge(&assert_flagged(&[old, new.clone()], "different revision"), "y/documented"), "100%");
    assert_flagged(&[bare("x", &CASES), new], "unknown revision");
}

#[test]
fn shards_of_different_revisions_are_not_merged() {
    let shards = [shard(1, &[CASES[0], CASES[2]]), stamped(shard(2, &[CASES[1]]), "r2", 3)];
    let summary = reporting(&shards).read("site/summary.md");
    assert_eq!(summary.matches("> - missing shards").count(), 2, "{summary}");
}

#[test]
fn one_polyfill_in_two_hosts_is_two_implementations() {
    let hosted = |host, status| {
        let mut results = bare("@scope/p", &[&format!("a1 interop {status}")]);
        results["implementation"]["host"] = json!(host);
        results
    };
    let scratch = reporting(&[hosted("chromium 156", "pass"), hosted("firefox 140", "fail")]);
    assert_eq!(badge(&scratch, "scope-p-in-chromium/interop"), "100%");
    assert_eq!(badge(&scratch, "scope-p-in-firefox/interop"), "0%");
}

#[test]
fn a_bad_file_is_named_with_its_cause_and_nothing_is_written() {
    let scratch = Scratch::new();
    let good = bare("x", &CASES).to_string();
    scratch.write("good.json", format!("\u{feff}{good}\r\n"));
    for (text, cause) in [
        (&good[..good.len() / 2], "truncated"),
        (r#"{"format": 2, "runs": []}"#, "unknown format version 2"),
        ("[1]", "not a results file"),
    ] {
        scratch.write("bad.json", text);
        for command in ["report good.json bad.json --out site", "compare good.json bad.json"] {
            let output = scratch.run(command, 2);
            assert_has(&output.stderr, &["bad.json", cause]);
        }
    }
    scratch.write("empty.json", bare("x", &[]).to_string());
    assert_has(&scratch.run("report empty.json --out site", 2).stderr, &["no cases"]);
    assert!(!scratch.path("site").exists());
    scratch.run("report good.json --out site", 0);
}

#[test]
fn a_new_report_removes_the_old_ones_files_and_no_others() {
    let scratch = reporting(&[bare("x", &CASES)]);
    scratch.write("site/cases/mine.html", "");
    scratch.write("new.json", bare("y", &CASES[..1]).to_string());
    scratch.write("site/.report-files", scratch.read("site/.report-files") + "\n../new.json");
    scratch.run("report new.json --out site", 0);
    let cases = files::find(&scratch.path("site/cases"), &["html"]).unwrap();
    assert_eq!(cases, ["a1", "mine"].map(|name| scratch.path(&format!("site/cases/{name}.html"))));
    assert!(!scratch.path("site/badges/x/documented.svg").exists());
    assert!(scratch.path("new.json").exists());
}
