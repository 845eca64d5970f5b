//! The matrix's filters, and its use by keyboard.

use serde_json::json;

use crate::fixtures::{assert_has, reporting};
use crate::sample::{report, results};
use crate::visitor::Visitor;

crate::trials!(; with_chromium:
    the_matrix_filters_and_each_view_has_an_address,
    a_filter_changes_no_rules_count_and_a_link_gets_what_it_names_or_a_notice,
    a_report_of_one_implementation_offers_no_empty_view,
    the_keyboard_alone_finds_and_opens_a_case
);

fn the_matrix_filters_and_each_view_has_an_address() {
    let scratch = report();
    let mut visitor = Visitor::on_disk(&scratch);
    visitor.open("matrix.html");
    assert_eq!(visitor.all(".rule-row:has(#rule-b) td", "innerText"), ["1/2", "skipped", "1/2"]);

    // Neither a skip nor the model makes a disagreement.
    visitor.choose("show", "Where");
    assert_eq!(visitor.cases(), ["a2", "a3", "c1"]);
    visitor.click("[name=with][value=reference]");
    assert_eq!(visitor.cases(), ["a2", "a3", "b2", "c1"]);
    visitor.choose("level", "interop");
    let address = "matrix.html?show=disagree&level=interop&with=x&with=z&with=y&with=reference";
    visitor.arrive(address);
    visitor.open(address);
    assert_eq!(visitor.cases(), ["b2"]);

    visitor.click("#clear");
    visitor.choose("show", "Only");
    visitor.choose("mine", "x");
    assert_eq!(visitor.cases(), ["c1"]);
    assert_eq!(visitor.text("#count"), "1 of 6 cases: 0 scored, 1 not");
    visitor.choose("mine", "y");
    assert_eq!(visitor.cases(), ["a2"]);
    visitor.arrive("matrix.html?show=only-mine&mine=y");

    for (query, expected) in [
        ("show=any-fail", &["a2", "a3", "b2", "c1"][..]),
        ("show=all-fail", &["b2"]),
        ("show=all-pass", &["a1", "b1"]),
        ("show=mine-fails&mine=y", &["a2", "a3", "b2"]),
        ("show=mine-unexplained&mine=y", &["a3", "b2"]),
        ("show=mine-skips&mine=z", &["b1", "b2"]),
        ("show=any-fail&level=scored", &["a2", "a3", "b2"]),
        ("show=any-fail&level=unscored", &["c1"]),
        ("show=any-fail&feature=Other%20rules", &["b2", "c1"]),
        ("q=B1&show=unheard-of&level=unheard-of", &["b1"]),
        ("q=nothing", &[]),
    ] {
        visitor.open(&format!("matrix.html?{query}"));
        assert_eq!(visitor.cases(), expected, "{query}");
    }
    assert_eq!(visitor.text("#count"), "No case matches these filters.");
}

fn the_keyboard_alone_finds_and_opens_a_case() {
    let scratch = report();
    let mut visitor = Visitor::on_disk(&scratch);
    visitor.open("matrix.html");
    visitor.type_text("/kept NUMERIC");
    assert_eq!(visitor.cases(), ["a2"]);
    let tab_to = |visitor: &mut Visitor, selector: &str| {
        let reached = (0..30).any(|_| {
            visitor.press("Tab");
            !visitor.all(&format!("{selector}:focus-visible"), "tagName").is_empty()
        });
        assert!(reached, "{selector}");
    };
    tab_to(&mut visitor, ".rule-row button");
    visitor.press("Enter");
    assert!(visitor.cases().is_empty());
    visitor.press("Enter");
    tab_to(&mut visitor, ".case-row a");
    visitor.press("Enter");
    visitor.arrive("cases/a2.html");
}

fn a_filter_changes_no_rules_count_and_a_link_gets_what_it_names_or_a_notice() {
    let scratch = report();
    let mut visitor = Visitor::on_disk(&scratch);
    // The rule is in two topics.
    for (query, note) in
        [("", ""), ("?show=disagree", "showing 2 of 3 cases"), ("?topic=calls", "showing 1 of 3 cases")]
    {
        visitor.open(&format!("matrix.html{query}"));
        assert_eq!(visitor.all(".rule-row:has(#rule-a) td", "innerText"), ["3/3", "2/3", "1/3"]);
        assert_eq!(visitor.text(".rule-row:has(#rule-a) .narrowed"), note);
        assert_eq!(visitor.text("#notice"), "");
    }

    visitor.open("matrix.html?show=mine-fails&mine=gone&with=lost");
    assert_has(&visitor.text("#notice"), &["mine=gone and with=lost"]);
    assert_eq!(visitor.text("#count"), "Choose which implementation is “Mine”.");
    assert!(visitor.cases().is_empty());

    // Passing through the model on the way to another column leaves it unticked.
    visitor.choose("mine", "ref");
    assert_eq!(visitor.all("[name=with]:checked", "value"), ["x", "z", "y", "reference"]);
    visitor.press("ArrowUp");
    assert_eq!(visitor.all("[name=with]:checked", "value"), ["x", "z", "y"]);
    visitor.arrive("matrix.html?show=mine-fails&mine=y");
    assert_eq!(visitor.text("#notice"), "");
}

fn a_report_of_one_implementation_offers_no_empty_view() {
    let scratch = reporting(&[results(1, "y")]);
    let mut visitor = Visitor::on_disk(&scratch);
    for page in ["index.html", "implementations/y.html"] {
        visitor.open(page);
        assert_eq!(
            visitor.eval("document.querySelector('[href*=disagree], [href*=only-mine]')"),
            json!(null)
        );
    }
    visitor.open("matrix.html?show=only-mine");
    assert_eq!(visitor.cases(), ["a2", "a3", "b2"]);
    visitor.open("matrix.html?show=only-mine&mine=gone");
    assert!(visitor.cases().is_empty());
}
