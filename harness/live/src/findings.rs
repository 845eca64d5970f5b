//! What a call shows to be wrong with a form. Nothing is blamed on a page that the gate may have caused.

use serde_json::Value;
use webmcp_conform_check::running::{
    HIDDEN_REVIEW_FORM, NEVER_SETTLES, Observed, PREVENTED_WITHOUT_RESPONSE, Subject, VALUE_NOT_KEPT, quoted,
};

use crate::call_report::{Field, Review, Submission};
use crate::{CallReport, Ending, Request};

/// What a call shows to be wrong with its form.
pub fn call_diagnostics(call: &CallReport) -> Vec<Observed> {
    // A call that was refused may have filled nothing.
    let was_filled = call.submission.is_some() || call.review.is_some();
    let values = call.fields.iter().filter(|_| was_filled).filter_map(|field| lost_value(call, field));
    ending(call).into_iter().chain(values).collect()
}

/// The fault of a form whose call hung or crashed its page.
pub(crate) fn page_stopped(tool: &str) -> Observed {
    Observed {
        rule: NEVER_SETTLES,
        subject: Subject::Tool(tool.into()),
        message: format!(
            "the page stops answering when {} is called, so the call never settles",
            quoted(tool)
        ),
        help: "look for a handler that does not return; if it is only slow, raise --timeout".into(),
    }
}

/// Why the call did not show whether its form works, if it did not.
pub(crate) fn why_inconclusive(call: &CallReport) -> Option<String> {
    if ending(call).is_some() {
        return None;
    }
    let invalid = call.fields.iter().find_map(|field| Some((&field.name, field.problem.as_ref()?)));
    Some(match (&call.result, call.submission, invalid) {
        _ if call.misses_blocked_script => "its handler seems to need a script that was blocked".into(),
        (Ending::Resolved { .. }, ..) => return None,
        (Ending::PageReplaced, ..) => "the page was replaced during the call".into(),
        (_, None, Some((name, problem))) => {
            format!("no value was found that {} accepts ({problem})", quoted(name))
        }
        _ if call.review == Some(Review::Unreachable) => {
            "its form takes no focus, so it could not be submitted".into()
        }
        _ if call.was_cut_short() => "its result depends on a request that was held back".into(),
        (Ending::Rejected { error }, ..) => format!("the call failed with {}", quoted(error)),
        _ => "the call did not settle".into(),
    })
}

fn ending(call: &CallReport) -> Option<Observed> {
    let tool = quoted(&call.tool);
    let is_pending = call.result == Ending::Pending;
    let hangs = is_pending && !call.was_cut_short();
    let is_valid = call.fields.iter().all(|field| field.problem.is_none());
    let (rule, message, help) = match call.submission {
        _ if call.misses_blocked_script => return None,
        Some(Submission { prevented: true, responded: false })
            if !matches!(call.result, Ending::Resolved { .. }) =>
        {
            let effect = if is_pending { "gets no answer" } else { "is told that the call failed" };
            let repeated = likeliest_action(&call.requests).map_or(String::new(), |request| {
                let request = quoted(&format!("{} {}", request.method, path_of(&request.url)));
                format!(
                    "; the page sends {request} all the same, so an agent that tries again sends it twice"
                )
            });
            (
                PREVENTED_WITHOUT_RESPONSE,
                format!(
                    "the page prevents the submission of {tool} and does not call `respondWith`, so the agent {effect}{repeated}"
                ),
                "if `event.agentInvoked`, call `event.respondWith(promise)` after `preventDefault()` and before any `await`",
            )
        }
        Some(Submission { responded: true, .. }) if hangs => (
            NEVER_SETTLES,
            format!(
                "the promise that {tool} gives to `respondWith` does not settle, so the agent waits for ever"
            ),
            "settle the promise on every path; if it is only slow, raise --timeout",
        ),
        None if is_pending && call.review == Some(Review::Hidden) => (
            HIDDEN_REVIEW_FORM,
            format!("{tool} waits for a user who cannot see its form, so the call never settles"),
            "show the form on `toolactivated`, or add `toolautosubmit` if the action is read-only or easy to undo",
        ),
        None if hangs && is_valid && call.review == Some(Review::Ready) => (
            NEVER_SETTLES,
            format!("pressing the button of {tool} does not submit its form, so the call never settles"),
            "handle the form's `submit` event, and do not prevent the button's `click`",
        ),
        _ => return None,
    };
    Some(Observed { rule, subject: Subject::Tool(call.tool.clone()), message, help: help.into() })
}

/// The first request that is meant to change something.
fn likeliest_action(requests: &[Request]) -> Option<&Request> {
    requests.iter().find(|request| !matches!(request.method.as_str(), "GET" | "HEAD" | "OPTIONS" | "CLOSE"))
}

/// Without the origin, which for a local page differs from run to run.
fn path_of(address: &str) -> String {
    url::Url::parse(address).map_or_else(|_| address.into(), |url| url.path().into())
}

fn lost_value(call: &CallReport, field: &Field) -> Option<Observed> {
    let sent = call.arguments.get(&field.name)?;
    // What the implementation made of the value, as in rounding it to a step, is not the page's doing.
    let is_lost = |kept: &&Value| {
        !is_same(sent, kept) && field.as_filled.as_ref().is_none_or(|filled| !is_same(filled, kept))
    };
    let (name, shown) = (quoted(&field.name), |value: &Value| quoted(&value.to_string()));
    let (message, help) = match field.in_react.as_ref().filter(is_lost) {
        Some(state) => (
            format!("the agent sent {} for {name}, but React's state holds {}", shown(sent), shown(state)),
            "leave the input uncontrolled, or also set the state in `onInput`: for a checkbox or radio button, React calls `onChange` only on a click",
        ),
        None => (
            format!(
                "the agent sent {} for {name}, but the form holds {}",
                shown(sent),
                shown(Some(&field.value).filter(is_lost)?)
            ),
            "keep the value that the agent gives, or say in `toolparamdescription` how it is changed",
        ),
    };
    let subject = Subject::Parameter { tool: call.tool.clone(), name: field.name.clone() };
    Some(Observed { rule: VALUE_NOT_KEPT, subject, message, help: help.into() })
}

/// Whether two values would mean the same in a form, where all is text and choices have no order.
fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Array(one), Value::Array(other)) => {
            let covers = |all: &[Value], some: &[Value]| {
                some.iter().all(|item| all.iter().any(|own| is_same(own, item)))
            };
            covers(one, other) && covers(other, one)
        }
        (Value::Number(number), value) | (value, Value::Number(number)) => {
            number.as_f64() == value.as_f64().or_else(|| value.as_str()?.parse().ok())
        }
        _ => one == other,
    }
}
