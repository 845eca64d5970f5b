//! An adapter's command as an [`Implementation`].

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use webmcp_conform_system::text;

use super::process::Process;
use super::protocol::{self, HelloReply, Request, RunReply, VERSION};
use crate::{Implementation, Info, Notes, Observation, RunError, Scenario};

/// After this many failed starts in a row, the remaining cases do not each wait for another.
const MAX_FAILED_STARTS: usize = 3;

/// Which adapter to run, and how.
#[derive(Clone, Debug)]
pub struct Config {
    /// A command line for the system's shell.
    pub command: String,
    /// The time that it has to start and answer `hello`.
    pub start_timeout: Duration,
    /// Print every line that it gets, sends or logs to standard error.
    pub dump: bool,
}

impl Config {
    /// The usual settings for this command line.
    pub fn new(command: impl Into<String>) -> Self {
        Self { command: command.into(), start_timeout: Duration::from_secs(5), dump: false }
    }
}

/// An adapter that is restarted after each fault.
pub struct Exec {
    config: Config,
    info: Info,
    #[cfg(feature = "browser")]
    gaps: crate::browser::Gaps,
    conversation: Option<Conversation>,
    failed_starts: Vec<RunError>,
    notes: Vec<Notes>,
}

impl Exec {
    /// Starts the command and shakes hands with it.
    pub fn start(config: Config) -> Result<Self> {
        let (conversation, hello) = Conversation::open(&config)?;
        Ok(Self {
            config,
            #[cfg(feature = "browser")]
            gaps: crate::browser::Gaps::named(&hello.gaps),
            info: hello.info(),
            conversation: Some(conversation),
            failed_starts: Vec::new(),
            notes: Vec::new(),
        })
    }

    fn restart(&mut self) -> Result<Conversation, RunError> {
        if let Some(error) = self.failed_starts.get(MAX_FAILED_STARTS - 1) {
            return Err(error.clone());
        }
        let (conversation, _) = Conversation::open(&self.config).map_err(|error| {
            let error = RunError::Crash(format!("on a restart, {error:#}"));
            self.failed_starts.push(error.clone());
            error
        })?;
        self.failed_starts.clear();
        Ok(conversation)
    }

    fn hang_up(&mut self) {
        if let Some(mut conversation) = self.conversation.take() {
            conversation.process.close();
        }
    }
}

impl Drop for Exec {
    fn drop(&mut self) {
        self.hang_up();
    }
}

impl Implementation for Exec {
    fn info(&self) -> Info {
        self.info.clone()
    }

    #[cfg(feature = "browser")]
    fn admit(&self, scenario: &Scenario) -> Result<(), RunError> {
        self.gaps.admit(scenario)
    }

    fn run(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError> {
        self.notes.clear();
        // A restart does not come out of this scenario's time.
        let allowed = deadline.saturating_duration_since(Instant::now());
        let mut conversation = self.conversation.take().map_or_else(|| self.restart(), Ok)?;
        let (scenario, timeout_ms) = (Box::new(scenario.clone()), allowed.as_millis() as u64);
        // After a fault nothing that it says can be trusted, so `?` lets it go.
        let mut reply: RunReply =
            conversation.ask(|id| Request::Run { id, scenario, timeout_ms }, allowed)?;
        self.conversation = Some(conversation);
        self.notes.extend(reply.notes.take());
        reply.outcome()
    }

    /// Only a new process is sure to share nothing.
    fn run_isolated(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError> {
        let allowed = deadline.saturating_duration_since(Instant::now());
        if self.conversation.as_ref().is_some_and(Conversation::has_run) {
            self.hang_up();
        }
        self.run(scenario, Instant::now() + allowed)
    }

    /// One at a time, so that each outcome keeps its notes.
    fn run_batch(&mut self, scenarios: &[Scenario], timeout: Duration) -> Vec<Result<Observation, RunError>> {
        let run =
            |scenario| (self.run(scenario, Instant::now() + timeout), self.notes.pop().unwrap_or_default());
        let outcomes;
        (outcomes, self.notes) = scenarios.iter().map(run).unzip();
        outcomes
    }

    fn take_notes(&mut self) -> Vec<Notes> {
        std::mem::take(&mut self.notes)
    }
}

struct Conversation {
    process: Process,
    last_id: u64,
}

/// What is read of a reply before the rest, because it says whether the rest can make sense.
#[derive(Deserialize)]
struct Envelope {
    id: u64,
    protocol: Option<u32>,
}

impl Conversation {
    fn open(config: &Config) -> Result<(Self, HelloReply)> {
        let Config { command, start_timeout, dump } = config;
        ensure!(!command.trim().is_empty(), "the adapter's command is empty");
        let process = Process::spawn(command, *dump).with_context(|| format!("cannot start `{command}`"))?;
        let mut conversation = Self { process, last_id: 0 };
        let hello: Result<HelloReply, _> =
            conversation.ask(|id| Request::Hello { id, protocol: VERSION }, *start_timeout);
        let problem = match hello {
            Ok(hello) if !hello.name.trim().is_empty() => return Ok((conversation, hello)),
            Ok(_) => "its `name` is empty".into(),
            Err(RunError::Interrupted) => bail!("interrupted"),
            Err(RunError::Timeout) => format!(
                "no reply to `hello` within {start_timeout:?}. End each reply with a newline and flush it; \
                 if the adapter is slow to start, raise --start-timeout{}",
                conversation.process.last_words()
            ),
            Err(error) => error.to_string(),
        };
        bail!("`{command}` failed the handshake: {problem}")
    }

    fn has_run(&self) -> bool {
        self.last_id > 1
    }

    fn ask<T: DeserializeOwned>(
        &mut self,
        request: impl FnOnce(u64) -> Request,
        allowed: Duration,
    ) -> Result<T, RunError> {
        self.last_id += 1;
        let request = protocol::to_line(&request(self.last_id));
        let reply = self.process.exchange(request, Instant::now() + allowed)?;
        parse(&reply, self.last_id).map_err(|problem| {
            let start = String::from_utf8_lossy(&reply[..reply.len().min(1024)]);
            RunError::Protocol(format!("{problem}\nstdout: {}", text::shorten(&start, 200)))
        })
    }
}

fn parse<T: DeserializeOwned>(reply: &[u8], id: u64) -> Result<T, String> {
    if !reply.trim_ascii_start().starts_with(b"{") {
        return Err("the reply is not a JSON object; logs belong on standard error".into());
    }
    let invalid = |error: serde_json::Error| match error.is_eof() {
        true => "the reply is cut short; it must be all on one line".to_owned(),
        false => format!("the reply is not valid: {error}"),
    };
    match serde_json::from_slice(reply).map_err(invalid)? {
        Envelope { protocol: Some(theirs), .. } if theirs != VERSION => {
            Err(format!("the adapter speaks protocol {theirs}, and this release speaks protocol {VERSION}"))
        }
        Envelope { id: theirs, .. } if theirs != id => {
            Err(format!("the reply has id {theirs}, but the request had id {id}"))
        }
        _ => serde_json::from_slice(reply).map_err(invalid),
    }
}
