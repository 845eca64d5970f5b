//! Uses the model to pass over candidates that have lost their point, and are not worth a run.

use webmcp_conform_core::compare::{Deviation, Subject, Symptom};
use webmcp_conform_core::{CallOutcome, Entry, Fact, Tool};
use webmcp_conform_reference::Reference;

use crate::differential::Scope;
use crate::recording::Recording;
use crate::{Fault, Input, Violation};

/// How many things an input lacks that it would need in order to show the violation. Only a rise
/// in this number means anything, since the model is not always what the input is judged by.
pub(crate) fn shortcomings(input: &Input, violation: &Violation, keeps_names: bool) -> usize {
    if violation.step == 0 {
        let is_wanted = |tool: &Tool| has_subject(tool, violation, keeps_names);
        let has_it = || Reference::tools(&input.scenario.html).is_ok_and(|tools| tools.iter().any(is_wanted));
        return usize::from(needs_a_tool(violation) && !has_it());
    }
    let recording = Recording::new(&input.scenario, &Scope::Modelled.kinds());
    let Ok(seen) = Reference::observe(&recording.scenario) else { return 0 };
    let lacks_subject = match &violation.fault {
        Fault::Differs(symptom) if symptom.deviation != Deviation::Extra => {
            !seen.trace.iter().any(|entry| is_about(symptom, entry))
        }
        _ => false,
    };
    usize::from(lacks_subject) + seen.trace.iter().filter(|entry| has_lost_its_target(entry)).count()
}

fn needs_a_tool(violation: &Violation) -> bool {
    let is_extra_tool = Fault::Differs(Symptom { subject: Subject::Tool, deviation: Deviation::Extra });
    violation.place.tool.is_some() && violation.fault != is_extra_tool
}

fn has_subject(tool: &Tool, Violation { place, fault, .. }: &Violation, keeps_names: bool) -> bool {
    let is_named = |name: &String, wanted: &Option<String>| !keeps_names || Some(name) == wanted.as_ref();
    let keyword = match fault {
        Fault::Differs(Symptom { subject: Subject::Parameter, deviation: Deviation::Extra }) => {
            return is_named(&tool.name, &place.tool);
        }
        Fault::Differs(Symptom { subject: Subject::Keyword(keyword), deviation }) => {
            Some(keyword).filter(|_| *deviation != Deviation::Extra)
        }
        _ => None,
    };
    let mut properties = tool.input_schema["properties"].as_object().into_iter().flatten();
    let is_wanted = |(name, property): (&String, &serde_json::Value)| {
        is_named(name, &place.parameter)
            && keyword
                .is_none_or(|keyword| property.get(keyword).or(property["items"].get(keyword)).is_some())
    };
    is_named(&tool.name, &place.tool) && (place.parameter.is_none() || properties.any(is_wanted))
}

fn is_about(symptom: &Symptom, entry: &Entry) -> bool {
    match (&symptom.subject, &symptom.deviation, &entry.fact) {
        // A call that should be pending for now may end later, in any way.
        (_, Deviation::Outcome { expected, .. }, Fact::Result(result)) => {
            [result.outcome, CallOutcome::Pending].contains(expected)
        }
        (Subject::Entry(kind) | Subject::Field(kind, _), ..) => *kind == entry.kind(),
        _ => true,
    }
}

fn has_lost_its_target(entry: &Entry) -> bool {
    match &entry.fact {
        // These name no element, and may well go once what they answer has gone.
        Fact::Threw { action, .. } => !["resolve", "reject", "abort"].contains(&action.as_str()),
        Fact::Result(result) => result.outcome == CallOutcome::UnknownTool,
        _ => false,
    }
}
