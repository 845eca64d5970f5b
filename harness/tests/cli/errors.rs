//! Bad input gives one message that names the cause, and exit status 2.

use webmcp_conform::testing::{SuiteTests, Trial};

use crate::common::Scratch;
use crate::fixtures::{PAGE, case, json_lines};
use crate::scripted::{self, Scripted};

crate::trials!(
    each_names_its_cause,
    a_bad_page_loses_no_other,
    a_failure_shows_all_that_is_needed,
    testing_nothing_is_no_success,
    no_command_prints_a_control_character
);

fn each_names_its_cause() {
    let scratch = Scratch::new()
        .with("key.toml", case("a", "[]") + "colour = 1")
        .with("json.toml", case("a", "[t]"))
        .with("twice.toml", case("a", "[]").repeat(2))
        .with("later.toml", "format = 2")
        .with("huge.toml", " ".repeat((16 << 20) + 1))
        .with("deep.toml", format!("a = {}", "[".repeat(100_000)))
        .with("deep.html", "<div>".repeat(3000))
        .with("unrecorded.toml", case("a", "?"));
    for (words, cause) in [
        ("run --suite key.toml", "key.toml:9: unknown field `colour`"),
        ("run --suite json.toml", "json.toml:8: this string must hold JSON"),
        ("run --suite twice.toml", "twice.toml:9: case `a` is already defined at twice.toml:1"),
        ("run --suite later.toml", "unknown format version 2"),
        ("run --suite huge.toml", "limit of 16 MiB"),
        ("run --suite deep.toml", "deep.toml:1: "),
        ("run --suite unrecorded.toml", "case `a` lacks an expected value"),
        ("run --suite nowhere", "cannot read nowhere"),
        ("run no-such-case", "no case matches `no-such-case`"),
        ("list no-such-case", "no case matches `no-such-case`"),
        ("run --browser ./no-browser", "there is no browser to run at ./no-browser"),
        ("run --polyfill none.js", "cannot read none.js"),
        ("run --expectations none.toml", "cannot read none.toml"),
        ("tools none.html", "cannot read none.html"),
        ("tools deep.html", "nested deeper than the limit"),
        ("tools deep.html --scripts", "nested deeper than the limit"),
        ("reduce none.html", "cannot read none.html"),
        ("record unrecorded.toml", "reference"),
    ] {
        let said = scratch.run(words, 2).stderr;
        assert!(
            said.starts_with("error: ") && said.contains(cause) && said.lines().count() == 1,
            "{words}: {said}"
        );
    }
}

fn a_bad_page_loses_no_other() {
    let ended =
        Scratch::new().with("a.html", PAGE).with("b.html", PAGE).run("tools b.html none.html a.html", 2);
    let lines = json_lines(&ended.stdout);
    assert_eq!(lines.iter().map(|line| &line["file"]).collect::<Vec<_>>(), ["b.html", "none.html", "a.html"]);
    assert!(
        lines[0]["tools"][0]["name"] == "t"
            && lines[1]["error"].is_string()
            && lines[2]["tools"] == lines[0]["tools"]
    );
}

fn a_failure_shows_all_that_is_needed() {
    let ended = Scratch::new().with("a.toml", case("a", r#"["u\u001b[2J"]"#)).run("run --suite a.toml", 1);
    for part in ["form-becomes-tool", "https://", PAGE, "/names", "webmcp-conform run a --suite a.toml"] {
        assert!(ended.stdout.contains(part), "{part}: {ended:?}");
    }
    assert!(!ended.stdout.contains('\x1b'));

    let patient =
        Scratch::new().with("a.toml", case("a", "[]")).run("run --suite a.toml --timeout 30 --isolate", 1);
    let rerun = patient.stdout.lines().find(|line| line.contains("rerun")).unwrap();
    assert!(rerun.contains("--timeout 30") && rerun.contains("--isolate"), "{rerun}");
}

fn testing_nothing_is_no_success() {
    let scratch =
        Scratch::new().with("a.toml", case("a", "[]")).with("b.toml", case("b", "?")).with("a.html", PAGE);
    for (answer, cause) in [("skip", "not today"), ("incapable", "needs tools")] {
        let adapter = scripted::adapter(answer);
        for words in ["run --suite a.toml --json out.json", "record b.toml", "tools a.html"] {
            let ended = scratch.command(&Vec::from_iter(words.split(' ').chain(["--exec", &adapter])));
            assert!(ended.code == Some(2) && ended.stderr.contains(cause), "{words}: {ended:?}");
        }
        assert_eq!(scratch.json("out.json")["cases"][0]["status"], "skip");
        assert_eq!(scratch.command(&["fuzz", "--count", "5", "--exec", &adapter]).code, Some(2));
        assert_eq!(scratch.command(&["reduce", "a.html", "--exec", &adapter]).code, Some(2));
        assert_ne!(scratch.command(&["smoke", "--exec", &adapter]).code, Some(0));
        scratch.run("compare out.json out.json", 2);
    }
    // Named like this module, since a filter for one test must not rule these trials out.
    let tests = SuiteTests::new("errors", || Ok(Scripted("incapable".into()))).suite(scratch.path("a.toml"));
    assert_eq!(Vec::from_iter(tests.trials().iter().map(Trial::name)), ["errors::set-up"]);
}

fn no_command_prints_a_control_character() {
    const CONTROLS: &str = "\u{9b}2J\u{202e}\u{2066}";
    let page = format!(
        "<form toolname=t tooldescription=d{CONTROLS}><input name=q{CONTROLS} type=number min=2 max=1><input name=q{CONTROLS}></form>"
    );
    let failing = case("a", "[]").replace(PAGE, &page).replace('é', CONTROLS).replace("/names", "/tools");
    let file = format!("a{CONTROLS}.html");
    let scratch = Scratch::new().with(&file, &page).with("a.toml", failing);
    scratch.run("run --suite a.toml --json a.json", 1);
    for words in [
        &format!("tools {file}"),
        &format!("tools no{file}"),
        &format!("check {file}"),
        &format!("check {file} --format json"),
        &format!("check {file} --format sarif"),
        "run --suite a.toml --expectations known.toml --update --verbose",
        "list --suite a.toml",
    ] {
        let ended = scratch.command(&Vec::from_iter(words.split(' ')));
        let said = ended.stdout + &ended.stderr;
        assert!(
            said.contains("\\u009b") && !said.contains(['\u{9b}', '\u{202e}', '\u{2066}']),
            "{words}: {said}"
        );
    }
    let line = json_lines(&scratch.run(&format!("tools {file}"), 0).stdout).remove(0);
    assert_eq!(line["tools"][0]["description"], format!("d{CONTROLS}"));
}
