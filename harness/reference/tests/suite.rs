//! The model against the built-in suite.

use std::time::Instant;

use webmcp_conform_core::{Expectations, Implementation, RunError, Status, Suite, runner};
use webmcp_conform_model::Refusal;
use webmcp_conform_reference::Reference;

#[test]
fn the_model_passes_every_scored_case_that_it_can_run() {
    let (suite, mut skips) = (Suite::embedded().unwrap(), 0);
    let other_side = Expectations::load("../../expectations/reference.toml".as_ref()).unwrap();
    for case in &suite.cases {
        let result = runner::verdict(case, suite.rule(case), Reference.run(&case.scenario, Instant::now()));
        if Reference.info().admit(&case.scenario).is_err() {
            skips += 1;
        } else {
            let fails = !result.level.is_scored() && other_side.for_case(&case.id).is_some();
            let status = if fails { Status::Fail } else { Status::Pass };
            assert_eq!(result.status, status, "{}: {:?}", case.id, result.message);
        }
    }
    let share = format!("the {:.0}% of cases", 100.0 * f64::from(skips) / suite.cases.len() as f64);
    assert!(
        std::fs::read_to_string("../../README.md").unwrap().contains(&share),
        "the README must say that it skips {share}"
    );
}

/// Why the model skips a case, given as the TOML that follows its title.
fn reason_for_skipping(toml: &str) -> String {
    let text = format!("[[case]]\nid = 'a'\nrule = 'form-becomes-tool'\ntitle = ''\n{toml}");
    match Reference::observe(&Suite::parse("a.toml".as_ref(), &text).unwrap().cases[0].scenario) {
        Err(RunError::Unsupported(reason)) => reason,
        other => panic!("{:?}", other.map(|seen| seen.trace.len())),
    }
}

#[test]
fn what_the_model_cannot_follow_is_skipped() {
    let closed = "html = '<p><template shadowrootmode=closed><form toolname=t tooldescription=d><input name=q><button>'
        steps = [{ do = 'call', tool = 't', args = '{\"q\":\"x\"}' }]\nwatch = ['input']";
    assert!(reason_for_skipping(closed).contains("out of a closed shadow root"));
    let caret =
        "html = '<textarea name=q>x</textarea>'\nsteps = [{ do = 'press', target = '@q', key = 'Enter' }]";
    assert!(reason_for_skipping(caret).contains("where this textarea takes a new line"));
}

#[test]
fn steps_and_handlers_that_expand_past_the_limit_are_skipped() {
    let long = "x".repeat(1 << 20);
    let page = format!("html = '<form toolname=t tooldescription={long} toolautosubmit><input name=q>'");
    let call = format!(r#"{{ do = 'call', tool = 't', args = '{{"{long}":1}}' }}"#);
    for script in [
        format!("steps = [{}]", "{ do = 'read-tools' },".repeat(100)),
        format!("steps = [{call}]\nhandlers = [{{ on = 'toolactivated', actions = [{call}, {call}] }}]"),
    ] {
        assert_eq!(reason_for_skipping(&format!("{page}\n{script}")), Refusal::TooMuchText.to_string());
    }
}
