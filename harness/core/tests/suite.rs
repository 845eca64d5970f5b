//! What must hold of the built-in suite as a whole.

use std::collections::{HashMap, HashSet};

use serde_json::json;
use webmcp_conform_core::{Capability, Check, Level, Observation, Status, Suite, Tool, runner};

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
