//! What real polyfills score on the built-in suite.

use serde_json::{Value, json};
use webmcp_conform::testing::{Trial, requiring};
use webmcp_conform_core::{Level, Suite};

use crate::built_in::run;
use crate::common::{self, Scratch};
use crate::fixtures::{badge, reporting};

pub fn trials() -> Vec<Trial> {
    let mcp_b = common::chromium().and_then(|_| common::polyfill_file());
    vec![
        requiring("scores::a_trivial_polyfill_scores_at_most_30_percent", common::chromium(), |_| {
            a_trivial_polyfill_scores_at_most_30_percent();
            Ok(())
        }),
        requiring("scores::mcp_b_loses_a_feature_for_the_pseudo_classes", mcp_b, |polyfill| {
            mcp_b_loses_a_feature_for_the_pseudo_classes(polyfill.to_str().unwrap());
            Ok(())
        }),
    ]
}

/// A report on the results, as if their cases were the whole suite.
fn reporting_as_whole(mut results: Value) -> Scratch {
    results["implementation"] = json!({"name": "x", "version": "1.0"});
    results["suite"]["cases"] = json!(results["cases"].as_array().unwrap().len());
    reporting(&[results])
}

fn documented_percent(report: &Scratch) -> u32 {
    badge(report, "x/documented").trim_end_matches('%').parse().unwrap()
}

fn a_trivial_polyfill_scores_at_most_30_percent() {
    let polyfill = common::repository("harness/tests/site/trivial-polyfill.js");
    let results = run(&["documented", "--polyfill", polyfill.to_str().unwrap()]);
    let cases = results["cases"].as_array().unwrap();
    let passes = cases.iter().filter(|case| case["status"] == "pass").count();
    assert!(
        passes * 3 > cases.len(),
        "the polyfill must work for its score to mean anything: {passes} passes"
    );
    let percent = documented_percent(&reporting_as_whole(results));
    assert!(percent <= 30, "{percent}%");
}

fn mcp_b_loses_a_feature_for_the_pseudo_classes(polyfill: &str) {
    let suite = Suite::embedded().unwrap();
    let feature = &suite.rules["form-active-matches"].feature;
    let documented = || suite.rules.values().filter(|rule| rule.level == Level::Documented);
    let own = documented().filter(|rule| rule.feature == *feature).map(|rule| rule.id.as_str());
    let mut results = run(&Vec::from_iter(own.chain(["--polyfill", polyfill])));
    // Even with every other rule met.
    let others = documented().filter(|rule| rule.feature != *feature);
    let passes =
        others.map(|rule| json!({"id": rule.id, "rule": rule.id, "level": rule.level, "status": "pass"}));
    results["cases"].as_array_mut().unwrap().extend(passes);
    let report = reporting_as_whole(results);
    assert!(documented_percent(&report) <= 93);
    assert_eq!(report.read("site/summary.md").matches("| no |").count(), 1);
}
