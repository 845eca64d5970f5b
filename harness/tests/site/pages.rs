//! The site in a real Chromium: what its pages say, where their links lead, and how they fit a phone.

use serde_json::json;
use url::Url;

use crate::fixtures::{assert_has, hostile, reporting};
use crate::sample::report;
use crate::visitor::Visitor;

crate::trials!(; with_chromium:
    links_lead_from_a_feature_to_its_cause_case_and_rule_from_disk_and_from_a_sub_path,
    under_a_sub_path_every_link_and_badge_has_its_file_and_its_anchor,
    a_count_leads_to_as_many_cases,
    a_rules_example_is_a_disagreement_and_its_cases_have_verdicts,
    it_follows_the_systems_theme_until_one_is_chosen_and_fits_a_phone,
    what_cases_and_implementations_say_stays_text_on_every_page
);

const PAGES: [&str; 5] =
    ["index.html", "matrix.html", "rules.html", "implementations/y.html", "cases/a2.html"];

fn links_lead_from_a_feature_to_its_cause_case_and_rule_from_disk_and_from_a_sub_path() {
    let scratch = report();
    for start in [Visitor::on_disk, Visitor::on_server] {
        let mut visitor = start(&scratch);
        visitor.open("index.html");
        assert_eq!(visitor.all(".features thead th + th", "dataset.run"), ["x", "z", "y"]);
        assert_eq!(visitor.all(".scoreboard tbody tr", "dataset.run"), ["x", "z", "y", "reference"]);
        assert_eq!(visitor.all(".features .total td", "innerText"), ["100%", "0%", "0%"]);
        let types = "[data-feature=feature-types-names]";
        assert_eq!(visitor.all(&format!("{types} td"), "innerText"), ["works", "partly 0/1", "no"]);
        assert_has(
            &visitor.text(".facts"),
            &["6 cases, 5 of them scored", "3 implementations", "abc123", "2027-01-02"],
        );
        assert_has(
            &visitor.text(".scoreboard [data-run=z]"),
            &["1.0", "0/1 rules", "3 cases: 1 failed", "2 skipped"],
        );
        assert_eq!(visitor.all(".scoreboard [data-run=z] .bar > *", "className"), ["fail", "skip"]);

        visitor.click(&format!("{types} .fail a"));
        visitor.arrive("implementations/y.html#feature-types-names");
        assert_has(
            &visitor.text(":target"),
            &["Numbers are strings 1 documented", "Everything is a string", "It crashes"],
        );
        visitor.click(":target li a");
        visitor.arrive("implementations/y.html#cause-1");
        visitor.wait_for("document.querySelector(':target').open");
        assert_has(
            &visitor.text(":target summary"),
            &["1. Numbers are strings", "Known for 1: Everything", "2 cases"],
        );
        visitor.click(":target li a");
        visitor.arrive("cases/a2.html#on-y");
        assert_has(
            &visitor.text("main"),
            &[
                "Types are kept.",
                "a.test/spec",
                "<form toolname=t><input type=number name=n></form>",
                "The agent calls t with {\"n\":1}.",
                "The page resets form.",
            ],
        );
        assert_eq!(visitor.all(":target .diff td", "innerText"), ["\"number\"", "\"string\""]);
        assert_has(
            &visitor.text(":target"),
            &["Cause: Numbers are strings", "Everything is a string", "run a2 --exec ADAPTER"],
        );

        assert_eq!(
            visitor.all(":target .log li", "innerText"),
            ["0. log ready", "1. uncaught TypeError: oh\nStack"]
        );
        visitor.click(":target .log summary");
        assert_has(&visitor.text(":target .log"), &["fill (p.js:3:4)\nrun (p.js:9:1)"]);

        visitor.click(".rule header a");
        visitor.arrive("rules.html#rule-a");
        assert_has(&visitor.text(":target"), &["Types are kept.", "x 3/3", "y 1/3"]);
    }
}

