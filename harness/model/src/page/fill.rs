//! Checking an agent's arguments, and writing them into the controls.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value};

use super::{EventType, Page};
use crate::value::{Temporal, json, sanitize};
use crate::{ControlType, Element, FormIndex, NodeId, Parameter, Parameters, Shape};

/// One change to one control.
pub(super) enum Write {
    Value(NodeId, String),
    Checked(NodeId, bool),
    Selection(NodeId, Vec<NodeId>),
}

/// The writes that the arguments ask for, in their order, or `None` if any is unacceptable.
pub(super) fn plan<'d>(
    form: Element<'d>,
    forms: &FormIndex<'d>,
    arguments: &Map<String, Value>,
) -> Option<Vec<Write>> {
    let parameters = Parameters::of(form, forms).included;
    let by_name: FxHashMap<_, _> = parameters.iter().map(|parameter| (parameter.name, parameter)).collect();
    let mut writes = Vec::new();
    for (name, argument) in json::entries(arguments) {
        writes.extend(writes_for(by_name.get(name.as_str())?, argument)?);
    }
    Some(writes)
}

fn writes_for(parameter: &Parameter<'_>, argument: &Value) -> Option<Vec<Write>> {
    let control = parameter.control.id();
    Some(match parameter.shape {
        Shape::Field(kind) => {
            let text = as_text(argument)?;
            // Text that sanitizing would wipe out is a mistake. No text at all clears the field.
            let is_acceptable = match text.is_empty() {
                true => !matches!(kind, ControlType::Number | ControlType::Range),
                false => sanitize(parameter.control, kind, &text).is_none_or(|value| !value.is_empty()),
            };
            vec![Write::Value(control, is_acceptable.then_some(text)?)]
        }
        Shape::Checkbox => vec![Write::Checked(control, as_boolean(argument)?)],
        Shape::RadioGroup => {
            let radios = chosen(parameter, std::slice::from_ref(argument))?;
            radios.into_iter().map(|radio| Write::Checked(radio, true)).collect()
        }
        Shape::CheckboxGroup => {
            let checked: FxHashSet<_> = chosen(parameter, argument.as_array()?)?.into_iter().collect();
            parameter
                .controls()
                .map(|member| Write::Checked(member.id(), checked.contains(&member.id())))
                .collect()
        }
        Shape::Select => {
            vec![Write::Selection(control, chosen(parameter, std::slice::from_ref(argument))?[..1].into())]
        }
        Shape::SelectMultiple => vec![Write::Selection(control, chosen(parameter, argument.as_array()?)?)],
    })
}

/// The choices that have these values, in tree order. Each value must be new and must exist. A
/// disabled option does not count, since it would not be submitted.
fn chosen(parameter: &Parameter<'_>, values: &[Value]) -> Option<Vec<NodeId>> {
    let wanted: FxHashSet<_> = values.iter().map(as_text).collect::<Option<_>>()?;
    let mut choices = parameter.choices();
    choices.retain(|choice| !choice.is_disabled_option() && wanted.contains(&*choice.choice_value()));
    let found: FxHashSet<_> = choices.iter().map(|choice| choice.choice_value()).collect();
    (found.len() == values.len()).then(|| choices.into_iter().map(Element::id).collect())
}

fn as_text(argument: &Value) -> Option<String> {
    matches!(argument, Value::String(_) | Value::Number(_) | Value::Bool(_)).then(|| json::to_text(argument))
}

fn as_boolean(argument: &Value) -> Option<bool> {
    match argument {
        Value::Bool(checked) => Some(*checked),
        Value::Number(_) => json::stringify(argument).parse::<i32>().ok().map(|integer| integer != 0),
        _ => match argument.as_str()?.to_ascii_lowercase().as_str() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        },
    }
}

fn fires_input_when_first_cleared(kind: ControlType) -> bool {
    kind.is_typed_into() && kind != ControlType::Temporal(Temporal::DateTime)
}

impl Page {
    /// Each control's events fire before the next control is written.
    pub(super) fn fill(&mut self, writes: Vec<Write>) {
        for write in writes {
            let (control, fires_input, fires_change) = match write {
                Write::Value(control, text) => {
                    let (before, kind) = (self.value(control), self.kind(control));
                    let first_kind = self.state(control).first_kind.or(kind);
                    let was_untouched =
                        self.is_untouched(control) && first_kind.is_some_and(fires_input_when_first_cleared);
                    // `change` has not yet told of what the user typed.
                    let announced =
                        self.state(control).before_edits.clone().unwrap_or_else(|| before.clone());
                    self.write_value(control, &text);
                    let is_changed = self.value(control) != before;
                    self.state(control).before_edits.take_if(|_| is_changed);
                    let is_seen = kind != Some(ControlType::Hidden);
                    (
                        control,
                        is_seen && (is_changed || (was_untouched && text.is_empty())),
                        is_seen && is_changed && self.value(control) != announced,
                    )
                }
                Write::Checked(control, checked) => {
                    let is_changed = self.is_checked(control) != checked;
                    self.set_checked(control, checked);
                    (control, is_changed, true)
                }
                Write::Selection(select, options) => {
                    let is_changed =
                        self.selected_options(select).map(Element::id).ne(options.iter().copied());
                    self.select_only(select, &options);
                    (select, is_changed, is_changed)
                }
            };
            if fires_input {
                self.fire(EventType::Input, control);
            }
            // A textarea alone looks again, after what the listeners did.
            let is_undone = self.kind(control) == Some(ControlType::TextArea) && self.is_untouched(control);
            if fires_change && !is_undone {
                self.fire(EventType::Change, control);
            }
        }
    }
}
