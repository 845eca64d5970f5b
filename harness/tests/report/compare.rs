//! What `compare` lists, and its exit status.

use serde_json::{Value, json};

use crate::common::{Ended, Scratch};
use crate::fixtures::{assert_has, bare, caused, hostile, stamped, with};

fn compare(old: &Value, new: &Value, format: &str) -> Ended {
    let scratch = Scratch::new();
    scratch.write("old.json", old.to_string());
    scratch.write("new.json", new.to_string());
    scratch.command(&["compare", "old.json", "new.json", "--format", format])
}

#[track_caller]
fn assert_compares(old: &Value, new: &Value, code: i32, says: &str) {
    let output = compare(old, new, "text");
    assert_has(&(output.stdout + &output.stderr), &[says]);
    assert_eq!(output.code, Some(code), "{says}");
}

#[test]
fn it_lists_regressions_fixes_and_new_cases_under_their_causes() {
    let old = bare(
        "x",
        &["a1 interop pass", "a2 interop pass", "b interop fail", "c fidelity pass", "e interop pass"],
    );
    let old = caused(old, &[("Was broken", "b")]);
    let new = [
        "a1 interop fail",
        "a2 interop fail",
        "b interop pass",
        "c fidelity pass",
        "e interop skip",
        "d interop fail",
    ];
    let mut new = caused(bare("x", &new), &[("No `types`", "a1 a2 d")]);
    new["cases"][0]["message"] = json!("why");
    let output = compare(&old, &new, "text");
    assert_eq!(output.code, Some(1));
    assert_eq!(
        output.stdout,
        "x 1.0 -> x 1.0

Changed scores (1)
  interop: 66% -> 25%

Regressions (3)
  No `types` (2 of its 3 cases)
    a1 (interop): pass -> fail: why
    a2 (interop): pass -> fail
  e (interop): pass -> skip

Fixes (1)
  Was broken (1 case)
    b (interop): fail -> pass

New cases (1)
  No `types` (1 of its 3 cases)
    d (interop): missing -> fail

Regressed: 3 regressed, 1 fixed, 1 new, 1 unchanged.
"
    );
    assert_has(
        &compare(&old, &new, "markdown").stdout,
        &["### Regressions (3)\n- `No types` (2 of its 3 cases)\n  - `a1` (interop): pass -> fail: `why`"],
    );
}

#[test]
fn only_a_scored_pass_can_regress() {
    for (level, before, after, code, section) in [
        ("documented", "pass", "skip", 1, "Regressions"),
        ("interop", "pass", "timeout", 1, "Regressions"),
        ("fidelity", "pass", "crash", 1, "Regressions"),
        ("interop", "skip", "pass", 0, "Fixes"),
        ("interop", "skip", "fail", 0, "Other changes"),
        ("interop", "fail", "crash", 0, "Other changes"),
        ("disputed", "pass", "fail", 0, "Other changes"),
        ("interop", "fail", "fail", 0, "1 unchanged"),
    ] {
        let [old, new] = [before, after].map(|status| bare("x", &[&format!("a {level} {status}")]));
        assert_compares(&old, &new, code, section);
    }
}

#[test]
fn a_pass_that_is_gone_is_excused_only_by_a_new_suite() {
    let (both, one) = (bare("x", &["a interop pass", "b interop pass"]), bare("x", &["a interop pass"]));
    assert_compares(&both, &one, 1, "Regressions (1)\n  b (interop): pass -> missing");
    let old = stamped(both, "r1", 2);
    assert_compares(&old, &stamped(one.clone(), "r2", 1), 0, "Removed cases (1)");
    assert_compares(&old, &stamped(one.clone(), "r2", 2), 2, "Could not be checked (1)");
    let filtered = with(stamped(one, "r1", 2), "selection", json!({"filters": ["a"]}));
    assert_compares(&old, &filtered, 2, "Could not be checked (1)");
    assert_compares(&filtered, &filtered, 0, "new run, filtered");
    assert_compares(&filtered, &old, 0, "New cases (1)");
    assert_compares(
        &filtered,
        &bare("x", &["a interop pass", "b interop fail"]),
        2,
        "Could not be checked (1)",
    );
}

#[test]
fn an_interrupted_run_is_never_clean() {
    let whole = bare("x", &["a interop pass"]);
    let cut = |results| with(results, "complete", json!(false));
    assert_compares(&whole, &cut(whole.clone()), 2, "Inconclusive");
    assert_compares(&cut(whole.clone()), &whole, 2, "Inconclusive");
    assert_compares(&whole, &cut(bare("x", &["a interop fail"])), 1, "Regressions");
    assert_compares(&whole, &bare("x", &["b interop pass"]), 2, "no case in common");
}

#[test]
fn a_side_can_be_a_folder_of_one_runs_shards() {
    let scratch = Scratch::new();
    scratch.write("old.json", bare("x", &["a interop pass", "b interop pass"]).to_string());
    scratch.write("new/1.json", bare("x", &["a interop pass"]).to_string());
    scratch.write("new/2.json", bare("x", &["b interop pass"]).to_string());
    scratch.run("compare old.json new", 0);
    scratch.write("new/3.json", bare("y", &["b interop pass"]).to_string());
    assert_has(&scratch.run("compare old.json new", 2).stderr, &["more than one run"]);
}

#[test]
fn what_an_implementation_says_stays_text() {
    let mut old = hostile();
    old["cases"][0]["status"] = json!("pass");
    for (format, raw) in [("text", "\u{1b}"), ("markdown", "<img")] {
        let output = compare(&old, &hostile(), format).stdout;
        assert!(output.contains("onerror") && !output.contains(raw) && !output.contains("\n# "), "{output}");
    }
}
