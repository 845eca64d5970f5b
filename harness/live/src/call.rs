//! One call of a tool, from the gate's closing to the browser's end.

use std::fmt;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use webmcp_conform_fuzzing::generate::ordinary_values;

use crate::call_report::{Field, Review, Submission};
use crate::page::{Page, Progress, Pulse};
use crate::{CallReport, Ending, Event, Request, Visit};

/// How far a call may go.
#[derive(Clone, Copy, Debug, Default)]
pub struct CallOptions {
    /// Whether the page's requests reach their servers.
    pub send: bool,
    /// Whether a form that waits for review is submitted, as its user would.
    pub press: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Seen {
    result: Option<Ending>,
    events: Vec<Event>,
    fields: Vec<Field>,
    submission: Option<Submission>,
    errors: Vec<String>,
    misses_global: bool,
}

impl Visit {
    /// Ordinary arguments that the form accepts, and that change as many of its fields as they can.
    pub fn arguments_for(&mut self, tool: &str) -> Result<Map<String, Value>> {
        let listed = self.rendered.tools.iter().find(|listed| listed.name == tool);
        let properties =
            listed.and_then(|tool| tool.input_schema["properties"].as_object()).into_iter().flatten();
        let candidates: Vec<_> =
            properties.map(|(name, property)| (name, ordinary_values(property))).collect();
        self.page.ask("chooseArguments", json!([tool, candidates]))
    }

    /// Calls a tool, and ends the visit: a page may keep a request that was held back and make it
    /// again, so its browser is never trusted with the network afterwards.
    pub fn call(
        mut self,
        tool: &str,
        arguments: Map<String, Value>,
        options: CallOptions,
    ) -> Result<CallReport> {
        self.page.gate.ledger().begin_call(options.send);
        let text = Value::from(arguments.clone()).to_string();
        let started = self.page.ask("startCall", json!([tool, text, self.string_arguments]));
        let is_known: bool = started.with_context(|| BrokeOff::on(&self.page))?;
        ensure!(is_known, "there is no tool named `{tool}`; {}", self.what_there_is());
        let review = follow(&mut self.page, options.press).with_context(|| BrokeOff::on(&self.page))?;
        let seen: Option<Seen> =
            self.page.ask("report", json!([])).with_context(|| BrokeOff::on(&self.page))?;
        let unsettled = match review {
            _ if seen.is_none() => Ending::PageReplaced,
            Some(Review::Ready | Review::Unreachable) if !options.press => Ending::AwaitingReview,
            _ => Ending::Pending,
        };
        let Seen { result, events, fields, submission, errors, misses_global } = seen.unwrap_or_default();
        Ok(CallReport {
            tool: tool.into(),
            arguments,
            result: result.unwrap_or(unsettled),
            values: fields.iter().map(|field| (field.name.clone(), field.value.clone())).collect(),
            events,
            requests: self.page.gate.ledger().during_call(),
            errors,
            fields,
            submission,
            review,
            misses_blocked_script: misses_global && !self.blocked().is_empty(),
        })
    }

    fn what_there_is(&self) -> String {
        let names: Vec<_> = self.tools().into_iter().map(|tool| format!("`{}`", tool.name)).collect();
        match self.missing_api() {
            Some(cause) => cause.into(),
            None if names.is_empty() => "the page has no tools, and `check` may say why".into(),
            None => format!("the page has {}", names.join(", ")),
        }
    }
}

/// The page hung or crashed during a call. Whoever reads this must know what a second try would repeat.
#[derive(Debug)]
pub(crate) struct BrokeOff {
    sent: Vec<Request>,
}

impl BrokeOff {
    fn on(page: &Page) -> Self {
        let mut sent = page.gate.ledger().during_call();
        sent.retain(|request| !request.is_withheld());
        Self { sent }
    }
}

impl fmt::Display for BrokeOff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the page stopped answering during the call")?;
        self.sent
            .iter()
            .try_for_each(|request| write!(f, ", after it had sent {} {}", request.method, request.url))
    }
}

/// Waits while the call runs its course, and says what a user found if it came to a review.
fn follow(page: &mut Page, press: bool) -> Result<Option<Review>> {
    let progress = |pulse: &Pulse, test: fn(Progress) -> bool| pulse.call.is_none_or(test);
    let (mut pulse, _) = page.come_to_rest(|pulse| progress(pulse, |call| call.has_begun))?;
    let mut review = None;
    if pulse.call.is_some_and(|call| call.awaits_review) {
        review = page.ask("focusForReview", json!([]))?;
        if !press || review != Some(Review::Ready) {
            return Ok(review);
        }
        page.session.press("Enter", page.deadline())?;
        (pulse, _) = page.come_to_rest(|_| true)?;
    }
    if progress(&pulse, |call| call.has_settled) {
        return Ok(review);
    }
    // The answer to a request that was kept back will not come, however long the wait.
    if !page.gate.ledger().during_call().iter().any(Request::is_withheld) {
        let deadline = page.deadline();
        while !progress(&page.pulse()?, |call| call.has_settled) {
            if Instant::now() >= deadline {
                return Ok(review);
            }
        }
    }
    page.come_to_rest(|pulse| progress(pulse, |call| call.has_settled))?;
    Ok(review)
}
