//! A conversation with the page driver in one browser's tab.

use std::time::Instant;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use webmcp_conform_core::{
    CallOutcome, CallResult, Capability, Entry, Executed, Fact, JsonText, Notes, Observation, RunError,
    Scenario, Tool,
};

use crate::frame_reuse::spoils_tab;
use crate::scripts::{self, BRIDGE, literal};
use crate::{Server, Session};

/// While it counts, V8 keeps every page that has run, and each reading goes through them all.
const COVERAGE_READS_PER_TAB: usize = 100;

/// A browser with the driver in its tab.
pub(crate) struct Tab {
    pub session: Box<dyn Session>,
    pub server: Server,
    pub settings: Settings,
    preload: String,
    /// The polyfill's source or null, as an expression.
    polyfill: String,
    state: State,
    /// With [`ShortCuts::has_own_tab`], that of the tab which is put aside.
    other_state: State,
    /// Whether the tab in use is the one for the reused frame.
    is_frames_tab: bool,
    coverage_reads: usize,
}

/// How the driver treats the implementation.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settings {
    /// Whether `executeTool` takes its arguments as a JSON string.
    pub string_arguments: bool,
    pub short_cuts: ShortCuts,
}

/// Ways to make the reused frame cheaper, after which a verdict must be confirmed in a fresh page.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ShortCuts {
    /// The tab is hidden, so that nothing is drawn, while pages are only listed.
    pub hides: bool,
    /// It is also hidden for steps, unless they need a user's input or may open a dialog.
    pub hides_steps: bool,
    /// A polyfill starts again in the same frame, instead of a new one.
    pub restarts: bool,
    /// A polyfill does not even start again while many pages are only listed.
    pub keeps_running: bool,
    /// A polyfill's tools are listed once, instead of until the page has stayed quiet for a round.
    pub hurries: bool,
    /// A frame with a pending call is emptied, instead of replaced.
    pub empties: bool,
    /// The frame has a tab of its own, and so outlives the scenarios that need a page.
    pub has_own_tab: bool,
}

impl ShortCuts {
    /// Whether the tab must be visible for a scenario in the reused frame.
    pub fn shows(self, scenario: &Scenario) -> bool {
        let needs_screen =
            [Capability::Input, Capability::Script].iter().any(|need| scenario.needs.contains(need));
        !self.hides || needs_screen || !(self.hides_steps || scenario.steps.is_empty())
    }
}

#[derive(PartialEq)]
enum State {
    /// The tab has crashed, or holds what a navigation would not clear.
    Spent,
    Page,
    ReusedFrame(ShortCuts),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Message {
    Done(Vec<Answer>),
    Failed(String),
    Click { x: f64, y: f64 },
    Keys(Vec<String>),
    Requests(usize),
    AgentCall { answer: Answer, tool: String, args: JsonText, call: usize, step: usize },
}

/// What the page driver tells of one scenario.
#[derive(Deserialize)]
#[serde(from = "FlatAnswer")]
pub(crate) struct Answer {
    pub observation: Observation,
    pub notes: Notes,
}

/// As the page writes it. `serde(flatten)` would copy every schema once more.
#[derive(Deserialize)]
struct FlatAnswer {
    tools: Vec<Tool>,
    #[serde(default)]
    trace: Vec<Entry>,
    notes: Notes,
}

impl From<FlatAnswer> for Answer {
    fn from(FlatAnswer { tools, trace, notes }: FlatAnswer) -> Self {
        Self { observation: Observation { tools, trace }, notes }
    }
}

/// What answers in a page.
#[derive(Deserialize)]
pub(crate) struct Identity {
    /// The browser had the API before any polyfill ran.
    pub native: bool,
    /// There is a way to list tools.
    pub present: bool,
    /// What the polyfill threw.
    pub error: Option<String>,
}

impl Tab {
    pub fn new(session: Box<dyn Session>, server: Server, polyfill: Option<&str>) -> Self {
        Self {
            session,
            server,
            settings: Settings::default(),
            preload: scripts::preload(polyfill),
            polyfill: literal(&polyfill),
            state: State::Spent,
            other_state: State::Spent,
            is_frames_tab: true,
            coverage_reads: 0,
        }
    }

    /// Makes the next scenario start in a new tab.
    pub fn discard(&mut self) {
        self.state = State::Spent;
    }

    /// The parts of the polyfill that have run since the last call.
    pub fn take_coverage(&mut self, deadline: Instant) -> Result<Vec<Executed>, RunError> {
        self.coverage_reads += 1;
        if self.coverage_reads.is_multiple_of(COVERAGE_READS_PER_TAB) {
            self.discard();
        }
        self.session.take_coverage(deadline)
    }

    pub fn identify(&mut self, deadline: Instant) -> Result<Identity, RunError> {
        parse(&self.session.evaluate(&format!("{BRIDGE}.identify()"), deadline)?)
    }

