//! Comparing with a second implementation in place of the model.

use serde_json::json;
use webmcp_conform_core::{EntryKind, Expectations, Fact, Observation, Scenario, Suite};
use webmcp_conform_fuzzing::{Campaign, Mix, Standard, Target};

use crate::planted::{Planted, facts, properties};
use crate::running::{campaign, form, run, signatures};

/// Its schemas are invalid and unlike the model's, which must not matter.
fn last_release(_: &Scenario, seen: &mut Observation) {
    properties(seen).for_each(|property| property["anyOf"] = json!([]));
}

fn found_against_the_last_release(bug: Planted) -> Vec<String> {
    let (tested, other, suite) = (bug.factory(), Planted(last_release).factory(), Suite::embedded().unwrap());
    let mix = Mix::new(3, 60).scripted().varying(&suite, 50);
    let campaign = Campaign { standard: Standard::Other(&*other), mix, ..campaign(&*tested, 100) };
    signatures(run(&campaign, &Expectations::default()).findings())
}

#[test]
fn the_same_code_finds_nothing() {
    assert_eq!(found_against_the_last_release(Planted(last_release)), [""; 0]);
}

#[test]
fn every_field_of_an_event_is_compared() {
    let bug = Planted(|scenario, seen| {
        last_release(scenario, seen);
        for fact in facts(seen) {
            if let Fact::Input(event) = fact {
                event.flags.composed = Some(false);
            }
        }
    });
    let found = found_against_the_last_release(bug);
    assert!(
        matches!(&found[..], [only] if only.starts_with("composed of input event differs [")),
        "{found:?}"
    );
}

#[test]
fn so_is_the_order_of_events() {
    let bug = Planted(|scenario, seen| {
        last_release(scenario, seen);
        seen.trace.sort_by_key(|entry| (entry.step, entry.kind() != EntryKind::ToolActivated));
    });
    let found = found_against_the_last_release(bug);
    assert!(!found.is_empty() && found.iter().all(|signature| signature.contains("comes late")), "{found:?}");
}

#[test]
#[should_panic(expected = "anyOf is missing [] {}")]
fn a_fuzz_target_takes_a_second_implementation() {
    Target::new(Planted(last_release)).against(Planted(last_release)).check(form("<input name=q>"));
    Target::new(Planted::NONE).against(Planted(last_release)).check(form("<input name=q>"));
}
