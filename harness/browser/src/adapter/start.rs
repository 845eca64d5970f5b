//! A browser's first pages, which show who answers, in which shape of the API, and how soon.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use serde_json::json;
use webmcp_conform_core::{CallOutcome, Capability, ControlState, Fact, Info, RunError, Scenario, Timing};

use super::{Browser, START_TIMEOUT, open};
use crate::tab::{Answer, Identity, Settings};
use crate::{Api, BrowserConfig, Engine, Gaps, Session, Unusable};

/// The shape of the API must be found even behind timers that are far over the limit.
const LONGEST_TIMER_MS: u32 = 3_600_000;
/// A short `--timeout` must not keep the shape from being found either.
const SHORTEST_CALL_TIMEOUT: Duration = Duration::from_secs(10);

impl Browser {
    pub(super) fn start_program(config: BrowserConfig) -> Result<Self> {
        let tab = open(&config)?;
        let name = format!("{} {}", tab.session.name(), tab.session.version());
        let mut browser = Self {
            config,
            tab: Some(tab),
            info: Info::default(),
            gaps: Gaps::default(),
            settings: Settings::default(),
            can_reuse_frame: false,
            is_screening: false,
            sample: sample_call(),
            notes: Vec::new(),
            origins: Default::default(),
        };
        let has_form_tools = browser.load_first_page(&name)?;
        let tab = browser.tab.as_mut().context("the browser has gone")?;
        let identity =
            tab.identify(Instant::now() + START_TIMEOUT).with_context(|| first_page_failed(&name))?;
        browser.info = identify(&browser.config, &*tab.session, &identity, has_form_tools)?;
        if matches!(browser.config.api, Api::Polyfill(_)) {
            let gaps = Gaps::find(&mut *tab.session, Instant::now() + START_TIMEOUT);
            browser.gaps = gaps.with_context(|| format!("cannot find out what {name} lacks"))?;
        }

        // An implementation that hangs or crashes in this call still has its cases run.
        if let Ok(in_page) = browser.make_first_call(has_form_tools) {
            let in_frame = browser.in_reused_frame(&[&browser.sample.clone()], START_TIMEOUT);
            browser.can_reuse_frame = in_frame.is_ok_and(|seen| seen[0].observation == in_page.observation);
        }
        Ok(browser)
    }

    /// Says whether the sample's form becomes a tool, and notes how long that takes.
    fn load_first_page(&mut self, name: &str) -> Result<bool> {
        let page = Scenario { steps: Vec::new(), ..self.sample.clone() };
        let at_once = match self.config.api {
            Api::Polyfill(_) => self.load_polyfill(&page, name)?,
            _ => self.in_page(&page, START_TIMEOUT).with_context(|| first_page_failed(name))?,
        };
        if !at_once.observation.tools.is_empty() || matches!(self.config.api, Api::Off) {
            return Ok(!at_once.observation.tools.is_empty());
        }
        let patient = Scenario { timer_ms: None, ..page.waiting(|_| Timing::PATIENCE_MS) };
        let later = self.in_page(&patient, START_TIMEOUT).with_context(|| first_page_failed(name))?;
        let wait = Timing::wait_for(later.notes.timing.unwrap_or_default().silence_after(0));
        if wait > 0 {
            self.sample = Scenario { timer_ms: None, ..self.sample.waiting(|step| step.map_or(wait, |_| 0)) };
        }
        Ok(!later.observation.tools.is_empty())
    }

    /// The first page with a polyfill, which is to blame if the browser is quick without it.
    fn load_polyfill(&mut self, page: &Scenario, name: &str) -> Result<Answer> {
        let timeout = self.config.load_timeout;
        match (self.in_page(page, timeout), &self.config.api) {
            (Err(RunError::Timeout), Api::Polyfill(polyfill)) => {
                let mut plain = self.config.clone();
                plain.api = Api::Off;
                let (mut tab, start) = (open(&plain)?, Instant::now());
                tab.in_page(page, start + START_TIMEOUT).with_context(|| first_page_failed(name))?;
                let blame = format!(
                    "the polyfill {} did not finish loading a small page within {timeout:?}, though {name} \
                     loads that page without it; look for an endless loop, or raise --timeout",
                    polyfill.name
                );
                let browsers_own = start.elapsed();
                if browsers_own < timeout / 2 {
                    bail!(blame);
                }
                self.tab = Some(open(&self.config)?);
                self.in_page(page, timeout + 4 * browsers_own).context(blame)
            }
            (loaded, _) => loaded.with_context(|| first_page_failed(name)),
        }
    }

