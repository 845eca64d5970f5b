//! Ten implementations and 5,000 cases. With `--nocapture` it prints the figures in the docs.

use std::time::Instant;

use serde_json::{Value, json};

use crate::common::Scratch;
use crate::fixtures::{bare, with};
use crate::visitor::Visitor;

crate::trials!(; with_chromium:
    a_large_report_is_filtered_whole_and_drawn_in_pages
);

/// Four cases to a rule. Each implementation fails its own one case in a hundred.
fn results(column: usize) -> Value {
    let case = |n: usize| {
        let status = if n % 100 == column { "fail" } else { "pass" };
        json!({"id": format!("case-{n}"), "rule": format!("rule-{}", n / 4), "level": "interop", "status": status})
    };
    with(bare(&format!("i{column}"), &[]), "cases", (0..5000).map(case).collect())
}

/// The page's clock, in milliseconds, once the next frame is drawn.
const DRAWN: &str =
    "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))";

fn a_large_report_is_filtered_whole_and_drawn_in_pages() {
    let scratch = Scratch::new();
    (0..10).for_each(|column| scratch.write(&format!("results/{column}.json"), results(column).to_string()));
    let start = Instant::now();
    scratch.run("report results --out site", 0);
    let elapsed = start.elapsed();
    let size = |file: &str| scratch.path("site").join(file).metadata().unwrap().len();
    let bytes: u64 = scratch.read("site/.report-files").lines().map(size).sum();
    println!("report: {elapsed:.1?}, {} MB", bytes / 1_000_000);

    let mut visitor = Visitor::on_disk(&scratch);
    for page in ["index.html", "rules.html", "matrix.html"] {
        visitor.open(page);
        println!("{page}: {:.0} ms, {} kB", visitor.eval(DRAWN).as_f64().unwrap(), size(page) / 1000);
    }
    let before = visitor.eval(DRAWN).as_f64().unwrap();
    visitor.choose("show", "W");
    println!("filter: {:.0} ms", visitor.eval(DRAWN).as_f64().unwrap() - before);

    assert_eq!(visitor.text("#count"), "500 of 5000 cases");
    assert_eq!(visitor.all("tbody tr", "className").len(), 300);
    visitor.click("#more");
    visitor.click("#more");
    assert_eq!(visitor.all(".case-row", "className").len(), 500);
    assert!(visitor.text("#more").is_empty());
    visitor.click("[data-case=case-4909] a");
    visitor.arrive("cases/case-4909.html");
    assert_eq!(visitor.all(".result[open]", "id"), ["on-i9"]);
}
