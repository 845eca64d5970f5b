//! What an implementation may tell about a scenario besides its observation. No case asserts on it.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use webmcp_conform_system::text;

use crate::is_default;

const MAX_LOG_LINES: usize = 30;
const MAX_TEXT_CHARACTERS: usize = 500;
const MAX_STACK_FRAMES: usize = 8;

/// How a scenario went, apart from what a case judges.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Notes {
    /// Given by an implementation that obeys a scenario's `waitMs` and `timerMs`. Without it the
    /// harness takes every observation as final.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timing: Option<Timing>,
    /// Console lines and errors, which are shown with a failure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub log: Vec<LogLine>,
    /// The parts of a polyfill's script that ran, if the browser was asked to record them.
    #[serde(skip)]
    pub executed: Vec<Executed>,
}

/// A stretch of a script that ran. Stretches may overlap, and then their counts add up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Executed {
    /// Where it is, in UTF-16 code units.
    pub range: Range<u32>,
    /// How often it ran.
    pub count: u32,
}

/// Signs that the implementation was late, or may have had more to do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Timing {
    /// For each item of `waitMs`, the longest silence that something broke during that wait, or 0.
    pub silence_ms: Vec<u32>,
    /// The least time that listing the tools took.
    pub listing_ms: u32,
    /// Work went to something that the page cannot see into, such as a worker.
    pub may_be_late: bool,
    /// Timers were left, and this `timerMs` would run more of them.
    pub next_timer_ms: Option<u32>,
}

impl Timing {
    /// The latency that never changes a verdict.
    pub const LIMIT_MS: u32 = 1000;
    /// How long a patient try watches after each step: the limit, with room for a busy machine.
    pub const PATIENCE_MS: u32 = 1500;

    /// How long to watch for work that was once seen to come after this silence.
    pub fn wait_for(silence_ms: u32) -> u32 {
        // The driver looks about every 50 ms, and reports the last look that showed nothing.
        if silence_ms == 0 { 0 } else { silence_ms.saturating_add(silence_ms / 4 + 60) }
    }

    /// The silence after a step, or after the load for step 0.
    pub fn silence_after(&self, step: usize) -> u32 {
        self.silence_ms.get(step).copied().unwrap_or_default()
    }
}

/// Something that a script printed or threw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LogLine {
    /// Where it comes from.
    pub kind: LogKind,
    /// The step in which it came, from 1, or 0 while the page loaded.
    pub step: usize,
    /// The console's line, or the error's name and message.
    pub text: String,
    /// The error's stack, innermost frame first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stack: Vec<String>,
}

/// Where a [`LogLine`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LogKind {
    /// `console.log`, `info`, `debug` or `trace`.
    Log,
    /// `console.warn`
    Warning,
    /// `console.error`
    Error,
    /// An exception or a rejection that nothing caught.
    Uncaught,
    /// `getTools` threw or rejected.
    ListingFailed,
    /// A tool call was rejected.
    CallRejected,
    /// An action of a step or handler threw.
    ActionThrew,
}

impl std::fmt::Display for LogKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// A log that is small enough to store with every failure. Plain console lines are the first to go.
pub(crate) fn bounded(mut log: Vec<LogLine>) -> Vec<LogLine> {
    let mut room_for_plain =
        MAX_LOG_LINES.saturating_sub(log.iter().filter(|line| line.kind != LogKind::Log).count());
    log.retain(|line| {
        let is_plain = line.kind == LogKind::Log;
        let is_kept = !is_plain || room_for_plain > 0;
        room_for_plain -= usize::from(is_plain && is_kept);
        is_kept
    });
    log.truncate(MAX_LOG_LINES);
    for line in &mut log {
        line.stack.truncate(MAX_STACK_FRAMES);
        for text in line.stack.iter_mut().chain([&mut line.text]) {
            *text = text::shorten(text, MAX_TEXT_CHARACTERS);
        }
    }
    log
}
