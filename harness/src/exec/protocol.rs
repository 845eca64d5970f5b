//! The messages. Each is one line of JSON, and each request gets one reply before the next is sent.

use std::collections::BTreeSet;
use std::io::{self, BufRead, Read};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Capability, Entry, Info, Notes, Observation, RunError, Scenario, Status, Tool};

/// The version of the protocol. New fields do not change it, so both ends ignore unknown ones.
pub const VERSION: u32 = 1;

/// The longest line that either end reads.
pub const MAX_LINE_BYTES: usize = 128 << 20;

/// A line from the harness.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Request {
    /// The first line that a process gets.
    Hello {
        /// The reply repeats it.
        id: u64,
        /// The version that the harness speaks.
        protocol: u32,
    },
    /// Asks what a scenario leads to.
    Run {
        /// The reply repeats it.
        id: u64,
        /// What to do.
        scenario: Box<Scenario>,
        /// How long the harness will wait.
        timeout_ms: u64,
    },
}

/// The reply to `hello`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct HelloReply {
    /// The request's id.
    pub id: u64,
    /// The version that the adapter speaks.
    pub protocol: u32,
    /// How results and reports name the implementation.
    pub name: String,
    /// Its version, in any form.
    pub version: String,
    /// What the implementation runs in, with its version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    /// A scenario that needs anything else is never sent.
    pub capabilities: BTreeSet<Capability>,
    /// The checks of the page driver that its DOM failed. A scenario that depends on one is never sent.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<String>,
}

impl HelloReply {
    /// The reply of this implementation to the request with this id.
    pub fn new(id: u64, Info { name, version, host, capabilities }: Info) -> Self {
        Self { id, protocol: VERSION, name, version, host, capabilities, gaps: Vec::new() }
    }

    /// The implementation that it describes.
    pub fn info(self) -> Info {
        let Self { name, version, host, capabilities, .. } = self;
        Info { name, version, host, capabilities }
    }
}

/// The reply to `run`. It has `tools` or `error`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("anyOf" = [
    { "required": ["tools"], "properties": { "tools": { "type": "array" } } },
    { "required": ["error"], "properties": { "error": { "type": "string" } } },
]))]
pub struct RunReply {
    /// The request's id.
    pub id: u64,
    /// The page's tools after the last step, in any order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tools: Option<Vec<Tool>>,
    /// What happened during the steps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<Entry>>,
    /// Why there is no observation. A rejected tool call is not an error: it goes in the trace.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// With `error`, the status that the case gets. The default is `error`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<ErrorStatus>,
    /// Timing and console lines, if the adapter has them. The page driver writes these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<Notes>,
}

/// How a case ends when there is no observation.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ErrorStatus {
    /// The implementation cannot do this.
    Skip,
    /// It ran out of time.
    Timeout,
    /// It died.
    Crash,
    /// Anything else went wrong.
    Error,
}

impl RunReply {
    /// The reply that reports this outcome to the request with this id.
    pub fn new(id: u64, outcome: Result<Observation, RunError>) -> Self {
        match outcome {
            Ok(Observation { tools, trace }) => {
                let trace = (!trace.is_empty()).then_some(trace);
                Self { id, tools: Some(tools), trace, ..Self::default() }
            }
            Err(error) => {
                let status = match Status::from(&error) {
                    Status::Skip => ErrorStatus::Skip,
                    Status::Timeout => ErrorStatus::Timeout,
                    Status::Crash => ErrorStatus::Crash,
                    _ => ErrorStatus::Error,
                };
                Self { id, error: Some(error.to_string()), status: Some(status), ..Self::default() }
            }
        }
    }

    /// The outcome that it reports.
    pub fn outcome(self) -> Result<Observation, RunError> {
        match (self.error, self.tools) {
            (Some(message), _) => Err(match self.status.unwrap_or(ErrorStatus::Error) {
                ErrorStatus::Skip => RunError::Unsupported(message),
                ErrorStatus::Timeout => RunError::Timeout,
                ErrorStatus::Crash => RunError::Crash(message),
                ErrorStatus::Error => RunError::Protocol(message),
            }),
            (None, Some(tools)) => Ok(Observation { tools, trace: self.trace.unwrap_or_default() }),
            (None, None) => Err(RunError::Protocol("the reply has neither `tools` nor `error`".into())),
        }
    }
}

/// A message and its newline.
pub(super) fn to_line(message: &impl Serialize) -> String {
    let mut line = serde_json::to_string(message).expect("messages are plain data");
    // JSON allows these in a string, but some languages' line readers split on them.
    for (separator, escape) in [('\u{85}', "\\u0085"), ('\u{2028}', "\\u2028"), ('\u{2029}', "\\u2029")] {
        if line.contains(separator) {
            line = line.replace(separator, escape);
        }
    }
    line + "\n"
}

/// The next line that is not blank, or `None` at the end.
pub(super) fn read_line(reader: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    while reader.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        if line.len() > MAX_LINE_BYTES {
            let limit = MAX_LINE_BYTES >> 20;
            return Err(io::Error::other(format!("a line is longer than the limit of {limit} MiB")));
        }
        if line.starts_with("\u{feff}".as_bytes()) {
            line.drain(..'\u{feff}'.len_utf8());
        }
        line.truncate(line.trim_ascii_end().len());
        if !line.is_empty() {
            return Ok(Some(line));
        }
    }
    Ok(None)
}
