//! The more basic fault behind a case's own differences. A case that fills a `<select>` misses its
//! `submit` event if selects are no parameters, and belongs with the cases that say so.
//!
//! The model stands in for what the case does not assert. It decides no verdict here.

use std::collections::BTreeSet;
use std::time::Instant;

use serde_json::Value;
use webmcp_conform_core::compare::{Deviation, Difference, Subject, Symptom, differences};
use webmcp_conform_core::{
    Action, CallOutcome, CaseResult, EntryKind, Fact, Implementation, LogKind, Observation, Scenario, Tool,
    tools_view,
};
use webmcp_conform_reference::Reference;

use crate::failure::{Detail, Failure, NO_TOOL};
use crate::inputs;

/// More of them say nothing new, and each is compared with every change.
const MAX_STALE_CANDIDATES: usize = 50;

/// What a case's differences come down to.
pub(crate) fn failures_of(case: &CaseResult) -> Vec<(Failure, Option<Detail>)> {
    let asserted = Failure::asserted_in(case);
    // Whatever else is wrong follows from that.
    if asserted.iter().any(|(failure, _)| *failure == NO_TOOL) {
        return vec![(NO_TOOL, None)];
    }
    let Some(basics) = Basics::of(case) else { return asserted };
    let fault = basics.wrong_parameter().or_else(|| basics.wrong_rejection());
    let mut found = fault.map_or(asserted, |fault| vec![fault]);
    // What is always missing looks stale too, so this is only one more choice.
    found.extend(basics.is_stale().then_some((Failure::Stale, None)));
    found
}

/// A failing case beside the model's play of it.
struct Basics<'c> {
    case: &'c CaseResult,
    scenario: &'c Scenario,
    tools: &'c [Tool],
    modelled: Observation,
    /// Between the model's tools at the end and the implementation's.
    of_tools: Vec<Difference>,
}

impl<'c> Basics<'c> {
    /// `None` if the result has no tools, or the model cannot play the case.
    fn of(case: &'c CaseResult) -> Option<Self> {
        let (scenario, tools) = case.scenario.as_ref().zip(case.tools.as_deref())?;
        let watched = Scenario { watch: [EntryKind::Result].into(), ..scenario.clone() };
        let modelled = Reference.run(&watched, Instant::now()).ok()?;
        Some(Self { case, scenario, tools, of_tools: between(&modelled.tools, tools), modelled })
    }

    /// Whether something in the tools is still as it was before the page changed.
    fn is_stale(&self) -> bool {
        let html = self.scenario.actions().any(Action::changes_dom).then_some(&self.scenario.html);
        let Some(at_load) = html.and_then(|html| Reference::tools(html).ok()) else { return false };
        let changed = between(&at_load, self.tools);
        let is_within = |inner: &str, outer| {
            inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let has_changed = |path| {
            changed.iter().any(|change| is_within(path, &*change.path) || is_within(&change.path, path))
        };
        self.of_tools.iter().take(MAX_STALE_CANDIDATES).any(|wrong| !has_changed(&wrong.path))
    }

    /// A parameter that the case uses or looks at is missing, extra or of another type.
    fn wrong_parameter(&self) -> Option<(Failure, Option<Detail>)> {
        let used = self.used_parameters();
        let is_basic = |difference: &&Difference| match &difference.symptom.subject {
            // A sound schema may leave a type out, or call a number an integer.
            Subject::Keyword(keyword) => {
                keyword == "type" && difference.actual.as_ref().is_some_and(|actual| actual != "integer")
            }
            subject => *subject == Subject::Parameter,
        };
        let (difference, name) = self
            .of_tools
            .iter()
            .filter(is_basic)
            .find_map(|difference| Some((difference, used.get(difference.place.parameter.as_ref()?)?)))?;
        let control = Reference::with_final_document(self.scenario, |document| {
            let mut named = document.elements(true).filter(|element| inputs::is_named(*element, name));
            Some(Detail::Control { kind: inputs::kind_of(named.next()?), is_group: named.next().is_some() })
        });
        Some((Failure::Differs(difference.symptom.clone()), control.ok().flatten()))
    }

    /// The log has a rejection too many, in a step in which the model has none.
    fn wrong_rejection(&self) -> Option<(Failure, Option<Detail>)> {
        let is_rejection =
            |fact: &Fact| matches!(fact, Fact::Result(own) if own.outcome == CallOutcome::Rejected);
        let due: Vec<_> = self.modelled.trace.iter().filter(|entry| is_rejection(&entry.fact)).collect();
        let logged: Vec<_> = self.case.log.iter().filter(|line| line.kind == LogKind::CallRejected).collect();
        let wrong = logged.iter().find(|line| due.iter().all(|entry| entry.step != Some(line.step)))?;
        let symptom = Symptom {
            subject: Subject::Field(EntryKind::Result, "outcome".into()),
            deviation: Deviation::Outcome { expected: CallOutcome::Resolved, actual: CallOutcome::Rejected },
        };
        (logged.len() > due.len())
            .then(|| (Failure::Differs(symptom), Some(Detail::Reason(reason(&wrong.text)))))
    }

    fn used_parameters(&self) -> BTreeSet<String> {
        let failed = || self.case.checks.iter().filter(|check| !check.passes());
        let sent = self.scenario.actions().filter_map(|action| match action {
            Action::Call { args: Some(args), .. } | Action::AgentCall { args, .. } => Some(args.value()),
            _ => None,
        });
        let arguments: Vec<_> = sent.chain(failed().filter_map(|check| check.arguments())).collect();
        let given = arguments.iter().filter_map(Value::as_object).flat_map(|all| all.keys().cloned());
        let looked_at = failed().flat_map(|check| check.differences()).filter_map(|one| one.place.parameter);
        given.chain(looked_at).collect()
    }
}

fn between(expected: &[Tool], actual: &[Tool]) -> Vec<Difference> {
    differences("/tools", tools_view(expected).get("tools"), tools_view(actual).get("tools"))
}

/// The innermost reason in an error's name and message, without the names that it quotes or lists.
fn reason(error: &str) -> String {
    let unquoted: String = error.split(['"', '\'', '`']).step_by(2).collect();
    let sentences = unquoted.split(": ").skip(1).take_while(|part| part.contains(' '));
    sentences.last().unwrap_or(error).into()
}
