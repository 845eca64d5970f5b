//! `fuzz` and `reduce`.

use crate::common::Scratch;
use crate::fixtures::PAGE;

crate::trials!(
    the_model_keeps_the_invariants, an_unknown_other_is_refused;
    with_chromium: findings_are_cases_that_fail_again, reduce_cuts_a_page_down_and_keeps_an_edited_finding,
    against_reports_only_what_changed, an_update_mutes_what_it_found_and_no_more
);

/// Lists the inputs of tool forms, and nothing else. `KEPT` is a test of a parameter's name.
const POLYFILL: &str = "
document.modelContext = { getTools: async () => [...document.querySelectorAll('form[toolname]')].map((form) => {
  const names = [...form.querySelectorAll('input')].map((input) => input.name).filter((name) => KEPT);
  const properties = Object.fromEntries(names.map((name) => [name, { type: 'string' }]));
  return { name: Element.prototype.getAttribute.call(form, 'toolname'), description: 'd', inputSchema: { type: 'object', properties } };
}) };";

/// The last release drops unnamed inputs, and the next one also those with names that are not ASCII.
fn with_releases() -> Scratch {
    let scratch = Scratch::new().with("package.json", r#"{ "name": "mine", "version": "1.0.0" }"#);
    scratch
        .with("last.js", POLYFILL.replace("KEPT", "name"))
        .with("next.js", POLYFILL.replace("KEPT", "/^[\\0-~]+$/.test(name)"))
}

fn the_model_keeps_the_invariants() {
    let scratch = Scratch::new();
    scratch.run("fuzz --oracles-only --count 300 --sequences 20 --seed 1 --json out.json", 0);
    let summary = scratch.json("out.json");
    assert!(
        summary["documents"] == 300 && summary["sequences"] == 60 && summary["complete"] == true,
        "{summary}"
    );
}

fn an_unknown_other_is_refused() {
    let ended = Scratch::new().run("fuzz --against last.js", 2);
    assert!(ended.stderr.contains("a browser's name or a polyfill's file"), "{ended:?}");
}

fn against_reports_only_what_changed() {
    let scratch = with_releases();
    scratch.run("fuzz --polyfill last.js --against last.js --count 40 --seed 1 -j1", 0);
    scratch.run(
        "fuzz --polyfill next.js --against last.js --count 100 --sequences 0 --seed 1 -j1 --json out.json",
        1,
    );
    let summary = scratch.json("out.json");
    let is_new = |finding: &serde_json::Value| !finding["html"].as_str().unwrap().is_ascii();
    assert!(summary["findings"].as_array().unwrap().iter().all(is_new), "{summary}");
    scratch.run("run --suite findings --polyfill next.js -j1", 1);
    scratch.run("run --suite findings --polyfill last.js -j1", 0);
}

fn an_update_mutes_what_it_found_and_no_more() {
    let scratch = with_releases().with("a.html", PAGE.replace("<input", "<input><input name=prénom><input"));
    scratch.run("reduce a.html --polyfill last.js --expectations known.toml --update", 0);
    assert!(scratch.read("known.toml").contains("parameter is missing [] {unnamed}"));
    scratch.run("reduce a.html --polyfill last.js --expectations known.toml", 0);
    let ended = scratch.run("reduce a.html --polyfill next.js --expectations known.toml", 1);
    assert!(ended.stdout.contains("<input name=\"é\">"), "{ended:?}");
}

fn findings_are_cases_that_fail_again() {
    let scratch = Scratch::new();
    scratch.run("fuzz --impl chromium --count 400 --seed 1 --sequences 0 --json out.json", 1);
    scratch.run("run --suite findings --impl chromium --json again.json", 1);
    let (summary, again) = (scratch.json("out.json"), scratch.json("again.json"));
    let (findings, cases) = (summary["findings"].as_array().unwrap(), again["cases"].as_array().unwrap());
    assert!(findings.iter().all(|finding| finding["html"].as_str().unwrap().len() <= 300), "{summary}");
    assert!(cases.len() == findings.len() && cases.iter().all(|case| case["status"] == "fail"), "{again}");
    scratch.run("run --suite findings", 0);
}

fn reduce_cuts_a_page_down_and_keeps_an_edited_finding() {
    let page = format!(
        "<h1>Shop</h1>{}",
        PAGE.replace("</form>", "<p><select name=size class=wide></select></form>")
    );
    let scratch = Scratch::new().with("a.html", page);
    scratch.run("reduce a.html --impl chromium --json out.json", 1);
    assert_eq!(
        scratch.json("out.json")["findings"][0]["html"],
        "<form toolname=t tooldescription=d><select name=a>"
    );
    let summary = scratch.json("out.json");
    let file = summary["findings"][0]["file"].as_str().unwrap();
    scratch.write(file, "# mine");
    assert!(scratch.run("reduce a.html --impl chromium", 1).stdout.contains("is left as it is"));
    assert_eq!(scratch.read(file), "# mine");
}
