//! Each oracle is silent on the model, and speaks on the bug that it is for.

use serde_json::json;
use webmcp_conform_core::{EntryKind, Expectations, Scenario};
use webmcp_conform_fuzzing::generate::seeded;
use webmcp_conform_fuzzing::{CallSequence, Change, Forms, Judge, Probe, Target, advice};
use webmcp_conform_reference::Reference;

use crate::planted::{Planted, properties, set_field};

const PAGE: &str = "<form toolname=t tooldescription=d><input name=q required><button>Go</button></form>";

fn sequence(html: &str, steps: serde_json::Value) -> Probe {
    let handlers =
        json!([{ "on": "submit", "actions": [{ "do": "prevent-default" }, { "do": "respond-data" }] }]);
    let scenario: Scenario =
        serde_json::from_value(json!({ "html": html, "handlers": handlers, "steps": steps })).unwrap();
    Probe { scenario, change: None }
}

fn call(args: &str) -> serde_json::Value {
    json!({ "do": "call", "tool": "t", "args": args })
}

fn automatic(args: &str) -> Probe {
    sequence(&PAGE.replace("=d>", "=d toolautosubmit>"), json!([call(args)]))
}

#[track_caller]
fn assert_finds(symptom: &str, probe: Probe, bug: Planted) {
    let symptoms = |planted| -> Vec<_> {
        let violations = probe.judge(&mut Target::new(planted), Judge::Oracles).unwrap();
        violations.into_iter().map(|violation| violation.symptom).collect()
    };
    assert_eq!(symptoms(Planted(|_, _| {})), [""; 0]);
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
    for (change, cause) in Change::ALL.into_iter().zip(symptoms) {
        let bug = Planted(|scenario, seen| seen.tools.retain(|_| scenario.html == PAGE));
        assert_finds(&format!("tools depend on {cause}"), Probe { change: Some(change), ..PAGE.into() }, bug);
    }
}

#[test]
fn a_rejected_call_that_fills() {
    let bug = Planted(|_, seen| set_field(seen, EntryKind::Values, "values", 1, json!([["@q", "x"]])));
    assert_finds("rejected call changed a value", automatic(r#"{"q":"x","z":1}"#), bug);
}

#[test]
fn a_value_that_changes_on_the_way() {
    let bug = Planted(|_, seen| set_field(seen, EntryKind::Submit, "data", 0, json!([["q", "y"]])));
    assert_finds("accepted value was not submitted", automatic(r#"{"q":"x"}"#), bug);
}

#[test]
fn a_result_that_is_not_the_calls_own() {
    let bug = Planted(|_, seen| set_field(seen, EntryKind::Result, "value", 0, json!("earlier")));
    assert_finds("call got another's result", automatic(r#"{"q":"x"}"#), bug);
}

#[test]
fn a_call_that_is_forgotten() {
    let bug = Planted(|_, seen| set_field(seen, EntryKind::Result, "outcome", 0, json!("pending")));
    assert_finds("call never settles", sequence(PAGE, json!([call("{}"), call("{}")])), bug);
}

#[test]
fn a_stale_schema() {
    let bug = Planted(|scenario, seen| seen.tools = Reference::tools(&scenario.html).unwrap());
    let probe = sequence(PAGE, json!([{ "do": "remove", "target": "@q" }]));
    assert_finds("tools are not those of a fresh parse", probe, bug);
}

#[test]
fn advice_names_the_constraint_that_the_schema_lacks() {
    let signatures = |control: &str| -> std::collections::BTreeSet<_> {
        let html = format!("<form toolname=t tooldescription=d><input name=q {control}>");
        advice(&html, &Reference::tools(&html).unwrap()).into_iter().map(|advice| advice.signature).collect()
    };
    assert!(signatures("").is_empty());
    assert!(signatures("maxlength=2").contains("the schema allows a value that `maxlength` refuses"));
    assert!(signatures(r"pattern=\d+").contains("the schema allows a value that `pattern` refuses"));
}

#[test]
#[should_panic(expected = "maximum is missing [max number]")]
fn a_fuzz_target_panics_with_the_reduced_finding() {
    let bug =
        Planted(|_, seen| properties(seen).for_each(|p| drop(p.as_object_mut().unwrap().remove("maximum"))));
    let known = Expectations::default();
    let page =
        "<form toolname=t tooldescription=d><p><input type=number name=n min=1 max=9 required></p></form>";
    Target::new(bug).compared_with_model(&known).check(page);
}