fn under_a_sub_path_every_link_and_badge_has_its_file_and_its_anchor() {
    let scratch = report();
    let mut visitor = Visitor::on_server(&scratch);
    scratch.run(&format!("report results --out site --url {}", visitor.base), 0);
    let mut links = Vec::new();
    for page in PAGES {
        visitor.open(page);
        links.extend(
            serde_json::from_value::<Vec<String>>(visitor.eval("[...document.links].map(link => link.href)"))
                .unwrap(),
        );
    }
    assert!(links.len() > 100 && links.contains(&format!("{}defects.md", visitor.base)));
    visitor.open("implementations/y.html");
    let markdown = visitor.text(".badges .copyable code");
    let in_markdown = Vec::from_iter(markdown.split(['(', ')']).skip(1).step_by(2).map(String::from));
    assert_eq!((in_markdown.len(), visitor.all(".badges button", "innerText").len()), (6, 3));

    let published = scratch.read("site/.report-files");
    let sources = ["https://a.test/spec", "https://rustup.rs/"];
    for link in links.iter().chain(&in_markdown).filter(|link| !sources.contains(&link.as_str())) {
        let path = link.strip_prefix(&visitor.base).expect(link).split(['?', '#']).next().unwrap();
        // GitHub Pages minds letter case, and Jekyll hides names that start with `_` or `.`.
        assert!(published.lines().any(|file| file == path), "{link}");
        assert!(!path.split('/').any(|name| name.starts_with(['_', '.'])), "{link}");
        if let Some(id) = Url::parse(link).unwrap().fragment() {
            assert_has(&scratch.read(&format!("site/{path}")), &[&format!("id=\"{id}\"")]);
        }
    }
}

fn a_count_leads_to_as_many_cases() {
    let scratch = report();
    let mut visitor = Visitor::on_disk(&scratch);
    for (level, says, cases) in [("scored", "1 scored failure", ["b2"]), ("unscored", "1 failure", ["c1"])] {
        visitor.open("implementations/x.html");
        let link = format!("#failures [href$='level={level}']");
        assert_eq!(visitor.text(&link), says);
        visitor.click(&link);
        visitor.arrive(&format!("matrix.html?show=mine-fails&mine=x&level={level}"));
        assert_eq!(visitor.cases(), cases);
    }
}

fn a_rules_example_is_a_disagreement_and_its_cases_have_verdicts() {
    let scratch = report();
    let mut visitor = Visitor::on_disk(&scratch);
    visitor.open("rules.html#rule-a");
    visitor.click(":target summary");
    assert_eq!(visitor.text(":target .example"), "A number stays numeric");
    assert_eq!(visitor.all(":target .outcomes li", "innerText"), ["x pass", "z pass", "y fail"]);
    assert_eq!(
        visitor.all(":target .cases li", "innerText"),
        ["a1 all pass", "A number stays numeric y fail the rest pass", "a3 z fail y crash the rest pass"]
    );
}

fn it_follows_the_systems_theme_until_one_is_chosen_and_fits_a_phone() {
    let scratch = report();
    let mut visitor = Visitor::on_server(&scratch);
    let is_dark = |visitor: &mut Visitor| {
        visitor.eval("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 99")
    };
    visitor.open("index.html");
    for (scheme, dark) in [("light", false), ("dark", true)] {
        let features = json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]});
        visitor.command("Emulation.setEmulatedMedia", features);
        assert_eq!(is_dark(&mut visitor), dark);
    }
    visitor.click("#theme");
    visitor.resize(320);
    for page in PAGES {
        visitor.open(page);
        assert_eq!(is_dark(&mut visitor), false, "{page}");
        assert_eq!(visitor.unreadable(), json!([]), "{page}");
    }
}

fn what_cases_and_implementations_say_stays_text_on_every_page() {
    let scratch = reporting(&[hostile()]);
    let mut visitor = Visitor::on_disk(&scratch);
    let files = scratch.read("site/.report-files");
    let pages: Vec<_> = files.lines().filter(|file| file.ends_with(".html")).collect();
    assert_eq!(pages.len(), 6);
    for page in pages {
        visitor.open(page);
        if page == "matrix.html" {
            visitor.click("#expand");
            assert_eq!(visitor.cases().len(), 2);
        }
        let injected = "document.querySelectorAll('[onerror], [href^=javascript]').length";
        assert_eq!(visitor.eval(injected), 0, "{page}");
        assert_has(&visitor.text("main"), &["</script></title><img src=x onerror="]);
    }
}
