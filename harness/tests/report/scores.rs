//! Scores go by rules and features.

use serde_json::{Value, json};
use webmcp_conform_core::{Results, Suite};
use webmcp_conform_report::{Scorecard, Support};

use crate::fixtures::{assert_has, badge, bare, featured, reporting, stamped};

fn card(results: &Value) -> Scorecard {
    Scorecard::of(&Results::parse(&results.to_string()).unwrap())
}

fn documented(results: &Value) -> Option<u32> {
    card(results).levels[0].1.percent()
}

/// One documented case for each `id status`.
fn run_of(cases: impl IntoIterator<Item = impl AsRef<str>>) -> Value {
    let cases: Vec<_> = cases.into_iter().map(|case| case.as_ref().replace(' ', " documented ")).collect();
    bare("x", &Vec::from_iter(cases.iter().map(String::as_str)))
}

#[test]
fn a_rule_needs_all_its_cases_and_their_number_sets_no_weight() {
    for count in [1, 200] {
        let many = |rule: char, status: &'static str| (0..count).map(move |n| format!("{rule}{n} {status}"));
        assert_eq!(documented(&run_of(many('a', "pass").chain(["b fail".into()]))), Some(50));
        assert_eq!(documented(&run_of(many('a', "fail").chain(["b pass".into()]))), Some(50));
        assert_eq!(documented(&run_of(many('a', "pass").chain(["a skip".into()]))), Some(0));
    }
}

#[test]
fn features_weigh_the_same_however_many_rules_they_have() {
    let results =
        featured(run_of(["a pass", "b pass", "c pass", "d fail"]), &[("abc", "Big"), ("d", "Small")]);
    assert_eq!(documented(&results), Some(50));
    assert_eq!(badge(&reporting(std::slice::from_ref(&results)), "x/documented"), "50%");
    assert_eq!(
        Vec::from_iter(card(&results).to_string().lines()),
        [
            "                  documented      interop     fidelity",
            "Big    works       3/3 rules            -            -",
            "Small  no          0/1 rules            -            -",
            "Score                    50%     no cases     no cases",
        ]
    );
}

#[test]
fn a_score_is_rounded_down_but_never_by_an_error_of_arithmetic() {
    for (met, rules, percent) in [(299, 300, 99), (29, 100, 29), (57, 100, 57), (300, 300, 100)] {
        let case = |n: usize| {
            let status = if n < met { "pass" } else { "fail" };
            json!({"id": n.to_string(), "rule": n.to_string(), "level": "documented", "status": status})
        };
        let mut results = bare("x", &[]);
        results["cases"] = (0..rules).map(case).collect();
        assert_eq!(documented(&results), Some(percent));
    }
}

#[test]
fn a_feature_works_only_if_every_rule_is_met() {
    for (cases, support) in [
        (&["a1 pass", "b1 pass"][..], Support::Works),
        (&["a1 pass", "b1 fail", "b2 fail"], Support::Partly),
        (&["a1 pass", "a2 skip"], Support::Partly),
        (&["a1 pass", "a2 pass", "a3 fail"], Support::Partly),
        (&["a1 pass", "a2 fail", "b1 crash"], Support::No),
        (&["a1 skip"], Support::Untested),
    ] {
        assert_eq!(card(&run_of(cases)).features[0].headline().1.support(), Some(support), "{cases:?}");
    }
    let undocumented = card(&bare("x", &["a fidelity pass"]));
    assert_eq!(undocumented.features[0].headline().1.support(), Some(Support::Works));
}

#[test]
fn part_of_a_run_has_no_percentage_and_no_word() {
    let part = card(&stamped(run_of(["a pass"]), "r1", 2));
    assert_eq!((part.levels[0].1.percent(), part.features[0].headline().1.support()), (None, None));
    assert_has(&part.to_string(), &["1 passed"]);
    assert!(!part.to_string().contains('%'));
}

#[test]
fn results_with_no_features_take_them_from_the_built_in_rules() {
    let rules = Suite::embedded_rules();
    let built_in = |id: &str| rules.iter().find(|rule| rule.id == id).unwrap().feature.clone().unwrap();
    let mut results = run_of(["a pass", "b fail", "c pass", "d pass"]);
    for (case, rule) in ["my-own", "form-active-matches", "form-becomes-tool"].into_iter().enumerate() {
        results["cases"][case]["rule"] = json!(rule);
    }
    let names = [built_in("form-becomes-tool"), built_in("form-active-matches"), "Other rules".into()];
    assert_eq!(Vec::from_iter(card(&results).features.into_keys()), names);
    assert_eq!(badge(&reporting(&[results]), "x/documented"), "66%");
}

#[test]
fn implementations_are_ranked_by_score_and_not_by_passes() {
    let many_cases = bare(
        "a",
        &[
            "a1 documented pass",
            "a2 documented pass",
            "a3 documented pass",
            "b documented fail",
            "c documented fail",
        ],
    );
    let many_rules = bare(
        "b",
        &[
            "a1 documented fail",
            "a2 documented fail",
            "a3 documented fail",
            "b documented pass",
            "c documented pass",
        ],
    );
    assert_has(&reporting(&[many_cases, many_rules]).read("site/summary.md"), &["| Feature | `b` | `a` |"]);
}
