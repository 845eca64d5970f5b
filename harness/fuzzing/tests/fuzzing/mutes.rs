//! A known finding is muted for the wrong behaviour that was recorded, and for no other.

use serde_json::json;
use webmcp_conform_core::{Action, CallOutcome, Expectations, Fact, Observation, Scenario};
use webmcp_conform_fuzzing::{Input, Target, Triage};
use webmcp_conform_reference::Reference;

use crate::planted::{Planted, drop_parameters, properties, results};
use crate::running::{campaign, examine, findings, form, mutes, run, signatures};

/// Trims what JavaScript trims, and leaves a range's maximum below its minimum.
fn known_defects(scenario: &Scenario, seen: &mut Observation) {
    seen.tools = Reference::tools(&scenario.html.replace(['\u{a0}', '\u{feff}'], "")).unwrap();
    for property in properties(seen).filter(|property| property.get("minimum").is_some()) {
        if property["minimum"].as_f64() > Some(100.0) && property["maximum"] == property["minimum"] {
            property["maximum"] = json!(100);
        }
    }
}

/// Each has a symptom and the features of a known defect.
const NEIGHBOURS: [Planted; 3] = [
    Planted(|scenario, seen| {
        known_defects(scenario, seen);
        properties(seen)
            .filter_map(|property| property.get_mut("maximum"))
            .for_each(|maximum| *maximum = json!(100));
    }),
    Planted(|scenario, seen| {
        known_defects(scenario, seen);
        for description in properties(seen).filter_map(|property| property.get_mut("description")) {
            *description = json!(description.as_str().unwrap().replace(char::is_alphabetic, "?"));
        }
    }),
    Planted(|scenario, seen| {
        known_defects(scenario, seen);
        drop_parameters(seen, |name, _| !name.is_ascii() && name.contains(char::is_alphabetic));
    }),
];

#[test]
fn after_an_update_the_same_inputs_need_no_reduction_and_new_defects_still_show() {
    let (factory, nothing) = (Planted(known_defects).factory(), Expectations::default());
    let entries = run(&campaign(&*factory, 500), &nothing).entries_to_add();
    let known = mutes(&Vec::from_iter(entries.into_iter().flat_map(|entry| entry.findings)));
    let again = run(&campaign(&*factory, 500), &known);
    assert!(again.findings().is_empty() && again.tally.violations > 5, "{:?}", again.findings());
    assert_eq!(again.tally.reduced, 0);
    for (neighbour, number) in NEIGHBOURS.into_iter().zip(1..) {
        let triage = run(&campaign(&*neighbour.factory(), 500), &known);
        assert!(!triage.findings().is_empty(), "{number} hides behind {:?}", known.entries());
    }
}

#[test]
fn a_pattern_without_braces_looks_only_at_the_fault_and_the_features() {
    let is_muted = |known: &Expectations| {
        findings(Planted(known_defects), &[form("<input type=range name=q min=250>")], known)
    };
    assert_eq!(signatures(&is_muted(&mutes(&["*lower*"]))), ["maximum differs [min range] {lower}"]);
    assert_eq!(is_muted(&mutes(&["maximum differs * {higher}"])).len(), 1);
    for pattern in ["maximum differs [min range]", "maximum differs [*range]", "* [*] {lower}"] {
        assert!(is_muted(&mutes(&[pattern])).is_empty(), "{pattern}");
    }
    // The id is the hash of `maximum differs [min range]`.
    let by_id = "[[known]]\nreason = 'r'\ncases = ['fuzz-maximum-differs-b209bc']";
    assert!(is_muted(&Expectations::parse("known.toml".as_ref(), by_id.into()).unwrap()).is_empty());
}

#[test]
#[should_panic(expected = "maximum differs [max number] {higher}")]
fn a_fuzz_target_passes_over_what_is_muted_and_panics_with_the_rest() {
    let known = mutes(&["maximum differs [min range] {lower}"]);
    let mut target = Target::new(NEIGHBOURS[0]).compared_with_model(&known);
    target.check(form("<input type=range name=q min=250>"));
    target.check(form("<p><input type=range name=n min=1 max=9 required></p>"));
}

/// Rejects a call that waits for review, if the page has a textarea and a later step.
const CANCELS: Planted = Planted(|scenario, seen| {
    let is_disturbed = scenario.html.contains("<textarea") && scenario.actions().any(Action::changes_dom);
    for entry in seen.trace.iter_mut().filter(|_| is_disturbed) {
        if let Fact::Result(result) = &mut entry.fact {
            result.outcome = CallOutcome::Rejected;
        }
    }
});

fn after_a_call(control: &str, step: serde_json::Value) -> Input {
    let html =
        format!("<form toolname=t tooldescription=d>{control}<button></button></form><form id=other></form>");
    let scenario = json!({ "html": html, "steps": [{ "do": "call", "tool": "t" }, step] });
    serde_json::from_value::<Scenario>(scenario).unwrap().into()
}

#[test]
fn three_kinds_of_change_with_one_effect_stand_for_any() {
    let changing = |name| {
        let step = json!({ "do": "set-attribute", "target": "form", "name": name, "value": "x" });
        after_a_call("<textarea></textarea>", step)
    };
    let nothing = Expectations::default();
    let mut triage = Triage::new(&nothing, None);
    examine(CANCELS, &["class", "lang", "title", "dir", "style"].map(changing), &mut triage);
    assert_eq!((triage.tally.violations, triage.tally.reduced), (5, 3));
    let stored = Vec::from_iter(triage.entries_to_add().into_iter().flat_map(|entry| entry.findings));
    assert_eq!(stored, ["call is rejected instead of pending [any-change textarea] {}"]);

    let always = Planted(|_, seen| results(seen).for_each(|result| result.outcome = CallOutcome::Rejected));
    let unchanged = after_a_call("<textarea></textarea>", json!({ "do": "reset", "target": "#other" }));
    assert_eq!(findings(always, &[unchanged], &mutes(&stored)).len(), 1);
}
