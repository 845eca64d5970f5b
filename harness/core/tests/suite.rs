//! What must hold of the built-in suite as a whole.

use std::collections::{HashMap, HashSet};

use serde_json::json;
use webmcp_conform_core::{Capability, Case, Check, Level, Observation, Status, Suite, Tool, runner};

fn suite() -> Suite {
    Suite::embedded().unwrap()
}

#[test]
fn every_rule_has_a_case() {
    let suite = suite();
    let cited: HashSet<_> = suite.cases.iter().map(|case| &case.rule).collect();
    let unused: Vec<_> = suite.rules.keys().filter(|id| !cited.contains(id)).collect();
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn a_case_without_a_rule_does_not_load() {
    let text = "[[case]]\nid = 'a'\nrule = 'no-such-rule'\ntitle = ''\nhtml = ''";
    let error = Suite::parse("a.toml".as_ref(), text).unwrap_err();
    assert_eq!(error.to_string(), "a.toml:1: case `a` cites the unknown rule `no-such-rule`");
}

#[test]
fn a_retired_id_is_remembered_and_cannot_be_used_again() {
    let parse = |id| {
        let case = format!("[[case]]\nid = '{id}'\nrule = 'autosubmit'\ntitle = ''\nhtml = ''");
        Suite::parse("a.toml".as_ref(), &format!("retired = ['old']\n{case}"))
    };
    let suite = parse("new").unwrap();
    assert!(suite.has_retired("old") && !suite.has_retired("new") && !suite.has_case("old"));
    assert_eq!(parse("old").unwrap_err().to_string(), "a.toml:2: case `old` is also listed as retired");
}

#[test]
fn a_regex_in_format_binds_only_the_claims_that_ask_for_it() {
    let refuses = |regex_formats, property| {
        let case = "[[case]]\nid = 'a'\nrule = 'autosubmit'\ntitle = ''\nhtml = ''";
        let claim =
            format!(r#"{{ tool = 't', regex_formats = {regex_formats}, rejects = ['{{"x":"b"}}'] }}"#);
        let suite = Suite::parse("a.toml".as_ref(), &format!("{case}\nschema = {claim}")).unwrap();
        let input_schema = json!({ "properties": { "x": property } });
        let tools = vec![Tool { name: "t".into(), input_schema, ..Tool::default() }];
        suite.cases[0].judge(&Observation { tools, trace: Vec::new() }).iter().all(Check::passes)
    };
    assert!(refuses(true, json!({ "format": "^a$" })));
    assert!(refuses(true, json!({ "pattern": "^a$" })));
    assert!(!refuses(false, json!({ "format": "^a$" })));
    assert!(!refuses(true, json!({ "format": "date" })));
    assert!(!refuses(true, json!({ "format": "^a$", "pattern": "^b$" })));
}

#[test]
fn every_rule_has_the_source_that_its_level_needs() {
    for rule in suite().rules.values() {
        let cites = |start| rule.sources.iter().any(|source| source.starts_with(start));
        match rule.level {
            Level::Documented => assert!(cites("https://"), "{}", rule.id),
            Level::Interop => assert!(cites("Chromium 1"), "{}", rule.id),
            _ => assert!(!rule.sources.is_empty(), "{}", rule.id),
        }
    }
}

#[test]
fn files_in_repositories_are_cited_by_commit() {
    for source in Suite::embedded_rules().iter().flat_map(|rule| &rule.sources) {
        if let Some((revision, _)) = source.split_once("/blob/").and_then(|(_, rest)| rest.split_once('/')) {
            assert!(revision.len() == 40 && revision.chars().all(|c| c.is_ascii_hexdigit()), "{source}");
        }
    }
}

#[test]
fn every_rule_has_one_of_a_few_features_and_each_of_those_is_documented() {
    let mut documented = HashMap::new();
    for rule in Suite::embedded_rules() {
        let feature = rule.feature.unwrap_or_else(|| panic!("{} has no feature", rule.id));
        *documented.entry(feature).or_insert(0) += usize::from(rule.level == Level::Documented);
    }
    assert!(documented.len() <= 14 && documented.values().all(|&rules| rules >= 2), "{documented:?}");
}

/// An implementation that is strict about one of these should lose only the few cases that are about it.
#[test]
fn few_pages_have_any_one_oddity() {
    type IsOdd = fn(&str) -> bool;
    let oddities: [(&str, IsOdd); 8] = [
        ("no doctype", |page| !page.contains("<!doctype html>")),
        ("no submit button", |page| !page.contains("type=submit") && !page.contains("type=image")),
        ("no field", |page| !has_field(page)),
        ("an input with no type", |page| page.contains("<input name") || page.contains("<input id")),
        ("fields with no label", |page| has_field(page) && !page.contains("<label")),
        ("no action", |page| !page.contains("action=")),
        ("a one-letter name", |page| has_one_letter_value(page, "toolname=")),
        ("a one-letter description", |page| has_one_letter_value(page, "tooldescription=")),
    ];
    // With the markup that its steps insert, and with no quotation marks.
    let page = |case: &Case| json!(case.scenario).to_string().replace(['"', '\'', '\\'], "");
    let pages: Vec<_> = suite().cases.iter().map(page).collect();
    for (oddity, has_it) in oddities {
        let count = pages.iter().filter(|page| has_it(page)).count();
        assert!((1..=40).contains(&count), "{count} pages have {oddity}");
    }
}

fn has_field(page: &str) -> bool {
    ["<input", "<select", "<textarea"].iter().any(|tag| page.contains(tag))
}

fn has_one_letter_value(page: &str, attribute: &str) -> bool {
    page.split(attribute).skip(1).any(|value| value.find([' ', '>']) == Some(1))
}

#[test]
fn every_case_is_reviewed_and_has_its_expected_values() {
    for case in suite().cases {
        assert!(!case.unreviewed && case.is_recorded(), "{}", case.id);
    }
}

#[test]
fn no_case_repeats_another() {
    let (mut seen, mut repeats) = (HashMap::new(), Vec::new());
    for case in suite().cases {
        let meaning = json!([case.scenario, case.watch, case.schema, case.expect]).to_string();
        repeats.extend(seen.insert(meaning, case.id.clone()).map(|first| (first, case.id)));
    }
    assert!(repeats.is_empty(), "{repeats:?}");
}

#[test]
fn doing_nothing_passes_no_case_about_tools() {
    let suite = suite();
    let empty_passes: Vec<_> = (suite.cases.iter())
        .filter(|case| case.scenario.needs.contains(&Capability::Tools))
        .filter(|case| {
            runner::verdict(case, suite.rule(case), Ok(Observation::default())).status == Status::Pass
        })
        .map(|case| &case.id)
        .collect();
    assert!(empty_passes.is_empty(), "{empty_passes:?}");
}
