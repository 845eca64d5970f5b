//! Why a case expects a call to be rejected, or a schema to refuse arguments. The case does not say,
//! but the model can. It decides no verdict here: that the case fails is known already.

use serde_json::Value;
use webmcp_conform_core::schema::Validator;
use webmcp_conform_core::{Action, EntryKind, Fact, Scenario};
use webmcp_conform_reference::Reference;

/// Why a call must be rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grounds {
    WrongArguments,
    InvalidForm,
}

/// `None` if the call is cancelled, or is failed by the page, or the model cannot tell.
pub(crate) fn for_rejecting(scenario: &Scenario, call: usize) -> Option<Grounds> {
    use EntryKind::{Input, Invalid, Result, Submit};
    let watched = Scenario { watch: [Input, Invalid, Submit, Result].into(), ..scenario.clone() };
    let trace = Reference::observe(&watched).ok()?.trace;
    let step =
        trace.iter().find(|entry| matches!(&entry.fact, Fact::Result(own) if own.call == call))?.step?;
    let mut events = trace.iter().filter(|entry| entry.step == Some(step) && entry.kind().is_event());
    if events.clone().any(|event| event.kind() == Invalid) {
        return Some(Grounds::InvalidForm);
    }
    let taken = scenario.steps.get(..step)?;
    let calls = taken.iter().flat_map(Action::flatten).filter(|action| matches!(action, Action::Call { .. }));
    let is_at_once = calls.count() == call && matches!(taken.last()?, Action::Call { aborted: false, .. });
    (is_at_once && events.next().is_none()).then_some(Grounds::WrongArguments)
}

/// The keyword by which a tool's schema should refuse the arguments.
pub(crate) fn refusing_keyword(scenario: &Scenario, tool: &str, arguments: &Value) -> Option<String> {
    let tools = Reference::observe(scenario).ok()?.tools;
    let schema = &tools.iter().find(|listed| listed.name == tool)?.input_schema;
    Validator::new(schema).ok()?.refusing_keyword(arguments)
}
