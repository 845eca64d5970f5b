//! A rejected argument changes nothing, an accepted value is the one submitted, and every call
//! settles once, with its own result.

use serde_json::{Value, json};
use webmcp_conform_core::compare::differences;
use webmcp_conform_core::{
    Action, CallOutcome, CallResult, Entry, EntryKind, Expected, Fact, Scenario, SubmitEvent, trace_view,
};
use webmcp_conform_model::value::{json::to_text, sanitize};
use webmcp_conform_model::{ControlType, Document, FormIndex, Parameter, Parameters, Shape, registrations};

use crate::differential::watch;
use crate::recording::step_of;
use crate::violation::Claim;
use crate::{Fault, Invariant, Violation};

/// A call that is a step of its own, with the part of the trace that concerns it.
struct Call<'a> {
    scenario: &'a Scenario,
    trace: &'a [Entry],
    step: usize,
    tool: &'a str,
    arguments: Value,
    /// Each with its position in the trace.
    results: Vec<(usize, &'a CallResult)>,
    submit: Option<(usize, &'a SubmitEvent)>,
}

pub(super) fn calls(scenario: &Scenario, trace: &[Entry]) -> Vec<Violation> {
    // With a handler that does more than respond, the page itself may be the cause of anything.
    if !scenario.handlers.iter().flat_map(|handler| &handler.actions).all(Action::is_response) {
        return Vec::new();
    }
    let numbered = scenario
        .steps
        .iter()
        .zip(1..)
        .flat_map(|(step, number)| step.flatten().into_iter().map(move |action| (step, action, number)));
    let calls = numbered.filter(|(_, action, _)| matches!(action, Action::Call { .. })).zip(1..).filter_map(
        |((step, _, at), number)| {
            let Action::Call { tool, args, .. } = step else { return None };
            let results = trace.iter().enumerate().filter_map(|(index, entry)| match &entry.fact {
                Fact::Result(result) if result.call == number => Some((index, result)),
                _ => None,
            });
            Some(Call {
                scenario,
                trace,
                step: at,
                tool,
                arguments: args.as_ref().map(|args| args.value()).unwrap_or_default(),
                results: results.collect(),
                submit: submits(trace).find(|(index, _)| step_of(&trace[*index]) == at),
            })
        },
    );
    let calls: Vec<_> = calls.collect();
    let judge = |call: &Call<'_>| {
        let found = call
            .rejection_changes_nothing()
            .or_else(|| call.value_is_submitted())
            .or_else(|| call.settles_once(&calls));
        found.or_else(|| call.result_is_its_own())
    };
    calls.iter().filter_map(judge).collect()
}

fn submits(trace: &[Entry]) -> impl Iterator<Item = (usize, &SubmitEvent)> + Clone {
    trace.iter().enumerate().filter_map(|(index, entry)| match &entry.fact {
        Fact::Submit(submit) => Some((index, submit)),
        _ => None,
    })
}

fn position(trace: &[Entry], kind: EntryKind, step: usize) -> Option<usize> {
    trace.iter().position(|entry| entry.kind() == kind && step_of(entry) == step)
}

