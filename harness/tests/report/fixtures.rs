//! Results files to report on.

use serde_json::{Value, json};

use crate::common::Scratch;

/// Breaks out of HTML, XML, Markdown or a terminal line wherever it is not kept as text.
pub const HOSTILE: &str =
    "</script></title><img src=x onerror=\"window.injected=1\">'|`]]>\n# \u{1b}[2J\u{ffff}";

/// Results with only the fields that every producer must write. Each case is `id level status`,
/// and the id's first letter is its rule.
pub fn bare(name: &str, cases: &[&str]) -> Value {
    let case = |text: &&str| {
        let [id, level, status] = text.split(' ').collect::<Vec<_>>()[..] else { panic!("{text}") };
        json!({"id": id, "rule": &id[..1], "level": level, "status": status})
    };
    let cases: Vec<_> = cases.iter().map(case).collect();
    json!({"format": 1, "implementation": {"name": name, "version": "1.0"}, "complete": true, "cases": cases})
}

pub fn with(mut results: Value, key: &str, value: Value) -> Value {
    results[key] = value;
    results
}

pub fn stamped(results: Value, revision: &str, cases: usize) -> Value {
    with(results, "suite", json!({"revision": revision, "cases": cases}))
}

/// Puts documented rules in features. Each pair is the rules' letters and the feature's name.
pub fn featured(results: Value, features: &[(&str, &str)]) -> Value {
    let rules = features.iter().flat_map(|(rules, feature)| {
        rules.chars().map(
            move |id| json!({"id": id, "level": "documented", "text": "", "sources": [], "feature": feature}),
        )
    });
    with(results, "rules", rules.collect())
}

/// Stores causes. Each pair is a title and the cases' ids.
pub fn caused(results: Value, causes: &[(&str, &str)]) -> Value {
    let cause =
        |(title, ids): &(&str, &str)| json!({"title": title, "cases": Vec::from_iter(ids.split(' '))});
    with(results, "causes", causes.iter().map(cause).collect())
}

/// Results with [`HOSTILE`] in every text field.
pub fn hostile() -> Value {
    let text = HOSTILE;
    json!({
        "format": 1, "complete": false, "date": text, "arguments": ["--impl", text],
        "implementation": {"name": text, "version": text, "host": text},
        "suite": {"revision": text, "cases": 9}, "selection": {"filters": [text]},
        "rules": [{
            "id": text, "level": "interop", "text": format!("`{text}"), "guide": [text], "feature": text,
            "sources": [text, "javascript:window.injected=1", format!("https://a.test/\"{text}")],
        }],
        "causes": [{"title": text, "cases": [format!("../{text}")]}],
        "cases": [{
            "id": format!("../{text}"), "rule": text, "level": "interop", "status": "fail",
            "topic": text, "title": text, "message": text, "known": text,
            "log": [{"kind": "uncaught", "step": 1, "text": text, "stack": [text]}],
            "scenario": {
                "html": text, "headers": {text: text}, "pages": {text: {"html": text}},
                "steps": [{"do": "call", "tool": text}, {"do": "script", "source": text}],
            },
            "checks": [{"path": text, "expected": text, "actual": {text: 1}}],
        }, {
            "id": "skipped", "rule": "plain", "level": "interop", "status": "skip", "message": text,
        }],
    })
}

/// A folder with a report on these results in `site`.
pub fn reporting(results: &[Value]) -> Scratch {
    let scratch = Scratch::new();
    for (index, file) in results.iter().enumerate() {
        scratch.write(&format!("results/{index}.json"), file.to_string());
    }
    scratch.run("report results --out site", 0);
    scratch
}

/// The message of a badge, such as `a/documented`.
pub fn badge(scratch: &Scratch, name: &str) -> String {
    scratch.json(&format!("site/badges/{name}.json"))["message"].as_str().unwrap().into()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// A case of every status and tier.
pub fn every_kind() -> Value {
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