    /// Runs a scenario in a top-level document of its own.
    pub fn in_page(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Answer, RunError> {
        self.turn_to_tab(false, deadline)?;
        let has_frames = scenario.needs.contains(&Capability::Frames);
        let placed = has_frames.then(|| self.server.with_origins(scenario));
        let scenario = placed.as_ref().unwrap_or(scenario);
        let is_spoiling = spoils_tab(scenario);
        if is_spoiling {
            self.discard();
        }
        self.load(scenario, deadline)?;
        if is_spoiling {
            self.discard();
        }
        // The page has its HTML already.
        let orders = Scenario { html: String::new(), pages: Default::default(), ..scenario.clone() };
        self.drive(&[&orders], deadline).map(|mut answers| answers.remove(0))
    }

    /// Runs scenarios one after another in a frame, in one round trip unless they need the host.
    pub fn in_reused_frame(
        &mut self,
        scenarios: &[&Scenario],
        deadline: Instant,
    ) -> Result<Vec<Answer>, RunError> {
        self.turn_to_tab(true, deadline)?;
        let short_cuts = self.settings.short_cuts;
        if self.state != State::ReusedFrame(short_cuts) {
            self.load_empty_page(deadline)?;
            let expression = format!("{BRIDGE}.reuseFrame({}, {})", self.polyfill, literal(&short_cuts));
            self.session.evaluate(&expression, deadline)?;
            self.session.suspend_preload(deadline)?;
            self.state = State::ReusedFrame(short_cuts);
        }
        self.session.set_hidden(!scenarios.iter().any(|scenario| short_cuts.shows(scenario)), deadline)?;
        self.drive(scenarios, deadline)
    }

    pub fn load_empty_page(&mut self, deadline: Instant) -> Result<(), RunError> {
        self.load(&Scenario::page("<!doctype html><body>"), deadline)
    }

    fn turn_to_tab(&mut self, for_frame: bool, deadline: Instant) -> Result<(), RunError> {
        if !self.settings.short_cuts.has_own_tab || self.is_frames_tab == for_frame {
            return Ok(());
        }
        self.is_frames_tab = for_frame;
        std::mem::swap(&mut self.state, &mut self.other_state);
        match self.session.swap_tabs(deadline) {
            // That says nothing about the scenario that is to come.
            Err(RunError::Crash(_)) => self.discard(),
            swapped => swapped?,
        }
        Ok(())
    }

    fn load(&mut self, scenario: &Scenario, deadline: Instant) -> Result<(), RunError> {
        let is_new = std::mem::replace(&mut self.state, State::Page) == State::Spent;
        if is_new {
            self.session.open_tab(&self.preload, deadline)?;
        }
        self.session.set_hidden(false, deadline)?;
        let url = self.server.serve(&self.session.to_serve(scenario));
        match self.session.navigate(&url, deadline) {
            // Chromium can crash as it leaves a page, which says nothing about the next one.
            Err(RunError::Crash(_)) if !is_new => {
                self.discard();
                return self.load(scenario, deadline);
            }
            loaded => loaded?,
        }
        self.server.forget_submissions();
        Ok(())
    }

    fn drive(&mut self, scenarios: &[&Scenario], deadline: Instant) -> Result<Vec<Answer>, RunError> {
        let mut expression =
            format!("{BRIDGE}.start({}, {})", literal(&literal(scenarios)), self.settings.string_arguments);
        loop {
            let reply = match parse(&self.session.evaluate(&expression, deadline)?)? {
                Message::Done(answers) if answers.len() == scenarios.len() => {
                    return Ok(answers);
                }
                Message::Done(_) => return Err(RunError::Protocol("the page driver lost a scenario".into())),
                Message::Failed(error) => {
                    return Err(RunError::Protocol(format!("the page driver failed: {error}")));
                }
                Message::Click { x, y } => self.session.click(x, y, deadline).map(|()| Value::Null)?,
                Message::Keys(keys) => {
                    keys.iter().try_for_each(|key| self.session.press(key, deadline)).map(|()| Value::Null)?
                }
                Message::Requests(count) => {
                    (0..count).map(|_| self.server.next_submission(deadline)).collect::<Result<_, _>>()?
                }
                Message::AgentCall { mut answer, tool, args, call, step } => {
                    self.discard();
                    let is_listed = answer.observation.tools.iter().any(|listed| listed.name == tool);
                    let (outcome, value) = match self.session.call_as_agent(&tool, &args.value(), deadline) {
                        Ok(None) => (CallOutcome::Rejected, None),
                        Err(RunError::Protocol(_)) if !is_listed => (CallOutcome::UnknownTool, None),
                        answered => (CallOutcome::Resolved, answered?),
                    };
                    let result = CallResult { value, ..CallResult::new(call, outcome) };
                    answer.observation.trace.push(Entry::new(step, Fact::Result(result)));
                    return Ok(vec![answer]);
                }
            };
            expression = format!("{BRIDGE}.resume({reply})");
        }
    }
}

fn parse<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, RunError> {
    serde_json::from_str(json)
        .map_err(|error| RunError::Protocol(format!("the page's answer makes no sense: {error}")))
}
