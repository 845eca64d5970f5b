//! Whole campaigns: finding, confirming and grouping.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use serde_json::json;
use webmcp_conform_core::runner::{self, Options};
use webmcp_conform_core::{
    Capability, Expectations, Implementation, Info, Observation, RunError, Scenario, Status, Suite,
};
use webmcp_conform_fuzzing::{Judge, Standard, Triage};
use webmcp_conform_reference::Reference;

use crate::planted::{Planted, drop_parameters, properties};
use crate::running::{campaign, examine, findings, form, mutes, run, signatures};

/// Both show in the same parameter, so one could hide the other.
const TWO_BUGS: Planted = Planted(|_, seen| {
    for property in properties(seen).filter(|property| property["type"] == "boolean") {
        property["default"] = json!(false);
        property["readOnly"] = json!(false);
    }
});

#[test]
fn each_cause_is_found_once_whatever_the_jobs() {
    let (factory, known) = (TWO_BUGS.factory(), Expectations::default());
    for jobs in [1, 3] {
        let mut campaign = campaign(&*factory, 400);
        campaign.options.jobs = jobs;
        let triage = run(&campaign, &known);
        assert_eq!(
            signatures(triage.findings()),
            ["default is extra [checkbox] {}", "readOnly is extra [checkbox] {}"]
        );
        assert!(triage.tally.violations > 20 && triage.tally.reduced == 2, "{:?}", triage.tally);
    }
}

#[test]
fn a_finding_is_a_small_unreviewed_case_that_only_the_bug_fails() {
    let page =
        form("<p>Some text<label>Agree<input type=checkbox name=q required></label><input name=r></p><hr>");
    let found = findings(TWO_BUGS, &[page], &Expectations::default());
    assert_eq!(found.len(), 2);
    for finding in found {
        assert_eq!(finding.input, form("<input type=checkbox name=a>"));
        let suite = Suite::parse("finding.toml".as_ref(), &finding.case_file).unwrap();
        let case = &suite.cases[0];
        let status = |mut planted: Planted| {
            runner::verdict(case, suite.rule(case), planted.run(&case.scenario, Instant::now())).status
        };
        assert!(case.unreviewed);
        assert_eq!((status(TWO_BUGS), status(Planted::NONE)), (Status::Fail, Status::Pass));
    }
}

#[test]
fn a_muted_difference_does_not_hide_another_in_the_same_place() {
    let found = findings(TWO_BUGS, &[form("<input type=checkbox name=q>")], &mutes(&["default is extra *"]));
    assert_eq!(signatures(&found), ["readOnly is extra [checkbox] {}"]);
}

#[test]
fn a_difference_that_does_not_come_again_is_listed_with_its_input() {
    static HAS_STRUCK: AtomicBool = AtomicBool::new(false);
    let once = Planted(|_, seen| seen.tools.retain(|_| HAS_STRUCK.swap(true, Ordering::Relaxed)));
    let known = Expectations::default();
    let mut triage = Triage::new(&known, None);
    examine(once, &[form("")], &mut triage);
    let ([unsteady], []) = (&triage.tally.unsteady[..], triage.findings()) else {
        panic!("{:?}", triage.tally)
    };
    assert!(unsteady.message.starts_with("tool is missing") && unsteady.scenario == form("").scenario);
}

#[test]
fn a_timeout_in_a_fresh_page_confirms_no_difference() {
    struct SlowWhenFresh;
    impl Implementation for SlowWhenFresh {
        fn info(&self) -> Info {
            Reference.info()
        }
        fn run(&mut self, _: &Scenario, _: Instant) -> Result<Observation, RunError> {
            Ok(Observation::default())
        }
        fn run_isolated(&mut self, _: &Scenario, _: Instant) -> Result<Observation, RunError> {
            Err(RunError::Timeout)
        }
    }
    let (factory, known) = (|| Ok(Box::new(SlowWhenFresh) as _), Expectations::default());
    let mut judge = Judge::start(&factory, Standard::Model, Options::default()).unwrap();
    let (mut triage, violations) = (Triage::new(&known, None), judge.judge(&form("")).unwrap());
    triage.consider(&form(""), &violations[0], &mut judge).unwrap();
    assert!(triage.findings().is_empty() && triage.tally.unconfirmed == 1);
}

#[test]
fn symptoms_that_need_the_same_rare_value_are_one_finding() {
    let bug = Planted(|scenario, seen| {
        seen.tools = Reference::tools(&scenario.html.replace(['\u{a0}', 'é'], "")).unwrap();
    });
    let pages =
        ["<input name='\u{a0}q'>", "<label>\u{a0}x<input name=q>", "<label>éx<input name=q>"].map(form);
    let found = findings(bug, &pages, &Expectations::default());
    assert_eq!(
        signatures(&found),
        [
            "parameter is missing [non-ascii-name] {named-with-unicode-space unicode-space}",
            "description differs [label non-ascii-text] {loses-non-ascii}"
        ]
    );
    assert_eq!(found[0].related.len(), 2, "{found:#?}");
}

#[test]
fn a_finding_names_the_case_of_the_suite_that_shows_it() {
    let bug = Planted(|_, seen| drop_parameters(seen, |_, property| property["format"] == "date"));
    let (known, suite) = (Expectations::default(), Suite::embedded().unwrap());
    let mut triage = Triage::new(&known, Some(&suite));
    examine(bug, &[form("<input type=date name=q>")], &mut triage);
    let id = triage.findings()[0].suite_case.as_ref().unwrap();
    let case = suite.cases.iter().find(|case| case.id == *id).unwrap();
    let outcome = { bug }.run(&case.scenario, Instant::now());
    assert_eq!(runner::verdict(case, suite.rule(case), outcome).status, Status::Fail);
}

/// It also has frames, and the pages that need them have no tools.
struct WithFrames;

impl Implementation for WithFrames {
    fn info(&self) -> Info {
        let mut info = Reference.info();
        info.capabilities.insert(Capability::Frames);
        info
    }

    fn run(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError> {
        let has_frames = scenario.needs.contains(&Capability::Frames);
        if has_frames { Ok(Observation::default()) } else { Reference.run(scenario, deadline) }
    }
}

#[test]
fn the_model_judges_no_variation_that_it_cannot_follow() {
    let mut suite = Suite::embedded().unwrap();
    suite.cases.retain(|case| case.scenario.needs.contains(&Capability::Frames));
    let (factory, known) = (|| Ok(Box::new(WithFrames) as _), Expectations::default());
    let mut campaign = campaign(&factory, 40);
    campaign.mix = campaign.mix.varying(&suite, 100);
    assert_eq!(run(&campaign, &known).tally.violations, 0);
}