    /// Finds which shape of arguments fills the form, waiting if neither does so at once.
    fn make_first_call(&mut self, has_form_tools: bool) -> Result<Answer, RunError> {
        let at_once = self.call_in_each_shape(&self.sample.clone())?;
        if !has_form_tools || success_of(&at_once) == Success::Filled {
            return Ok(at_once);
        }
        let waiting = self.sample.waiting(|step| step.map_or(0, |_| Timing::PATIENCE_MS));
        let (patient, quick_settings) = (Scenario { timer_ms: None, ..waiting }, self.settings);
        let later = self.call_in_each_shape(&patient)?;
        if success_of(&later) == Success::Filled {
            self.sample = patient;
            return Ok(later);
        }
        self.settings = quick_settings;
        Ok(at_once)
    }

    /// Keeps the shape that goes best, which is objects unless strings do better.
    fn call_in_each_shape(&mut self, sample: &Scenario) -> Result<Answer, RunError> {
        let allowed = self.config.load_timeout.max(SHORTEST_CALL_TIMEOUT) + sample.time_to_wait();
        self.settings.string_arguments = false;
        let with_object = self.in_page(sample, allowed)?;
        if success_of(&with_object) == Success::Filled {
            return Ok(with_object);
        }
        // If this call hangs, strings are the shape that gets further.
        self.settings.string_arguments = true;
        let with_string = self.in_page(sample, allowed)?;
        self.settings.string_arguments = success_of(&with_string) > success_of(&with_object);
        Ok(if self.settings.string_arguments { with_string } else { with_object })
    }
}

fn first_page_failed(browser: &str) -> String {
    format!("{browser} could not run a first page")
}

fn sample_call() -> Scenario {
    let scenario = json!({
        "html": "<!doctype html><form toolname=sample tooldescription=Sample toolautosubmit>\
                 <input name=q><button>Send</button></form>",
        "handlers": [{ "on": "submit", "actions": [{ "do": "prevent-default" }, { "do": "respond-data" }] }],
        "steps": [{ "do": "call", "tool": "sample", "args": r#"{"q":"filled"}"# }, { "do": "read-values" }],
        "watch": ["submit", "result"],
        "timerMs": LONGEST_TIMER_MS,
    });
    serde_json::from_value(scenario).expect("the sample is a valid scenario")
}

/// How far the sample call got, worst first.
#[derive(PartialEq, PartialOrd)]
enum Success {
    Rejected,
    Accepted,
    Filled,
}

fn success_of(answer: &Answer) -> Success {
    let filled = Fact::Values { values: vec![("@q".into(), ControlState::Text("filled".into()))] };
    let has =
        |wanted: &dyn Fn(&Fact) -> bool| answer.observation.trace.iter().any(|entry| wanted(&entry.fact));
    if has(&|fact| *fact == filled) {
        Success::Filled
    } else if has(&|fact| matches!(fact, Fact::Result(result) if result.outcome == CallOutcome::Rejected)) {
        Success::Rejected
    } else {
        Success::Accepted
    }
}

fn identify(
    config: &BrowserConfig,
    session: &dyn Session,
    identity: &Identity,
    has_form_tools: bool,
) -> Result<Info> {
    use Capability::{Agent, Frames, Input, Requests, Script, Steps, Tools};
    let (engine, version) = (session.name(), session.version());
    let mut capabilities = BTreeSet::from([Steps, Input, Requests, Script, Frames]);
    let browser = format!("{engine} {version}");
    let (name, version, host) = match &config.api {
        // Other browsers are tested for what they have. So far that is forms that must simply work.
        Api::Native if config.engine() != Some(Engine::Chromium) => {
            capabilities.extend(has_form_tools.then_some(Tools));
            (engine.to_owned(), version, None)
        }
        Api::Native if !identity.present => {
            bail!(Unusable(format!("{browser} has no WebMCP; try a newer one with --browser")))
        }
        Api::Native if !has_form_tools => bail!(Unusable(format!(
            "{browser} has WebMCP, but lists no tool for a form; if its declarative API is behind a \
             flag, pass that with --browser-arg"
        ))),
        Api::Native => {
            capabilities.extend([Tools, Agent]);
            (engine.to_owned(), version, None)
        }
        _ if identity.native => bail!("the native WebMCP of {browser} could not be turned off"),
        Api::Polyfill(polyfill) if !identity.present => bail!(polyfill.absence(identity.error.as_deref())),
        Api::Polyfill(polyfill) => {
            capabilities.insert(Tools);
            (polyfill.name.clone(), polyfill.version.as_str(), Some(browser))
        }
        Api::Off => (format!("{engine}-without-webmcp"), version, None),
    };
    Ok(Info { name, version: version.into(), host, capabilities })
}
