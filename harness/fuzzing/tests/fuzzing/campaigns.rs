//! Whole campaigns: finding, reducing, grouping and muting.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use serde_json::json;
use webmcp_conform_core::runner::{self, Options};
use webmcp_conform_core::{Expectations, Implementation, Status, Suite};
use webmcp_conform_fuzzing::{Campaign, Finding, Judge, Probe, Progress, Triage, reduce};
use webmcp_conform_reference::Reference;

use crate::planted::{Planted, properties};

/// Both show in the same parameter, so one could hide the other.
const TWO_BUGS: Planted = Planted(|_, seen| {
    for property in properties(seen).filter(|property| property["type"] == "boolean") {
        property["default"] = json!(false);
        property["readOnly"] = json!(false);
    }
});

fn findings(bug: Planted, jobs: usize, known: &str) -> Vec<(Finding, String)> {
    let judge = Judge::OraclesAndModel;
    let options = Options { jobs, ..Options::default() };
    let campaign = Campaign { seed: 9, count: Some(400), time: None, sequence_percent: 0, judge, options };
    let known = Expectations::parse("known.toml".as_ref(), known.into()).unwrap();
    let (mut progress, mut found) = (Progress::default(), Vec::new());
    let keep = |_: &Progress, finding| {
        found.extend(finding);
        Ok(())
    };
    campaign.run(&|| Ok(Box::new(bug)), &mut Triage::new(&known, judge), &mut progress, keep).unwrap();
    assert_eq!(progress.documents, 400);
    found
}

fn signatures(found: &[(Finding, String)]) -> Vec<&str> {
    found.iter().map(|(finding, _)| finding.signature.as_str()).collect()
}

#[test]
fn each_cause_is_found_once_whatever_the_jobs() {
    for jobs in [1, 3] {
        let found = findings(TWO_BUGS, jobs, "");
        assert_eq!(signatures(&found), ["default is extra [checkbox]", "readOnly is extra [checkbox]"]);
    }
}

#[test]
fn a_finding_is_a_small_unreviewed_case_that_only_the_bug_fails() {
    for (finding, text) in findings(TWO_BUGS, 1, "") {
        assert!(finding.probe.scenario.html.len() < 80, "{text}");
        let suite = Suite::parse("finding.toml".as_ref(), &text).unwrap();
        let case = &suite.cases[0];
        let status = |mut planted: Planted| {
            runner::verdict(case, suite.rule(case), planted.run(&case.scenario, Instant::now())).status
        };
        assert!(case.unreviewed);
        assert_eq!((status(TWO_BUGS), status(Planted(|_, _| {}))), (Status::Fail, Status::Pass));
    }
}

#[test]
fn a_muted_difference_does_not_hide_another_in_the_same_place() {
    let found = findings(TWO_BUGS, 1, "[[known]]\nreason = 'r'\nfindings = ['default is extra *']");
    assert_eq!(signatures(&found), ["readOnly is extra [checkbox]"]);
}

#[test]
fn the_reducer_checks_its_input_first_and_keeps_only_what_matters() {
    let probe = Probe::from("<div class=a><p>Some text<input name=q required min=3></p></div><hr>");
    let reduced = |word| reduce(&probe, |candidate, _| candidate.scenario.html.contains(word));
    assert_eq!(reduced("select"), None);
    assert_eq!(reduced("required").unwrap().scenario.html, "<input required>");
}

#[test]
fn a_difference_that_does_not_come_again_is_listed_with_its_input() {
    static HAS_STRUCK: AtomicBool = AtomicBool::new(false);
    let once = Planted(|_, seen| seen.tools.retain(|_| HAS_STRUCK.swap(true, Ordering::Relaxed)));
    let factory = || Ok(Box::new(once) as _);
    let (mut worker, known) =
        (runner::Worker::start(&factory, Options::default()).unwrap(), Expectations::default());
    let (probe, judge) = (Probe::from("<form toolname=t tooldescription=d>"), Judge::OraclesAndModel);
    let (violations, mut triage) = (probe.judge(&mut worker, judge).unwrap(), Triage::new(&known, judge));
    assert!(triage.consider(&probe, &violations[0], &mut worker).unwrap().is_none());
    let [unsteady] = &triage.tally.unsteady[..] else { panic!("{:?}", triage.tally) };
    assert!(unsteady.message.starts_with("tool is missing") && unsteady.scenario == probe.scenario);
}

#[test]
fn a_difference_in_unnamed_controls_does_not_hide_the_same_in_named_ones() {
    let drops_both = Planted(|_, seen| {
        for tool in &mut seen.tools {
            let properties = tool.input_schema["properties"].as_object_mut().unwrap();
            properties.retain(|name, property| !name.is_empty() && property["format"] != "date");
        }
    });
    let found = findings(drops_both, 1, "");
    let missing: Vec<_> =
        signatures(&found).into_iter().filter(|found| found.starts_with("parameter")).collect();
    assert_eq!(missing, ["parameter is missing []", "parameter is missing [date]"]);
}

#[test]
fn a_reduction_ends_when_a_tool_and_its_parameter_have_one_name() {
    let scenario = json!({
        "html": "<form toolname=q tooldescription=d><input name=q><button>",
        "steps": [{ "do": "call", "tool": "q", "args": r#"{"q":"x"}"# }],
        "watch": ["input"],
    });
    let (probe, mut runs) = (Probe { scenario: serde_json::from_value(scenario).unwrap(), change: None }, 0);
    let is_filled = |candidate: &Probe, _| {
        runs += 1;
        assert!(runs < 1000, "it goes in a circle");
        Reference::observe(&candidate.scenario).is_ok_and(|seen| !seen.trace.is_empty())
    };
    assert!(reduce(&probe, is_filled).is_some());
}
