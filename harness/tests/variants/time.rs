//! Latency up to the limit changes no verdict, more is a timeout, and a late fault is still a fault.

use std::time::Instant;

use serde_json::json;
use webmcp_conform::browser::Engine;
use webmcp_conform::testing::Trial;
use webmcp_conform::{CaseResult, Implementation, Scenario, Status};

use crate::common;
use crate::wrapper::{self, lost, status_of};

/// A page's tools, an update after a mutation, a call with its result, and a call that waits for the user.
const PASSING: [&str; 4] =
    ["register-name-from-toolname", "tool-name-changed", "respond-resolved-promise", "review-pending"];
/// The polyfill has no `toolcancel`, however long the harness waits.
const FAILING: &str = "toolcancel-review";

/// The kind of work, the means by which it is late, and by how many milliseconds.
type Variant = (&'static str, &'static str, u32);

const WITHIN_THE_LIMIT: [Variant; 8] = [
    ("registration", "debounce", 150),
    ("registration", "idle", 0),
    ("updates", "interval", 1000),
    ("listing", "timer", 300),
    ("filling", "postTask", 1000),
    ("result", "chain", 1000),
    ("registration", "worker", 300),
    ("updates", "unseen", 600),
];
const PAST_THE_LIMIT: [Variant; 3] =
    [("registration", "timer", 20_000), ("result", "chain", 4000), ("result", "worker", 4000)];
const FAULTY: [Variant; 2] =
    [("unreviewedSubmission", "timer", 900), ("unreviewedSubmission", "worker", 900)];

pub fn trials() -> Vec<Trial> {
    let mut trials = vec![
        wrapper::trial("time::a_loop_costs_only_its_own_cases".into(), a_loop_costs_only_its_own_cases),
        wrapper::trial(
            "time::a_prompt_polyfill_is_not_waited_for".into(),
            a_prompt_polyfill_is_not_waited_for,
        ),
    ];
    let mut add = |name: &str, variants: &[Variant], test: fn(Variant)| {
        trials.extend(variants.iter().map(|&variant @ (work, means, ms)| {
            wrapper::trial(format!("time::{name}::{work}_{means}_{ms}"), move || test(variant))
        }));
    };
    add("changes_no_verdict", &WITHIN_THE_LIMIT, changes_no_verdict);
    add("is_a_timeout", &PAST_THE_LIMIT, is_a_timeout);
    add("is_caught", &FAULTY, is_caught);
    trials
}

/// In a page of its own the driver shares a window with the polyfill, and its messages are not the polyfill's.
fn a_prompt_polyfill_is_not_waited_for() {
    let mut browser = common::start(Engine::Chromium, common::polyfill().unwrap()).unwrap();
    browser.run_isolated(&Scenario::page("<!doctype html>"), Instant::now() + common::PATIENCE).unwrap();
    assert!(!browser.take_notes().remove(0).timing.unwrap().may_be_late);
}

fn run((work, means, ms): Variant, arguments: &[&str]) -> Vec<CaseResult> {
    wrapper::run(include_str!("late.js"), &json!({ "work": work, "means": means, "ms": ms }), arguments)
}

fn changes_no_verdict(variant: Variant) {
    let results = run(variant, &[&PASSING[..], &[FAILING]].concat());
    assert_eq!(lost(&results), Vec::<&CaseResult>::new());
    assert_eq!(PASSING.map(|id| status_of(&results, id)), [Status::Pass; 4]);
    assert_eq!(status_of(&results, FAILING), Status::Fail);
}

fn is_a_timeout(variant: Variant) {
    let results = run(variant, &PASSING);
    assert_eq!(status_of(&results, "respond-resolved-promise"), Status::Timeout);
    for result in lost(&results) {
        let says_so = result.message.as_ref().is_some_and(|text| text.contains("the limit of 1000 ms"));
        assert!(result.status == Status::Timeout && says_so, "{result:?}");
    }
}

fn is_caught(variant: Variant) {
    let results = run(variant, &["review-pending", "review-not-submitted-later", "respond-resolved-promise"]);
    assert_eq!(status_of(&results, "review-pending"), Status::Fail);
    assert_eq!(status_of(&results, "review-not-submitted-later"), Status::Fail);
    assert_eq!(status_of(&results, "respond-resolved-promise"), Status::Pass);
}

/// There are more of them than browsers, so some are put aside and get their full time later.
fn a_loop_costs_only_its_own_cases() {
    let looping = ["control-select-multiple", "describe-select-multiple", "entry-select-multiple"];
    let results = run(("loop", "timer", 0), &[&PASSING[..], &looping, &["--timeout", "4"]].concat());
    assert_eq!(looping.map(|id| status_of(&results, id)), [Status::Timeout; 3]);
    assert_eq!(PASSING.map(|id| status_of(&results, id)), [Status::Pass; 4]);
}
