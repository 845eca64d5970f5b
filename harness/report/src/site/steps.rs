//! A scenario's steps and handlers as sentences, in HTML.

use serde::Serialize;
use webmcp_conform_core::{Action, Condition, Handler};

use super::markup::{block, code};

pub fn step(action: &Action) -> String {
    use Action::*;
    let is_the_pages = !(action.is_step_only()
        || matches!(action, Call { .. } | Abort { .. } | ReadValues {} | ReadActive {} | ReadFocus {}));
    let phrase = phrase(action);
    ended(if is_the_pages { format!("The page {phrase}") } else { format!("T{}", &phrase[1..]) })
}

pub fn handler(handler: &Handler) -> String {
    let mut sentence = format!("On {}", code(&handler.on.to_string()));
    sentence.extend(handler.target.iter().map(|target| format!(" at {}", code(target.as_str()))));
    sentence.extend(handler.when.iter().map(|condition| match condition {
        Condition::Agent => ", if the agent caused it",
        Condition::User => ", if the agent did not cause it",
        Condition::Valid => ", if the form is valid",
        Condition::Invalid => ", if the form is invalid",
    }));
    ended(format!("{sentence}{}: {}", if handler.once { ", once" } else { "" }, phrases(&handler.actions)))
}

/// A full stop after a block of code would stand on a line of its own.
fn ended(sentence: String) -> String {
    if sentence.ends_with("</pre>") { sentence } else { sentence + "." }
}

fn phrases(actions: &[Action]) -> String {
    if actions.is_empty() {
        return "does nothing".into();
    }
    actions.iter().map(phrase).collect::<Vec<_>>().join(", then ").replace("</pre>, ", "</pre>")
}

/// What the page does has no subject; the rest starts with `the`.
fn phrase(action: &Action) -> String {
    use Action::*;
    let on = |target: &webmcp_conform_core::Selector| code(target.as_str());
    let optional =
        |words: &str, value: Option<String>| value.map(|v| format!(" {words} {v}")).unwrap_or_default();
    match action {
        Call { tool, args, aborted } => format!(
            "the agent calls {}{}{}",
            code(tool),
            optional("with", args.as_ref().map(|args| code(&args.to_string()))),
            if *aborted { ", its signal already aborted" } else { "" }
        ),
        AgentCall { tool, args } => {
            format!("the browser’s own agent calls {} with {}", code(tool), code(&args.to_string()))
        }
        Abort { call } => format!("the agent aborts call {call}"),
        Click { target } => format!("the user clicks {}", on(target)),
        Type { target, text } => format!("the user types {} into {}", json(text), on(target)),
        Press { target, key } => format!("the user presses {key:?} in {}", on(target)),
        ScriptClick { target } => format!("calls {} on {}", code("click()"), on(target)),
        Reset { target } => format!("resets {}", on(target)),
        RequestSubmit { target, submitter } => {
            let submitter = optional("with the submitter", submitter.as_ref().map(on));
            format!("calls {} on {}{submitter}", code("requestSubmit()"), on(target))
        }
        Submit { target } => format!("calls {} on {}", code("submit()"), on(target)),
        SetValue { target, value } => format!("sets the value of {} to {}", on(target), json(value)),
        SetCustomValidity { target, message } => {
            format!("sets the custom validity of {} to {}", on(target), json(message))
        }
        SetAttribute { target, name, value } => {
            format!("sets {} on {} to {}", code(name), on(target), json(value))
        }
        RemoveAttribute { target, name } => format!("removes {} from {}", code(name), on(target)),
        SetText { target, text } => format!("sets the text of {} to {}", on(target), json(text)),
        Insert { target, html, position } => {
            format!("inserts {} at {} of {}", code(html), json(position), on(target))
        }
        Remove { target } => format!("removes {}", on(target)),
        Move { target, into } => format!("moves {} into {}", on(target), on(into)),
        RegisterTool { name } => format!("registers the imperative tool {}", code(name)),
        UnregisterTool { name } => format!("unregisters the imperative tool {}", code(name)),
        PreventDefault {} => format!("calls {}", code("preventDefault()")),
        Respond { value, bare } => {
            let value = code(&value.as_ref().map_or("undefined".into(), ToString::to_string));
            format!("responds with {}{value}", if *bare { "" } else { "a promise of " })
        }
        RespondData {} => "responds with the form’s data".into(),
        RespondCircular {} => "responds with an object that refers to itself".into(),
        RespondRejected {} => "responds with a rejected promise".into(),
        RespondLater {} => "responds with a pending promise".into(),
        Resolve { response, value } => {
            format!("fulfils response {response} with {}", code(&value.to_string()))
        }
        Reject { response } => format!("rejects response {response}"),
        ReadTools {} => "the tools are read".into(),
        ReadValues {} => "the controls’ values are read".into(),
        ReadActive {} => "the elements that match the tool pseudo-classes are read".into(),
        ReadFocus {} => "the focused element is read".into(),
        Together { actions } => format!("does all this in one task: {}", phrases(actions)),
        Script { source } => format!("runs a script: {}", block(source)),
        other => format!("does {}", json(other)),
    }
}

fn json(value: &impl Serialize) -> String {
    code(&serde_json::to_string(value).expect("actions are plain data"))
}
