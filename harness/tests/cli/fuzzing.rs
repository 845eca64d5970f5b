//! `fuzz` and `reduce`.

use crate::common::Scratch;
use crate::fixtures::PAGE;

crate::trials!(
    the_model_has_no_findings;
    with_chromium: findings_are_cases_that_fail_again, reduce_cuts_a_page_down
);

fn the_model_has_no_findings() {
    let scratch = Scratch::new();
    scratch.run("fuzz --count 300 --seed 1 --json out.json", 0);
    let summary = scratch.json("out.json");
    assert!(summary["documents"] == 300 && summary["findings"] == serde_json::json!([]), "{summary}");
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

fn reduce_cuts_a_page_down() {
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
}
