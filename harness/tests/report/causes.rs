//! Every format groups failures by cause, whether or not the results have causes.

use serde_json::{Value, json};

use crate::fixtures::{assert_has, bare, caused, reporting, stamped, with};

const CASES: [&str; 4] = ["a1 interop fail", "b1 documented fail", "c1 fidelity crash", "d1 disputed fail"];

fn summary(results: &[Value]) -> String {
    reporting(results).read("site/summary.md")
}

#[test]
fn stored_causes_are_shown_with_their_known_reasons() {
    let mut results = caused(bare("x", &CASES), &[("No `types`", "a1 b1"), ("It crashes", "c1")]);
    results["cases"][0]["known"] = json!("Not written yet");
    let scratch = reporting(&[results]);
    assert_has(
        &scratch.read("site/summary.md"),
        &[
            "3 scored failures from 2 causes, 1 of them known",
            "- **2 cases** `No types` (see `a1`) 1 known: `Not written yet`\n- **1 case** `It crashes` (see `c1`)\n",
        ],
    );
}

#[test]
fn a_defect_is_a_cause_or_a_known_reason() {
    let cases =
        ["a interop fail", "b documented fail", "c documented fail", "d fidelity fail", "e fidelity fail"];
    let mut results = caused(bare("x", &cases), &[("Wrong", "a b c d"), ("Also wrong", "e")]);
    (3..5).for_each(|case| results["cases"][case]["known"] = json!("It rounds"));
    let defects = reporting(&[results]).read("site/defects.md");
    assert_eq!(defects.matches("###").count(), 2);
    // The smallest case is no defect by itself, so a documented one stands for the cause.
    assert_has(
        &defects,
        &[
            "### `b`\n\n```text\nDefect    Wrong\nRule      b (documented); 3 cases",
            "### `d`\n\n```text\nDefect    It rounds\nRule      d (fidelity); 2 cases",
        ],
    );
}

#[test]
fn causes_are_worked_out_if_they_are_missing_or_do_not_fit_the_cases() {
    let found = summary(&[bare("x", &CASES)]);
    assert_has(&found, &["3 scored failures from"]);
    assert!(!found.contains("<code></code>"), "a cause has no title:\n{found}");
    for stale in ["a1 b1", "a1 b1 c1 c1", "a1 b1 c1 d1", "a1 b1 c1 gone"] {
        assert_eq!(summary(&[caused(bare("x", &CASES), &[("Stale", stale)])]), found, "{stale}");
    }
}

#[test]
fn the_causes_of_shards_are_worked_out_from_all_of_them() {
    let shard = |index: usize, cases: [&str; 2], failed: &str| {
        let results = caused(stamped(bare("x", &cases), "r1", 4), &[("From one shard", failed)]);
        with(results, "selection", json!({"shard": {"index": index, "count": 2}}))
    };
    let shards = [shard(1, [CASES[0], CASES[2]], "a1 c1"), shard(2, [CASES[1], CASES[3]], "b1")];
    assert_eq!(summary(&shards), summary(&[stamped(bare("x", &CASES), "r1", 4)]));
}

#[test]
fn known_causes_do_not_push_a_new_one_out_of_the_summary() {
    let ids: Vec<_> = (0..30).map(|n| format!("a{n}")).collect();
    let cases: Vec<_> = ids.iter().map(|id| format!("{id} interop fail")).collect();
    let causes: Vec<_> = ids.iter().map(|id| (id.as_str(), id.as_str())).collect();
    let mut results = caused(bare("x", &Vec::from_iter(cases.iter().map(String::as_str))), &causes);
    (0..29).for_each(|case| results["cases"][case]["known"] = json!("a reason"));
    assert_has(&summary(&[results]), &["</summary>\n\n- **1 case** `a29`", "- and 5 more"]);
}
