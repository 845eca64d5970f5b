//! A reduction keeps to the difference that it started with.

use serde_json::json;
use webmcp_conform_core::{CallOutcome, Expectations, Fact, Scenario};

use crate::planted::{Planted, drop_parameters, results};
use crate::running::{findings, form, signatures};

#[test]
fn it_does_not_slip_to_a_defect_that_needs_less() {
    let bug = Planted(|_, seen| drop_parameters(seen, |name, _| name.is_empty() || !name.is_ascii()));
    let found = findings(bug, &[form("<input><input name=prénom>")], &Expectations::default());
    let inputs: Vec<_> = found.into_iter().map(|finding| finding.input).collect();
    assert_eq!(inputs, [form("<input>"), form("<input name=\"é\">")]);
}

#[test]
fn a_difference_in_unnamed_controls_does_not_hide_the_same_in_named_ones() {
    let bug = Planted(|_, seen| {
        drop_parameters(seen, |name, property| name.is_empty() || property["format"] == "date")
    });
    let found =
        findings(bug, &["<input>", "<input type=date name=q><input>"].map(form), &Expectations::default());
    assert_eq!(signatures(&found), ["parameter is missing [] {unnamed}", "parameter is missing [date] {}"]);
}

#[test]
fn a_tool_and_a_parameter_with_one_name_are_renamed_apart() {
    let scenario = json!({
        "html": "<form toolname=q tooldescription=d><input name=q><button>",
        "steps": [{ "do": "call", "tool": "q", "args": r#"{"q":"q"}"# }],
    });
    let bug = Planted(|_, seen| seen.trace.retain(|entry| !matches!(entry.fact, Fact::Input(_))));
    let input = serde_json::from_value::<Scenario>(scenario).unwrap().into();
    let reduced = findings(bug, &[input], &Expectations::default()).remove(0).input.scenario;
    assert_eq!(reduced.html, "<form toolname=t tooldescription=d><input name=a><button>");
    assert_eq!(json!(reduced.steps), json!([{ "do": "call", "tool": "t", "args": r#"{"a":"x"}"# }]));
}

#[test]
fn it_drops_a_step_that_only_kept_an_oracle_from_judging() {
    let call = json!({ "do": "call", "tool": "t" });
    let scenario = json!({
        "html": "<form toolname=t tooldescription=d><button></button></form>",
        "steps": [call, call, { "do": "abort", "call": 2 }],
    });
    // The second call does not end the first.
    let bug = Planted(|_, seen| {
        let mut all = Vec::from_iter(results(seen));
        all.sort_by_key(|result| result.call);
        if let [first, _] = &mut all[..] {
            first.outcome = CallOutcome::Pending;
        }
    });
    let input = serde_json::from_value::<Scenario>(scenario).unwrap().into();
    let found = findings(bug, &[input], &Expectations::default());
    assert_eq!(signatures(&found), ["call is pending instead of rejected [two-calls] {}"]);
}

#[test]
fn inserted_markup_is_reduced_like_the_page() {
    let html = "<p><textarea name=z class=wide rows=3></textarea></p>";
    let scenario = json!({
        "html": "<form toolname=t tooldescription=d></form>",
        "steps": [{ "do": "insert", "target": "form", "html": html }],
    });
    let bug = Planted(|scenario, seen| {
        let inserts_one = json!(scenario.steps).to_string().contains("textarea");
        seen.trace.retain(|entry| !inserts_one || !matches!(entry.fact, Fact::ToolChange(_)));
    });
    let input = serde_json::from_value::<Scenario>(scenario).unwrap().into();
    let reduced = findings(bug, &[input], &Expectations::default()).remove(0).input.scenario;
    assert_eq!(json!(reduced.steps)[0]["html"], "<textarea>");
}
