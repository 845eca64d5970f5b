//! One scenario that sets off every kind of work, so that a single watch shows if any of it is late.

use std::time::Duration;

use serde_json::json;

use super::Worker;
use crate::{CallOutcome, Capability, Fact, Info, RunError, Scenario, Timing};

/// Each form is named after what is done with it, and has these attributes besides.
const FORMS: [(&str, &str); 9] = [
    ("answered", "toolautosubmit"),
    ("invalid", "toolautosubmit"),
    ("aborted", ""),
    ("reset", ""),
    ("confirmed", ""),
    ("untouched", ""),
    ("renamed", ""),
    ("removed", ""),
    ("extended", ""),
];

/// The sample, or only its page for an implementation that takes no steps.
pub(super) fn scenario(info: &Info) -> Scenario {
    let form = |(name, attributes): &(&str, &str)| {
        format!(
            "<form id={name} toolname={name} tooldescription=Sample {attributes}>\
             <input name=q required><button id=send-{name}>Send</button></form>"
        )
    };
    let call = |tool: &str, value: &str| json!({ "do": "call", "tool": tool, "args": json!({ "q": value }).to_string() });
    let sample = json!({
        "html": format!("<!doctype html>{}", FORMS.iter().map(form).collect::<String>()),
        "handlers": [
            { "on": "submit", "actions": [{ "do": "prevent-default" }] },
            { "on": "submit", "when": ["agent"], "actions": [{ "do": "respond", "value": "\"done\"" }] },
        ],
        "steps": [
            { "do": "read-tools" },
            { "do": "together", "actions": [
                { "do": "set-attribute", "target": "#renamed", "name": "toolname", "value": "another" },
                { "do": "remove", "target": "#removed" },
                { "do": "insert", "target": "#extended", "html": "<input name=more>" },
                { "do": "register-tool", "name": "imperative" },
            ] },
            call("answered", "x"),
            { "do": "together", "actions": [
                call("aborted", "x"), call("invalid", ""), call("reset", "x"), call("confirmed", "x"), call("untouched", "x"),
            ] },
            { "do": "together", "actions": [
                { "do": "abort", "call": 2 },
                { "do": "reset", "target": "#reset" },
                { "do": "script-click", "target": "#send-confirmed" },
            ] },
        ],
        "watch": ["result"],
        "needs": ["tools", "steps"],
    });
    let sample: Scenario = serde_json::from_value(sample).expect("the sample is a valid scenario");
    if info.capabilities.contains(&Capability::Steps) { sample } else { Scenario::page(sample.html) }
}

/// What one run of the sample showed.
pub(super) struct Sample {
    pub timing: Timing,
    /// The page had tools before the first step.
    pub had_tools: bool,
    /// So it did, and a form that submits itself has answered its call.
    pub is_complete: bool,
}

impl Sample {
    pub fn take(worker: &mut Worker<'_>, scenario: &Scenario, allowance: Duration) -> Result<Self, RunError> {
        let attempt = worker.attempt(scenario, worker.options.isolate, worker.options.timeout + allowance);
        let (observation, timing) = (attempt.outcome?, attempt.notes.timing.unwrap_or_default());
        let mut facts = observation.trace.iter().map(|entry| &entry.fact);
        let had_tools = match facts.next() {
            Some(Fact::Tools { tools }) => !tools.is_empty(),
            _ => !observation.tools.is_empty(),
        };
        let is_unanswered = facts.any(
            |fact| matches!(fact, Fact::Result(result) if result.call == 1 && result.outcome == CallOutcome::Pending),
        );
        Ok(Self { timing, had_tools, is_complete: had_tools && !is_unanswered })
    }

    pub fn longest_silence(&self) -> u32 {
        self.timing.silence_ms.iter().copied().max().unwrap_or_default()
    }
}
