//! The site in a real Chromium: its links, its filters, and its use by keyboard and on a phone.

use serde_json::{Value, json};

use crate::common::Scratch;
use crate::fixtures::{assert_has, bare, hostile, reporting, stamped, with};
use crate::visitor::Visitor;

crate::trials!(; with_chromium:
    links_lead_from_the_overview_to_a_case_and_its_rule_from_disk_and_from_a_sub_path,
    every_link_inside_the_site_has_its_file_and_its_anchor,
    the_matrix_filters_and_each_view_has_an_address,
    the_keyboard_alone_finds_and_opens_a_case,
    it_follows_the_systems_theme_until_one_is_chosen_and_fits_a_phone,
    what_cases_and_implementations_say_stays_text_on_every_page
);

const PAGES: [&str; 5] =
    ["index.html", "matrix.html", "rules.html", "implementations/y.html", "cases/a2.html"];

/// The statuses are those of `x`, `y`, `z` and the model.
const TABLE: [(&str, [&str; 4]); 6] = [
    ("a1 documented", ["pass", "pass", "pass", "pass"]),
    ("a2 documented", ["pass", "fail", "pass", "pass"]),
    ("a3 documented", ["pass", "crash", "fail", "pass"]),
    ("b1 interop", ["pass", "pass", "skip", "pass"]),
    ("b2 interop", ["fail", "fail", "skip", "pass"]),
    ("c1 disputed", ["fail", "pass", "pass", "fail"]),
];

fn results(column: usize, name: &str) -> Value {
    let cases = TABLE.map(|(case, statuses)| format!("{case} {}", statuses[column]));
    let mut results = stamped(bare(name, &cases.each_ref().map(String::as_str)), "abc123", TABLE.len());
    for case in results["cases"].as_array_mut().unwrap() {
        case["topic"] = json!(if case["rule"] == "a" { "types & names" } else { "calls" });
    }
    let case = &mut results["cases"][1];
    let actual = if name == "y" { "string" } else { "number" };
    case["title"] = json!("A number stays numeric");
    case["checks"] = json!([{"path": "/tools/t/type", "expected": "number", "actual": actual}]);
    case["known"] = json!((name == "y").then_some("Everything is a string"));
    case["scenario"] = json!({
        "html": "<form toolname=t><input type=number name=n></form>",
        "steps": [{"do": "call", "tool": "t", "args": "{\"n\":1}"}, {"do": "reset", "target": "form"}],
    });
    let rule = json!({"id": "a", "level": "documented", "text": "Types are `kept`.", "sources": ["https://a.test/spec"]});
    results["arguments"] = json!(["--exec", format!("./{name} --serve")]);
    with(with(results, "rules", json!([rule])), "date", json!("2027-01-02T03:04:05Z"))
}

fn report() -> Scratch {
    reporting(&[results(3, "reference"), results(2, "z"), results(1, "y"), results(0, "x")])
}

fn cases(visitor: &mut Visitor) -> Vec<String> {
    visitor.all(".case-row", "dataset.case")
}

fn links_lead_from_the_overview_to_a_case_and_its_rule_from_disk_and_from_a_sub_path() {
    let scratch = report();
    for start in [Visitor::on_disk, Visitor::on_server] {
        let mut visitor = start(&scratch);
        visitor.open("index.html");
        assert_eq!(visitor.all(".scoreboard tbody tr", "dataset.run"), ["x", "z", "y", "reference"]);
        assert_has(&visitor.text(".facts"), &["6 cases", "3 implementations", "abc123", "2027-01-02"]);
        assert_has(&visitor.text(".scoreboard [data-run=z]"), &["1.0", "66%", "2/3", "0/2", "2 skipped"]);
        assert_eq!(visitor.all(".scoreboard [data-run=z] .bar > *", "className"), ["pass", "fail", "skip"]);

        visitor.click(".topics tbody a");
        visitor.arrive("matrix.html?topic=types%20%26%20names");
        assert_eq!(visitor.text("#count"), "3 of 6 cases");
        visitor.click(".rule-row button");
        visitor.click("[data-case=a2] .fail a");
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
        assert_has(&visitor.text(":target"), &["Everything is a string", "run a2 --exec './y --serve'"]);

        visitor.click(".rule header a");
        visitor.arrive("rules.html#rule-a");
        assert_has(&visitor.text(":target"), &["Types are kept.", "x 3/3", "y 1/3"]);
    }
}

