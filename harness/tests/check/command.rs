//! Arguments, formats and exit codes.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Ended, Scratch, command};
use crate::{auto, form};

const BROKEN: &str =
    "<!doctype html>\n<form toolname=\"café au lait\"\n      tooldescription=d toolautosubmit></form>\n";

struct Site(Scratch);

impl Site {
    fn new() -> Self {
        let pages = Scratch::new().with("error.html", BROKEN).with("warning.html", form("<input name=q>"));
        Self(pages.with("advice.html", auto("toolname=delete_account", "")))
    }

    /// Standard input is `error.html`.
    fn check(&self, arguments: &[&str]) -> Ended {
        let input = fs::File::open(self.0.path("error.html")).unwrap();
        command()
            .current_dir(self.0.root())
            .arg("check")
            .args(arguments)
            .stdin(input)
            .output()
            .unwrap()
            .into()
    }

    fn json(&self, arguments: &[&str]) -> Vec<Value> {
        let run = self.check(&[arguments, &["--format", "json"]].concat());
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn the_exit_code_follows_the_worst_diagnostic() {
    let site = Site::new();
    for (arguments, code) in [
        (&["error.html"][..], 1),
        (&["error.html", "--allow", "honeypot,invalid-name"], 0),
        (&["error.html", "--allow", "no-such-rule"], 2),
        (&["warning.html"], 0),
        (&["warning.html", "--deny-warnings"], 1),
        (&["advice.html", "--deny-warnings"], 0),
        (&["-", "-"], 2),
    ] {
        assert_eq!(site.check(arguments).code, Some(code), "{arguments:?}");
    }
}

#[test]
fn text_shows_the_source_and_a_fix() {
    let run = Site::new().check(&["error.html"]);
    let expected = r#"error[invalid-name]: `café au lait` is not a valid tool name, so this form is not a tool
 --> error.html:2:7
  |
2 | <form toolname="café au lait"
  |       ^^^^^^^^^^^^^^^^^^^^^^^
  |
  = help: use 1 to 128 ASCII letters, digits, `_`, `-` and `.`

"#;
    assert_eq!(run.stdout, expected);
    assert_eq!(run.stderr, "1 page checked: 1 error, 0 warnings, 0 pieces of advice\n1 tool form found\n");
}

#[test]
fn a_long_line_is_cut_and_keeps_its_columns() {
    let (site, filler) = (Site::new(), "é".repeat(5000));
    site.0.write("long.html", format!("{filler}<b toolname=\"\u{1b}[2J\u{202e}\">{filler}"));
    let out = site.check(&["long.html"]).stdout;
    assert!(out.contains("long.html:1:5004\n") && out.len() < 1000, "{out}");
    assert!(!out.contains(['\u{1b}', '\u{202e}']));
}

#[test]
fn a_page_gives_the_same_result_however_it_is_saved_or_passed() {
    let site = Site::new();
    let windows = format!("\u{feff}{}", BROKEN.replace('\n', "\r\n"));
    site.0.write("saved/bom.html", &windows);
    site.0.write("saved/upper.HTM", BROKEN.replace("form toolname", "FORM TOOLNAME"));
    site.0.write(
        "saved/wide/utf16.html",
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    site.0.write("saved/notes.txt", BROKEN);
    let lines = [site.json(&["error.html", "saved", "-"]), site.json(&[])].concat();
    assert_eq!(lines.len(), 6);
    let first = &lines[0]["diagnostics"][0];
    assert_eq!(json!([first["rule"], first["severity"], first["line"]]), json!(["invalid-name", "error", 2]));
    assert!(lines.iter().all(|line| line["diagnostics"] == lines[0]["diagnostics"]), "{lines:?}");
}

#[test]
fn pages_that_cannot_be_checked_lose_no_other_page() {
    let site = Site::new();
    site.0.write("deep.html", "<div>".repeat(3000));
    site.0.write("empty/notes.txt", "");
    let pages = ["missing.html", "deep.html", "empty", "error.html"];
    let run = site.check(&pages);
    assert_eq!(run.code, Some(2));
    assert!(run.stdout.contains("error[invalid-name]"));
    for cause in
        ["cannot read missing.html", "deep.html: elements are nested", "empty has no .html", "1 page checked"]
    {
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
    let has_error: Vec<_> = site.json(&pages).iter().map(|line| line["error"].is_string()).collect();
    assert_eq!(has_error, [true, true, false]);
}

#[test]
fn no_file_of_a_folder_is_passed_over_in_silence() {
    let site = Site::new();
    site.0.write("app/Ask.tsx", "const a = <form toolname='a b' tooldescription='d' toolautosubmit='' />;");
    site.0.write("app/Wrapped.jsx", "const a = <Form toolname='ask' />;");
    site.0.write("app/broken.js", "const a = <form toolname='ask'");
    site.0.write("app/ask.pug", "form(toolname='ask')");
    site.0.write("app/site.css", "");
    let run = site.check(&["app"]);
    assert_eq!(run.code, Some(1));
    assert!(run.stdout.contains("Ask.tsx:1:17"), "{}", run.stdout);
    for file in ["Wrapped.jsx", "broken.js", "ask.pug"] {
        let is_named =
            |line: &str| line.contains(&format!("{file}: not judged")) && line.contains("check URL");
        assert!(run.stderr.lines().any(is_named), "{}", run.stderr);
    }
    assert!(
        run.stderr.contains("passed over 2 files") && run.stderr.contains("2 pages checked"),
        "{}",
        run.stderr
    );
    for file in ["app/broken.js", "app/ask.pug"] {
        let run = site.check(&[file]);
        assert!(run.code == Some(2) && run.stderr.contains("check URL"), "{}", run.stderr);
    }
    assert!(site.0.run("tools app/Ask.tsx", 2).stderr.contains("tools URL"));
}

#[test]
fn many_pages_come_out_in_the_order_given() {
    let site = Site::new();
    let pages = ["warning.html", "error.html", "advice.html"].repeat(100);
    let lines = site.json(&[&pages[..], &["--jobs", "3"]].concat());
    assert_eq!(lines.iter().map(|line| line["file"].as_str().unwrap()).collect::<Vec<_>>(), pages);
}

#[test]
fn sarif_is_one_log_whatever_the_pages_hold() {
    let site = Site::new();
    site.0.write("sound.html", form(""));
    site.0.write("a b#é.html", BROKEN);
    let log = |pages: &[&str]| {
        let out = site.check(&[pages, &["--format", "sarif"]].concat()).stdout;
        serde_json::from_str::<Value>(&out).unwrap()["runs"][0].take()
    };
    assert_eq!(log(&["sound.html"])["results"], json!([]));
    let run = log(&["sound.html", "./a b#é.html", "missing.html", "advice.html"]);
    let location = json!({
        "artifactLocation": { "uri": "a%20b%23%C3%A9.html" },
        "region": { "startLine": 2, "startColumn": 7, "endLine": 2, "endColumn": 30 },
    });
    assert_eq!(run["results"][0]["locations"][0]["physicalLocation"], location);
    assert_eq!(run["results"][1]["level"], "note");
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
}
