//! A small report of three implementations and the model.

use serde_json::{Value, json};

use crate::common::Scratch;
use crate::fixtures::{bare, caused, reporting, stamped, with};

/// The statuses are those of `x`, `y`, `z` and the model.
const TABLE: [(&str, [&str; 4]); 6] = [
    ("a1 documented", ["pass", "pass", "pass", "pass"]),
    ("a2 documented", ["pass", "fail", "pass", "pass"]),
    ("a3 documented", ["pass", "crash", "fail", "pass"]),
    ("b1 interop", ["pass", "pass", "skip", "pass"]),
    ("b2 interop", ["fail", "fail", "skip", "pass"]),
    ("c1 disputed", ["fail", "pass", "pass", "fail"]),
];

pub fn results(column: usize, name: &str) -> Value {
    let cases = TABLE.map(|(case, statuses)| format!("{case} {}", statuses[column]));
    let mut results = stamped(bare(name, &cases.each_ref().map(String::as_str)), "abc123", TABLE.len());
    for case in results["cases"].as_array_mut().unwrap() {
        case["topic"] =
            json!(if case["id"] == "a1" || case["id"] == "a2" { "types & names" } else { "calls" });
        case["scenario"] = json!({"html": "<form></form>"});
    }
    let case = &mut results["cases"][1];
    let actual = if name == "y" { "string" } else { "number" };
    case["title"] = json!("A number stays numeric");
    case["checks"] = json!([{"path": "/tools/t/type", "expected": "number", "actual": actual}]);
    case["log"] = json!([
        {"kind": "log", "step": 0, "text": "ready"},
        {"kind": "uncaught", "step": 1, "text": "TypeError: oh", "stack": ["fill (p.js:3:4)", "run (p.js:9:1)"]},
    ]);
    case["known"] = json!((name == "y").then_some("Everything is a string"));
    case["scenario"] = json!({
        "html": "<form toolname=t><input type=number name=n></form>",
        "steps": [{"do": "call", "tool": "t", "args": "{\"n\":1}"}, {"do": "reset", "target": "form"}],
    });
    let rule = json!({"id": "a", "level": "documented", "text": "Types are `kept`.", "sources": ["https://a.test/spec"], "feature": "Types & `names`"});
    if name == "y" {
        results = caused(results, &[("Numbers are `strings`", "a2 b2"), ("It crashes", "a3")]);
    }
    results["arguments"] = json!(["--exec", format!("./{name} --serve")]);
    with(with(results, "rules", json!([rule])), "date", json!("2027-01-02T03:04:05Z"))
}

pub fn report() -> Scratch {
    reporting(&[results(3, "reference"), results(2, "z"), results(1, "y"), results(0, "x")])
}