fn every_link_inside_the_site_has_its_file_and_its_anchor() {
    let scratch = report();
    let mut visitor = Visitor::on_disk(&scratch);
    let mut checked = 0;
    for page in PAGES {
        visitor.open(page);
        let links = visitor.eval("[...document.links].map(link => link.href)");
        for link in links.as_array().unwrap().iter().filter(|link| *link != "https://a.test/spec") {
            let link = url::Url::parse(link.as_str().unwrap()).unwrap();
            assert!(link.as_str().starts_with(&visitor.base), "{link}");
            let target = scratch.read(link.to_file_path().unwrap().to_str().unwrap());
            assert!(link.fragment().is_none_or(|id| target.contains(&format!("id=\"{id}\""))), "{link}");
            checked += 1;
        }
    }
    assert!(checked > 50);
}

fn the_matrix_filters_and_each_view_has_an_address() {
    let scratch = report();
    let mut visitor = Visitor::on_disk(&scratch);
    visitor.open("matrix.html");
    assert_eq!(visitor.all(".rule-row:has(#toggle-1) td", "innerText"), ["1/2", "skip", "1/2"]);

    // Neither a skip nor the model makes a disagreement.
    visitor.choose("show", "Where");
    assert_eq!(cases(&mut visitor), ["a2", "a3", "c1"]);
    visitor.click("[name=with][value=reference]");
    assert_eq!(cases(&mut visitor), ["a2", "a3", "b2", "c1"]);
    visitor.choose("level", "interop");
    let address = "matrix.html?show=disagree&level=interop&with=x&with=z&with=y&with=reference";
    visitor.arrive(address);
    visitor.open(address);
    assert_eq!(cases(&mut visitor), ["b2"]);

    visitor.click("#clear");
    visitor.choose("show", "Only");
    assert_eq!(cases(&mut visitor), ["c1"]);
    visitor.choose("mine", "y");
    assert_eq!(cases(&mut visitor), ["a2"]);
    visitor.arrive("matrix.html?show=only-mine&mine=y");

    for (query, expected) in [
        ("show=any-fail", &["a2", "a3", "b2", "c1"][..]),
        ("show=all-fail", &["b2"]),
        ("show=all-pass", &["a1", "b1"]),
        ("show=mine-fails&mine=y", &["a2", "a3", "b2"]),
        ("show=mine-unexplained&mine=y", &["a3", "b2"]),
        ("show=mine-skips&mine=z", &["b1", "b2"]),
        ("q=B1&show=unheard-of&level=unheard-of", &["b1"]),
        ("q=nothing", &[]),
    ] {
        visitor.open(&format!("matrix.html?{query}"));
        assert_eq!(cases(&mut visitor), expected, "{query}");
    }
    assert_eq!(visitor.text("#count"), "No case matches these filters.");
}

fn the_keyboard_alone_finds_and_opens_a_case() {
    let scratch = report();
    let mut visitor = Visitor::on_disk(&scratch);
    visitor.open("matrix.html");
    visitor.type_text("/kept NUMERIC");
    assert_eq!(cases(&mut visitor), ["a2"]);
    let tab_to = |visitor: &mut Visitor, selector: &str| {
        let reached = (0..30).any(|_| {
            visitor.press("Tab");
            !visitor.all(&format!("{selector}:focus-visible"), "tagName").is_empty()
        });
        assert!(reached, "{selector}");
    };
    tab_to(&mut visitor, ".rule-row button");
    visitor.press("Enter");
    assert!(cases(&mut visitor).is_empty());
    visitor.press("Enter");
    tab_to(&mut visitor, ".case-row a");
    visitor.press("Enter");
    visitor.arrive("cases/a2.html");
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
        let overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth";
        assert_eq!(visitor.eval(overflow), 0, "{page}");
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
            assert_eq!(cases(&mut visitor).len(), 2);
        }
        let injected = "document.querySelectorAll('[onerror], [href^=javascript]').length";
        assert_eq!(visitor.eval(injected), 0, "{page}");
        assert_has(&visitor.text("main"), &["</script></title><img src=x onerror="]);
    }
}
