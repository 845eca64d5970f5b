//! Other programs accept the files that are written for them.

use serde_json::Value;

use crate::common::Scratch;
use crate::fixtures::case;

crate::trials!(
    wptreport_has_what_wpt_fyi_requires,
    junit_has_only_the_attributes_of_jenkins_schema,
    sarif_has_what_github_requires_and_makes_no_link
);

fn reported() -> Scratch {
    let scratch = Scratch::new().with("a.toml", case("a", r#"["t"]"#) + &case("b", "[]"));
    scratch.run("run --suite a.toml --json a.json", 1);
    scratch.run("report a.json --out site", 0);
    scratch
}

fn wptreport_has_what_wpt_fyi_requires() {
    let scratch = reported();
    let info = &scratch.json("site/wptreport/reference.json")["run_info"];
    assert!(["linux", "mac", "win"].contains(&info["os"].as_str().unwrap()), "{info}");
    let (revision, stamp) =
        (info["revision"].as_str().unwrap(), &scratch.json("a.json")["suite"]["revision"]);
    assert!(revision.len() == 40 && revision.starts_with(stamp.as_str().unwrap()), "{info}");
}

fn junit_has_only_the_attributes_of_jenkins_schema() {
    let xml = reported().read("site/junit.xml");
    for (element, allowed) in [
        ("<testsuites ", &["name", "time", "tests", "failures", "errors"][..]),
        ("<testsuite ", &["name", "time", "tests", "failures", "errors", "skipped", "timestamp"]),
        ("<testcase ", &["name", "time", "classname"]),
    ] {
        let tag = xml.split(element).nth(1).unwrap().split(['/', '>']).next().unwrap();
        let names = tag.split('"').step_by(2).map(|name| name.trim_matches([' ', '=']));
        assert!(names.filter(|name| !name.is_empty()).all(|name| allowed.contains(&name)), "{element}{tag}");
    }
}

fn sarif_has_what_github_requires_and_makes_no_link() {
    let scratch =
        Scratch::new().with("a.html", "<form toolname='a[] [b](1) {0}' tooldescription=d><button></form>");
    let log: Value = serde_json::from_str(&scratch.run("check a.html --format sarif", 1).stdout).unwrap();
    for rule in log["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap() {
        for field in ["shortDescription", "fullDescription", "help"] {
            assert!((1..=1024).contains(&rule[field]["text"].as_str().unwrap().len()), "{rule}");
        }
    }
    let message = log["runs"][0]["results"][0]["message"]["text"].as_str().unwrap();
    assert!(message.contains("a[] [b] (1) {{0}}"), "{message}");
}
