//! Each oracle is silent on the model, and speaks on the bug that it is for.

use serde_json::json;
use webmcp_conform_core::runner::Options;
use webmcp_conform_core::{CallOutcome, ControlState, Fact, Scenario};
use webmcp_conform_fuzzing::generate::seeded;
use webmcp_conform_fuzzing::{CallSequence, Forms, Input, Judge, Rewrite, Standard, Target, advice};
use webmcp_conform_reference::Reference;

use crate::planted::{Planted, facts, properties, results};

const PAGE: &str = "<form toolname=t tooldescription=d><input name=q required><button>Go</button></form>";

fn sequence(html: &str, steps: serde_json::Value) -> Input {
    let handlers =
        json!([{ "on": "submit", "actions": [{ "do": "prevent-default" }, { "do": "respond-data" }] }]);
    let scenario: Scenario =
        serde_json::from_value(json!({ "html": html, "handlers": handlers, "steps": steps })).unwrap();
    scenario.into()
}

fn call(args: &str) -> serde_json::Value {
    json!({ "do": "call", "tool": "t", "args": args })
}

fn automatic(args: &str) -> Input {
    sequence(&PAGE.replace("=d>", "=d toolautosubmit>"), json!([call(args)]))
}

#[track_caller]
fn assert_finds(symptom: &str, input: Input, bug: Planted) {
    let symptoms = |planted: Planted| -> Vec<_> {
        let factory = planted.factory();
        let mut judge = Judge::start(&*factory, Standard::Invariants, Options::default()).unwrap();
        judge.judge(&input).unwrap().iter().map(|violation| violation.fault.to_string()).collect()
    };
    assert_eq!(symptoms(Planted::NONE), [""; 0]);
    assert_eq!(symptoms(bug), [symptom]);
}

#[test]
fn the_model_keeps_every_invariant() {
    let mut target = Target::new(Reference);
    (0..1500).for_each(|index| target.check(seeded::<Forms>(5, index)));
    (0..500).for_each(|index| target.check(seeded::<CallSequence>(5, index)));
}

#[test]
fn an_invalid_schema() {
    let bug = Planted(|_, seen| properties(seen).for_each(|property| property["anyOf"] = json!([])));
    assert_finds("schema has an invalid anyOf", PAGE.into(), bug);
}

#[test]
fn a_required_name_with_no_property() {
    let bug = Planted(|_, seen| seen.tools[0].input_schema["properties"] = json!({}));
    assert_finds("required names no property", PAGE.into(), bug);
}

#[test]
fn tools_that_depend_on_the_irrelevant() {
    let symptoms = ["wrappers", "the order of attributes", "letter case", "comments", "an unrelated form"];
    for (rewrite, cause) in Rewrite::ALL.into_iter().zip(symptoms) {
        let bug = Planted(|scenario, seen| seen.tools.retain(|_| scenario.html == PAGE));
        assert_finds(
            &format!("tools depend on {cause}"),
            Input { rewrite: Some(rewrite), ..PAGE.into() },
            bug,
        );
    }
}

#[test]
fn a_rejected_call_that_fills() {
    let bug = Planted(|_, seen| {
        if let Some(Fact::Values { values }) =
            facts(seen).filter(|fact| matches!(fact, Fact::Values { .. })).last()
        {
            values[0].1 = ControlState::Text("x".into());
        }
    });
    assert_finds("rejected call changed a value", automatic(r#"{"q":"x","z":1}"#), bug);
}

#[test]
fn a_value_that_changes_on_the_way() {
    let bug = Planted(|_, seen| {
        for fact in facts(seen) {
            if let Fact::Submit(submit) = fact {
                submit.data = Some(vec![("q".into(), "y".into())]);
            }
        }
    });
    assert_finds("accepted value was not submitted", automatic(r#"{"q":"x"}"#), bug);
}

#[test]
fn a_result_that_is_not_the_calls_own() {
    let bug = Planted(|_, seen| results(seen).for_each(|result| result.value = Some(json!("earlier"))));
    assert_finds("call got another's result", automatic(r#"{"q":"x"}"#), bug);
}

#[test]
fn a_call_that_is_forgotten() {
    let bug = Planted(|_, seen| results(seen).for_each(|result| result.outcome = CallOutcome::Pending));
    assert_finds("call never settles", sequence(PAGE, json!([call("{}"), call("{}")])), bug);
}

#[test]
fn a_stale_schema() {
    let bug = Planted(|scenario, seen| seen.tools = Reference::tools(&scenario.html).unwrap());
    let input = sequence(PAGE, json!([{ "do": "remove", "target": "@q" }]));
    assert_finds("tools are not those of a fresh parse", input, bug);
}

#[test]
fn a_stale_schema_beside_any_void_element() {
    let bug = Planted(|scenario, seen| seen.tools = Reference::tools(&scenario.html).unwrap());
    let input = sequence(&format!("<wbr><area>x{PAGE}"), json!([{ "do": "remove", "target": "@q" }]));
    assert_finds("tools are not those of a fresh parse", input, bug);
}

#[test]
fn no_fresh_parse_for_a_control_that_only_the_parser_gave_to_its_form() {
    let html = "<table><form toolname=t tooldescription=d><tr><td><input name=q></table><p>";
    Target::new(Reference).check(sequence(html, json!([{ "do": "remove", "target": "p" }])));
}

#[test]
fn advice_names_the_constraint_that_the_schema_lacks() {
    let signatures = |control: &str, planted: Planted| -> Vec<_> {
        let factory = planted.factory();
        let mut judge = Judge::start(&*factory, Standard::Model, Options::default()).unwrap();
        let found = advice(&format!("<input name=q {control}>"), &mut judge);
        found.into_iter().map(|advice| advice.signature).collect()
    };
    assert_eq!(signatures("", Planted::NONE), [""; 0]);
    assert_eq!(signatures("type=number maxlength=0", Planted::NONE), [""; 0]);
    assert_eq!(
        signatures("maxlength=2", Planted::NONE),
        ["the schema allows a value that `maxlength` refuses"]
    );
    assert_eq!(
        signatures(r"pattern=\d+", Planted::NONE)[1],
        "the schema allows a value that `pattern` refuses"
    );

    let takes_any_length = Planted(|scenario, seen| {
        let html = scenario.html.replace("maxlength", "size");
        *seen = Reference::observe(&Scenario { html, ..scenario.clone() }).unwrap();
    });
    assert_eq!(signatures("maxlength=2", takes_any_length), [""; 0]);
}
