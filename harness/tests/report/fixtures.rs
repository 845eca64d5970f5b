//! Results files to report on, and a folder to do it in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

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

/// Results with [`HOSTILE`] in every text field.
pub fn hostile() -> Value {
    let text = HOSTILE;
    json!({
        "format": 1, "complete": false, "date": text, "arguments": ["--exec", text],
        "implementation": {"name": text, "version": text, "host": text},
        "suite": {"revision": text, "cases": 9}, "selection": {"filters": [text]},
        "rules": [{
            "id": text, "level": "interop", "text": format!("`{text}"), "guide": [text],
            "sources": [text, "javascript:window.injected=1", format!("https://a.test/\"{text}")],
        }],
        "cases": [{
            "id": format!("../{text}"), "rule": text, "level": "interop", "status": "fail",
            "topic": text, "title": text, "message": text, "known": text,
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

pub struct Workspace(TempDir);

pub struct Output {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Workspace {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A workspace with a report on these results in `site`.
    pub fn reporting(results: &[Value]) -> Self {
        let workspace = Self::new();
        for (index, file) in results.iter().enumerate() {
            workspace.write(&format!("results/{index}.json"), file.to_string());
        }
        let output = workspace.run("report results --out site");
        assert_eq!(output.code, 0, "{}", output.stderr);
        workspace
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, text: impl AsRef<str>) {
        webmcp_conform_core::files::write_atomically(&self.path(path), text.as_ref()).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    /// The message of a badge, such as `a/documented`.
    pub fn badge(&self, name: &str) -> String {
        self.json(&format!("site/badges/{name}.json"))["message"].as_str().unwrap().into()
    }

    pub fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_webmcp-conform"));
        let output = command.args(arguments.split(' ')).current_dir(self.0.path()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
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
