//! What must hold of the built-in suite as a whole.

use std::collections::{HashMap, HashSet};

use webmcp_conform_core::{Capability, Level, Observation, Status, Suite, runner};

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
        let meaning = serde_json::json!([case.scenario, case.watch, case.schema, case.expect]).to_string();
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
