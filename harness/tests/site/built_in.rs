//! The site of the built-in suite.

use serde_json::{Value, json};
use url::Url;
use webmcp_conform_core::Suite;

use crate::common::Scratch;
use crate::fixtures::reporting;
use crate::visitor::Visitor;

crate::trials!(; with_chromium:
    sources_are_links_search_finds_the_main_rule_and_text_is_whole_on_a_phone
);

/// The results of `run` with these arguments, whether or not its cases pass.
pub fn run(arguments: &[&str]) -> Value {
    let scratch = Scratch::new();
    let ended = scratch.command(&[&["run", "--json", "results.json"], arguments].concat());
    assert!(matches!(ended.code, Some(0 | 1)), "{}", ended.stderr);
    scratch.json("results.json")
}

/// One test, so that the whole suite is run and reported once.
fn sources_are_links_search_finds_the_main_rule_and_text_is_whole_on_a_phone() {
    let report = reporting(&[run(&[])]);
    let mut visitor = Visitor::on_disk(&report);
    sources_are_links(&mut visitor);
    search_finds_the_main_rule(&mut visitor);
    visitor.resize(390);
    for page in
        ["index.html", "matrix.html", "implementations/reference.html", "cases/example-car-arguments.html"]
    {
        visitor.open(page);
        assert_eq!(visitor.unreadable(), json!([]), "{page}");
    }
}

fn sources_are_links(visitor: &mut Visitor) {
    visitor.open("rules.html");
    let links =
        visitor.eval("[...document.querySelectorAll('.sources a')].map(link => link.getAttribute('href'))");
    let links: Vec<String> = serde_json::from_value(links).unwrap();
    let rules = Suite::embedded_rules();
    let sources = rules.iter().flat_map(|rule| &rule.sources);
    assert_eq!(links.len(), sources.map(|source| source.matches("https://").count()).sum::<usize>());
    for link in &links {
        let url = Url::parse(link).unwrap();
        assert!(url.as_str() == link && url.scheme() == "https", "{link}");
        assert!(!link.ends_with(['.', ',', ';', ':']), "{link}");
        if url.host_str() == Some("github.com") {
            let is_well_formed = match Vec::from_iter(url.path_segments().unwrap())[..] {
                [_, _, "issues" | "pull", number] => number.parse::<u32>().is_ok(),
                // A branch moves on, and the cited text with it.
                [_, _, "blob" | "tree", commit, _, ..] => commit.len() == 40,
                _ => false,
            };
            assert!(is_well_formed, "{link}");
        }
    }
}

fn search_finds_the_main_rule(visitor: &mut Visitor) {
    for (queries, main_rule) in [
        (
            &["respondWith", "respondWith()", "event.respondWith", "e.respondWith()"][..],
            "respond-gives-result",
        ),
        (&["tool-form-active", ":tool-form-active", "`:tool-form-active`"], "form-active-matches"),
    ] {
        let mut counts = Vec::new();
        for query in queries {
            visitor.open(&format!("matrix.html?q={query}"));
            assert_eq!(visitor.all(".rule-row button", "innerText")[0], main_rule, "{query}");
            counts.push(visitor.text("#count"));
        }
        counts.dedup();
        assert_eq!(counts.len(), 1, "{counts:?}");
    }
}
