//! Bad input gives one message that names the cause, and exit status 2.

use crate::common::Scratch;
use crate::fixtures::{PAGE, case, json_lines};

crate::trials!(each_names_its_cause, a_bad_page_loses_no_other, a_failure_shows_all_that_is_needed);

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
        ("tools deep.html --scripts", "needs script"),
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
}
