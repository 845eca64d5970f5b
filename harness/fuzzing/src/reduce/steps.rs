//! Reducing an input's steps, handlers and arguments.

use serde_json::{Map, Value, json};
use webmcp_conform_core::{Action, EntryKind, JsonText};

use super::Reducer;
use crate::Input;

fn arguments(step: &Action) -> Vec<(String, Value)> {
    match step {
        Action::Call { args: Some(args), .. } => {
            args.value().as_object().cloned().into_iter().flatten().collect()
        }
        _ => Vec::new(),
    }
}

fn put_arguments(input: &mut Input, index: usize, arguments: &[(String, Value)]) {
    if let Action::Call { args, .. } = &mut input.scenario.steps[index] {
        *args = Some(JsonText::from(&Map::from_iter(arguments.iter().cloned()).into()));
    }
}

pub(super) fn drop_parts(reducer: &mut Reducer<'_>) {
    let scenario = reducer.best.scenario.clone();
    // The first handler keeps the page from navigating, so it goes only with the last step.
    let kept = scenario.handlers.len().min(1);
    reducer.shrink(scenario.handlers[kept..].into(), |input, rest| {
        input.scenario.handlers = [&scenario.handlers[..kept], rest].concat()
    });
    let steps = reducer.shrink(scenario.steps, |input, steps| {
        input.scenario.steps = steps.into();
        input.scenario.handlers.retain(|_| !steps.is_empty());
    });
    for (index, step) in steps.iter().enumerate() {
        reducer.shrink(arguments(step), |input, some| put_arguments(input, index, some));
        // One of the actions alone may do.
        let _ = step
            .flatten()
            .into_iter()
            .skip(1)
            .any(|action| reducer.edit(|input| input.scenario.steps[index] = action.clone()));
    }
    // What a handler does may matter just as much as a step of its own.
    for index in (kept..reducer.best.scenario.handlers.len()).rev() {
        reducer.edit(|input| {
            if !input.scenario.handlers[index].actions.iter().all(Action::is_response) {
                input.scenario.steps.extend(input.scenario.handlers.remove(index).actions);
            }
        });
    }
}

pub(super) fn simplify(reducer: &mut Reducer<'_>) {
    // What shows as the page loads needs a step only so that the state is read.
    if let [only] = &reducer.best.scenario.steps[..]
        && !matches!(only, Action::Call { .. })
    {
        let call = Action::Call { tool: "t".into(), args: Some(JsonText::from(&json!({}))), aborted: false };
        reducer.substitute(|input| input.scenario.steps = vec![call]);
    }
    for (index, step) in reducer.best.scenario.steps.clone().into_iter().enumerate() {
        let mut given = arguments(&step);
        for position in 0..given.len() {
            let with = |value: &Value| {
                [&given[..position], &[(given[position].0.clone(), value.clone())], &given[position + 1..]]
                    .concat()
            };
            let plain = [json!("x"), json!("1"), json!(1), json!(0.5), json!(12345.67)];
            let found = plain.iter().find(|value| {
                **value == given[position].1
                    || reducer.substitute(|input| put_arguments(input, index, &with(value)))
            });
            given = found.map_or(given.clone(), with);
        }
        let _ = plainer(&step)
            .into_iter()
            .any(|plain| reducer.substitute(|input| input.scenario.steps[index] = plain));
        if let Action::Insert { html, .. } = &reducer.best.scenario.steps[index].clone() {
            let put = |input: &mut Input, markup: String| {
                if let Action::Insert { html, .. } = &mut input.scenario.steps[index] {
                    *html = markup;
                }
            };
            const PLAIN: [&str; 4] =
                ["<div></div>", "<input name=z>", "<option>z", "<form toolname=t tooldescription=z></form>"];
            let _ = PLAIN
                .iter()
                .any(|plain| plain == html || reducer.substitute(|input| put(input, (*plain).into())));
        }
    }
    for index in 1..reducer.best.scenario.handlers.len() {
        let plain = match &reducer.best.scenario.handlers[index].actions[..] {
            [action] if !action.is_response() => plainer(action),
            _ => vec![Action::RespondData {}],
        };
        let _ = plain
            .into_iter()
            .any(|plain| reducer.substitute(|input| input.scenario.handlers[index].actions = vec![plain]));
        reducer.substitute(|input| {
            let on = &mut input.scenario.handlers[index].on;
            if *on == EntryKind::Change {
                *on = EntryKind::Input;
            }
        });
    }
}

/// Steps that often have the same effect, plainest first. With them one cause is not found once
/// for each way of changing a form.
fn plainer(step: &Action) -> Vec<Action> {
    let submit = json!({ "do": "request-submit", "target": "form" });
    let plain = match step {
        Action::Click { target } | Action::Press { target, .. } => {
            json!([submit, { "do": "script-click", "target": target }, { "do": "click", "target": target }])
        }
        Action::ScriptClick { .. } => json!([submit]),
        _ if step.changes_dom() || matches!(step, Action::SetValue { .. }) => {
            let target = &json!(step)["target"];
            json!([
                { "do": "set-attribute", "target": "form", "name": "tooldescription", "value": "z" },
                { "do": "set-attribute", "target": target, "name": "tooldescription", "value": "z" },
                { "do": "insert", "target": "select", "html": "<option>z" },
                { "do": "set-text", "target": "label", "text": "z" },
                { "do": "remove", "target": "form" },
                { "do": "remove", "target": target },
            ])
        }
        _ => json!([]),
    };
    serde_json::from_value(plain).expect("these are valid steps")
}