impl Call<'_> {
    /// The position of its result, if that has this outcome.
    fn ends(&self, outcome: CallOutcome) -> Option<usize> {
        self.results.first().filter(|(_, result)| result.outcome == outcome).map(|(index, _)| *index)
    }

    /// A violation unless a field of the entry at this position is as expected.
    fn demand(&self, invariant: Invariant, index: usize, field: &str, expected: Value) -> Option<Violation> {
        let entry = &self.trace[index];
        let watches = vec![watch(entry.kind(), Some(field))];
        // The case reads only what it watches, so the entry comes earlier in its trace.
        let is_recorded =
            |other: &&Entry| [entry.kind(), EntryKind::Threw, EntryKind::Log].contains(&other.kind());
        let pointer = format!("/trace/{}", self.trace[..index].iter().filter(is_recorded).count());
        let actual = trace_view([entry], &watches).pop()?;
        let mut wanted = actual.clone();
        wanted[field] = expected.clone();
        let first = differences(&pointer, Some(&wanted), Some(&actual)).into_iter().next()?;
        Some(Violation {
            step: step_of(entry),
            claim: Claim::At(watches, format!("{pointer}/{field}"), Expected::Value(expected)),
            ..Violation::shown_by(Fault::Breaks(invariant), &first)
        })
    }

    fn rejection_changes_nothing(&self) -> Option<Violation> {
        self.ends(CallOutcome::Rejected).filter(|index| step_of(&self.trace[*index]) == self.step)?;
        // Values that were accepted stay, even if validation or the page then fails the call.
        if self.submit.is_some() || position(self.trace, EntryKind::Invalid, self.step).is_some() {
            return None;
        }
        let read_in = |step| position(self.trace, EntryKind::Values, step);
        let Fact::Values { values } = &self.trace[read_in(self.step - 1)?].fact else { return None };
        self.demand(Invariant::RejectionChangesNothing, read_in(self.step)?, "values", json!(values))
    }

    fn value_is_submitted(&self) -> Option<Violation> {
        let (index, submit) = self.submit.filter(|_| {
            // A checkbox keeps its value in the markup.
            let changes_markup = |action: &Action| {
                action.changes_dom() || matches!(action, Action::SetValue { .. } | Action::Script { .. })
            };
            !self.scenario.steps[..self.step].iter().flat_map(Action::flatten).any(changes_markup)
        })?;
        let document = Document::parse(&self.scenario.html).ok()?;
        let (form, _) = registrations(&document)
            .find(|(form, outcome)| outcome.is_ok() && form.attribute("toolname") == Some(self.tool))?;
        let data = submit.data.as_ref()?;
        Parameters::of(form, &FormIndex::around([form])).included.iter().find_map(|parameter| {
            let values = submitted_values(parameter, self.arguments.get(parameter.name)?)?;
            let is_its_name =
                |name: &str| parameter.controls().any(|control| control.attribute("name") == Some(name));
            let is_submitted =
                |value: &String| data.iter().any(|entry| is_its_name(&entry.0) && entry.1 == *value);
            let lost = values.into_iter().find(|value| !is_submitted(value))?;
            let mut expected = data.clone();
            match expected.iter_mut().find(|(name, _)| is_its_name(name)) {
                Some((_, wrong)) => *wrong = lost,
                None => expected.push((parameter.control.attribute("name").unwrap_or_default().into(), lost)),
            }
            self.demand(Invariant::ValueIsSubmitted, index, "data", json!(expected))
        })
    }

    /// A form waits for the user on behalf of one call, so a later call must end an earlier one.
    fn settles_once(&self, calls: &[Call<'_>]) -> Option<Violation> {
        if let [_, (again, _), ..] = self.results[..] {
            return self.demand(Invariant::CallSettlesOnce, again, "call", Value::Null);
        }
        let waiting = self.ends(CallOutcome::Pending)?;
        let later = calls.iter().find(|later| {
            later.step > self.step && later.tool == self.tool && later.ends(CallOutcome::Pending).is_some()
        })?;
        if (self.step..later.step).any(|step| position(self.trace, EntryKind::Submit, step).is_some()) {
            return None;
        }
        let violation =
            self.demand(Invariant::CallSettles, waiting, "outcome", json!(CallOutcome::Rejected))?;
        Some(Violation { step: later.step, ..violation })
    }

    fn result_is_its_own(&self) -> Option<Violation> {
        let (result, (submitted, submit)) = (self.ends(CallOutcome::Resolved)?, self.submit?);
        let by_agent = submits(self.trace).filter(|(_, submit)| submit.agent_invoked == Some(true));
        let step = |index: usize| self.scenario.steps.get(step_of(&self.trace[index]).checked_sub(1)?);
        // Another submission without a call of its own may answer this one too.
        if !by_agent.clone().all(|(index, _)| matches!(step(index), Some(Action::Call { .. }))) {
            return None;
        }
        let responses: Vec<_> = self.scenario.handlers.iter().flat_map(|handler| &handler.actions).collect();
        let own = match responses[..] {
            [Action::PreventDefault {}, Action::RespondData {}] => json!(submit.data.as_ref()?),
            [Action::PreventDefault {}, Action::RespondLater {}] => {
                let number = by_agent.filter(|(index, _)| *index <= submitted).count();
                let since = self.scenario.steps.get(self.step..step_of(&self.trace[result]))?;
                let resolution = since.iter().find_map(|step| match step {
                    Action::Resolve { response, value } if *response == number => Some(value.value()),
                    _ => None,
                });
                let Some(value) = resolution else {
                    return self.demand(Invariant::OwnResult, result, "outcome", json!(CallOutcome::Pending));
                };
                value
            }
            _ => return None,
        };
        self.demand(Invariant::OwnResult, result, "value", to_text(&own).into())
    }
}

/// What must be submitted for an argument of the schema's type, after HTML's own sanitizing.
fn submitted_values(parameter: &Parameter<'_>, argument: &Value) -> Option<Vec<String>> {
    match (parameter.shape, argument) {
        // HTML replaces the value of `_charset_`, and how a range writes its number is its own affair.
        (Shape::Field(ControlType::Hidden), _) if parameter.name.eq_ignore_ascii_case("_charset_") => None,
        (Shape::Field(ControlType::Range | ControlType::Color), _) => None,
        (Shape::Field(ControlType::Number), Value::Number(_)) => Some(vec![to_text(argument)]),
        (Shape::Field(kind), Value::String(text)) => Some(vec![sanitize(parameter.control, kind, text)?]),
        (Shape::Select | Shape::RadioGroup, Value::String(text)) => Some(vec![text.clone()]),
        (Shape::SelectMultiple | Shape::CheckboxGroup, Value::Array(items)) => {
            items.iter().map(|item| item.as_str().map(String::from)).collect()
        }
        (Shape::Checkbox, Value::Bool(true)) => Some(vec![parameter.control.choice_value().into()]),
        _ => None,
    }
}
