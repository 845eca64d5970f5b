//! `record` and `tools` in a real browser.

use crate::common::Scratch;
use crate::fixtures::{PAGE, case, json_lines};

crate::trials!(; with_chromium: record_fills_in_only_what_is_missing, scripts_run_only_on_request);

fn record_fills_in_only_what_is_missing() {
    let wrong = case("wrong", "[]");
    let scratch = Scratch::new().with("a.toml", format!("# Mine\n{wrong}{}", case("open", "?")));
    scratch.run("record a.toml --impl chromium", 0);
    let text = scratch.read("a.toml");
    assert!(
        text.starts_with(&format!("# Mine\n{wrong}")) && text.contains("recorded = \"chromium "),
        "{text}"
    );
    scratch.run("run open --suite a.toml", 0);
}

fn scripts_run_only_on_request() {
    let scratch = Scratch::new()
        .with("a.html", format!("{PAGE}<script>document.forms[0].setAttribute('toolname', 'u')</script>"));
    let tools = |words| json_lines(&scratch.run(words, 0).stdout).remove(0);
    assert_eq!(tools("tools a.html --impl chromium"), tools("tools a.html"));
    assert_eq!(tools("tools a.html --impl chromium --scripts")["tools"][0]["name"], "u");
}
