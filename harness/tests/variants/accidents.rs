//! No case passes for the wrong reason. The model plays each broken implementation, so that the whole
//! suite can be tried.

use webmcp_conform::{
    Action, CallOutcome, Capability, Case, Check, Fact, JsonText, Observation, Reference, Scenario, Suite,
};

crate::trials!(
    listing_no_form_passes_no_case_about_tools,
    refusing_every_call_passes_no_case_about_rejections,
    a_type_error_passes_for_no_refusal
);

/// The cases that pass on what `observe` gives, of those for which it gives anything.
fn passes(observe: impl Fn(&Case) -> Option<Observation>) -> Vec<String> {
    let suite = Suite::embedded().unwrap();
    let observed: Vec<_> = suite.cases.iter().filter_map(|case| Some((case, observe(case)?))).collect();
    assert!(observed.len() > 100, "only {} cases were tried", observed.len());
    let passing = observed.into_iter().filter(|(case, seen)| case.judge(seen).iter().all(Check::passes));
    passing.map(|(case, _)| case.id.clone()).collect()
}

/// Whether the case's expected values have this field or outcome.
fn expects(case: &Case, word: &str) -> bool {
    serde_json::to_string(&case.expect).unwrap().contains(word)
}

fn listing_no_form_passes_no_case_about_tools() {
    let passing = passes(|case| {
        case.scenario.needs.contains(&Capability::Tools).then_some(())?;
        let text = serde_json::to_string(&case.scenario).unwrap();
        let plain = text.replace("toolname", "data-name").replace("TOOLNAME", "data-name");
        Reference::observe(&serde_json::from_str::<Scenario>(&plain).unwrap()).ok()
    });
    assert_eq!(passing, [""; 0]);
}

fn refusing_every_call_passes_no_case_about_rejections() {
    let passing = passes(|case| {
        (expects(case, "rejected") || expects(case, "settled")).then_some(())?;
        let mut scenario = case.scenario.clone();
        scenario.steps.iter_mut().for_each(spoil_arguments);
        Reference::observe(&scenario).ok()
    });
    // No call can succeed in that document.
    assert_eq!(passing, ["opaque-origin-call"]);
}

fn spoil_arguments(action: &mut Action) {
    match action {
        Action::Call { args, .. } => {
            *args = Some(JsonText::try_from(r#"{"no such field":1}"#.to_owned()).unwrap())
        }
        Action::Together { actions } => actions.iter_mut().for_each(spoil_arguments),
        _ => {}
    }
}

fn a_type_error_passes_for_no_refusal() {
    let passing = passes(|case| {
        // Web IDL makes a TypeError of arguments that are no object, as JSON does of a circular response.
        let is_due = case.rule == "args-shape" || case.id == "respond-circular";
        (expects(case, "rejected") && !is_due).then_some(())?;
        let mut observation = Reference::observe(&case.scenario).ok()?;
        for entry in &mut observation.trace {
            if let Fact::Result(result) = &mut entry.fact
                && result.outcome == CallOutcome::Rejected
            {
                result.error = Some("TypeError".into());
            }
        }
        Some(observation)
    });
    assert_eq!(passing, [""; 0]);
}
