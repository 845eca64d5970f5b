//! A rejected argument changes nothing, an accepted value is the one submitted, and every call
//! settles once, with its own result.

use serde_json::{Value, json};
use webmcp_conform_core::compare::differences;
use webmcp_conform_core::{Action, Entry, EntryKind, Scenario};
use webmcp_conform_model::value::{json::to_text, sanitize};
use webmcp_conform_model::{ControlType, Document, FormIndex, Parameter, Parameters, Shape, registrations};

use crate::Violation;
use crate::probe::{field_of, step_of};
use crate::violation::Claim;

/// A call that is a step of its own, with the part of the trace that concerns it.
struct Call<'a> {
    scenario: &'a Scenario,
    trace: &'a [Entry],
    step: usize,
    tool: &'a str,
    arguments: Value,
    /// Positions in the trace.
    results: Vec<usize>,
    submit: Option<usize>,
}

/// Each violation comes with the step that it shows in.
pub(crate) fn calls(scenario: &Scenario, trace: &[Entry]) -> Vec<(usize, Violation)> {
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
            let is_result =
                |entry: &Entry| entry.kind() == EntryKind::Result && field_of(entry, "call") == number;
            Some(Call {
                scenario,
                trace,
                step: at,
                tool,
                arguments: args.as_ref().map(|args| args.value()).unwrap_or_default(),
                results: (0..trace.len()).filter(|&index| is_result(&trace[index])).collect(),
                submit: position(trace, EntryKind::Submit, at),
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

fn position(trace: &[Entry], kind: EntryKind, step: usize) -> Option<usize> {
    trace.iter().position(|entry| entry.kind() == kind && step_of(entry) == step)
}

impl Call<'_> {
    fn result(&self) -> Option<&Entry> {
        self.results.first().map(|&index| &self.trace[index])
    }

    /// A violation unless the watched field of an entry is as expected.
    fn demand(
        &self,
        symptom: &str,
        watch: &'static str,
        index: usize,
        expected: Value,
    ) -> Option<(usize, Violation)> {
        let (entry, field) = (&self.trace[index], watch.split_once('.')?.1);
        differences(watch, Some(&expected), Some(&field_of(entry, field))).pop().map(|message| {
            (step_of(entry), Violation::invariant(symptom, message, Claim::Field(watch, index, expected)))
        })
    }

    fn rejection_changes_nothing(&self) -> Option<(usize, Violation)> {
        self.result()
            .filter(|result| field_of(result, "outcome") == "rejected" && step_of(result) == self.step)?;
        // Values that were accepted stay, even if validation or the page then fails the call.
        if self.submit.is_some() || position(self.trace, EntryKind::Invalid, self.step).is_some() {
            return None;
        }
        let before = field_of(&self.trace[position(self.trace, EntryKind::Values, self.step - 1)?], "values");
        let after = position(self.trace, EntryKind::Values, self.step)?;
        self.demand("rejected call changed a value", "values.values", after, before)
    }

    fn value_is_submitted(&self) -> Option<(usize, Violation)> {
        let submit = self.submit.filter(|_| {
            // A checkbox keeps its value in the markup.
            let changes_markup =
                |action: &Action| action.changes_dom() || matches!(action, Action::SetValue { .. });
            !self.scenario.steps[..self.step].iter().flat_map(Action::flatten).any(changes_markup)
        })?;
        let document = Document::parse(&self.scenario.html).ok()?;
        let (form, _) = registrations(&document)
            .find(|(form, outcome)| outcome.is_ok() && form.attribute("toolname") == Some(self.tool))?;
        let data = field_of(&self.trace[submit], "data").as_array()?.clone();
        Parameters::of(form, &FormIndex::around([form])).included.iter().find_map(|parameter| {
            let values = submitted_values(parameter, self.arguments.get(parameter.name)?)?;
            let is_its_name = |entry: &Value| {
                parameter.controls().any(|control| control.attribute("name") == entry[0].as_str())
            };
            let lost = values
                .into_iter()
                .find(|value| !data.iter().any(|entry| is_its_name(entry) && entry[1] == *value))?;
            let (mut expected, entry) = (data.clone(), json!([parameter.control.attribute("name"), lost]));
            match expected.iter_mut().find(|entry| is_its_name(entry)) {
                Some(wrong) => *wrong = entry,
                None => expected.push(entry),
            }
            self.demand("accepted value was not submitted", "submit.data", submit, expected.into())
        })
    }

    /// A form waits for the user on behalf of one call, so a later call must end an earlier one.
    fn settles_once(&self, calls: &[Call<'_>]) -> Option<(usize, Violation)> {
        if let [_, again, ..] = self.results[..] {
            return self.demand("call settled twice", "result.call", again, Value::Null);
        }
        let is_waiting =
            |call: &Call<'_>| call.result().is_some_and(|result| field_of(result, "outcome") == "pending");
        let later = calls
            .iter()
            .find(|later| later.step > self.step && later.tool == self.tool && is_waiting(later))?;
        let was_submitted =
            (self.step..later.step).any(|step| position(self.trace, EntryKind::Submit, step).is_some());
        let (_, violation) =
            self.demand("call never settles", "result.outcome", *self.results.first()?, "rejected".into())?;
        (is_waiting(self) && !was_submitted).then_some((later.step, violation))
    }

    fn result_is_its_own(&self) -> Option<(usize, Violation)> {
        let result = self.result().filter(|result| field_of(result, "outcome") == "resolved")?;
        let (submit, is_agents) = (self.submit?, |entry: &&Entry| field_of(entry, "agentInvoked") == true);
        let submits = self.trace.iter().filter(is_agents);
        // Another submission without a call of its own may answer this one too.
        if !submits.clone().all(|entry| {
            matches!(self.scenario.steps.get(step_of(entry).wrapping_sub(1)), Some(Action::Call { .. }))
        }) {
            return None;
        }
        let responses: Vec<_> = self.scenario.handlers.iter().flat_map(|handler| &handler.actions).collect();
        let own = match responses[..] {
            [Action::PreventDefault {}, Action::RespondData {}] => field_of(&self.trace[submit], "data"),
            [Action::PreventDefault {}, Action::RespondLater {}] => {
                let number = self.trace[..=submit].iter().filter(is_agents).count();
                let resolution =
                    self.scenario.steps[self.step..step_of(result)].iter().find_map(|step| match step {
                        Action::Resolve { response, value } if *response == number => Some(value.value()),
                        _ => None,
                    });
                let Some(value) = resolution else {
                    return self.demand(
                        "call got another's result",
                        "result.outcome",
                        self.results[0],
                        "pending".into(),
                    );
                };
                value
            }
            _ => return None,
        };
        self.demand("call got another's result", "result.value", self.results[0], to_text(&own).into())
    }
}

/// What must be submitted for an argument of the schema's type, after HTML's own sanitizing.
fn submitted_values(parameter: &Parameter<'_>, argument: &Value) -> Option<Vec<String>> {
    match (parameter.shape, argument) {
        // HTML replaces the value of `_charset_`, and how a range writes its number is its own affair.
        (Shape::Field(ControlType::Hidden), _) if parameter.name.eq_ignore_ascii_case("_charset_") => None,
        (Shape::Field(ControlType::Range | ControlType::Color), _) => None,
        (Shape::Field(ControlType::Number), Value::Number(_)) => Some(vec![to_text(argument)]),
        (Shape::Field(kind), Value::String(text)) => Some(vec![sanitize(parameter.control, kind, text)]),
        (Shape::Select | Shape::RadioGroup, Value::String(text)) => Some(vec![text.clone()]),
        (Shape::SelectMultiple | Shape::CheckboxGroup, Value::Array(items)) => {
            items.iter().map(|item| item.as_str().map(String::from)).collect()
        }
        (Shape::Checkbox, Value::Bool(true)) => Some(vec![parameter.control.choice_value().into()]),
        _ => None,
    }
}
