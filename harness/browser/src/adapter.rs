//! A browser, or a polyfill in one, as an [`Implementation`].

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use serde_json::json;
use webmcp_conform_core::{
    Action, Capability, ControlState, Fact, Implementation, Info, Observation, RunError, Scenario,
};
use webmcp_conform_system::interrupt;

use crate::tab::{Identity, Settings, Tab};
use crate::{Api, BrowserConfig, Engine, Server, Session, Unusable};

const SAMPLE_TIMEOUT: Duration = Duration::from_secs(30);

/// Markup whose effect outlasts its document, or that loads another.
const NEEDS_OWN_PAGE: &[&str] = &["http-equiv", "<iframe", "<frame", "<embed", "about:", "javascript:"];
/// Markup that makes steps go otherwise in a frame.
const NEEDS_OWN_PAGE_FOR_STEPS: &[&str] = &["<link", "autofocus", "target"];

/// A browser that is restarted whenever it is lost.
pub struct Browser {
    config: BrowserConfig,
    tab: Option<Tab>,
    info: Info,
    settings: Settings,
    /// Whether the implementation behaved the same in a frame as in a page of its own.
    can_reuse_frame: bool,
}

impl Browser {
    /// Starts the browser, and proves that the implementation asked for is the one that answers.
    pub fn start(config: BrowserConfig) -> Result<Self> {
        config.first_usable(Self::start_program)
    }

    fn start_program(config: BrowserConfig) -> Result<Self> {
        let mut tab = open(&config)?;
        let deadline = Instant::now() + SAMPLE_TIMEOUT;
        let browser = format!("{} {}", tab.session.name(), tab.session.version());
        let context = || format!("{browser} could not run a first page");
        let mut in_page = tab.in_page(&sample_call(), deadline).with_context(context)?;
        let identity = tab.identify(deadline).with_context(context)?;
        let info = identify(&config, &*tab.session, &identity, !in_page.tools.is_empty())?;
        if !was_filled(&in_page) {
            tab.settings.string_arguments = true;
            let retried = tab.in_page(&sample_call(), deadline).with_context(context)?;
            tab.settings.string_arguments = was_filled(&retried);
            if tab.settings.string_arguments {
                in_page = retried;
            }
        }
        let mut started =
            Self { config, settings: tab.settings, tab: Some(tab), info, can_reuse_frame: false };
        started.can_reuse_frame =
            started.in_reused_frame(&[&sample_call()], SAMPLE_TIMEOUT) == Ok(vec![in_page]);
        Ok(started)
    }

    /// Takes short cuts after which only `run_isolated` can convict the implementation. The browser's
    /// own API lists tools in a hidden tab. A polyfill starts again in a frame that it has run in,
    /// with its patches undone.
    pub fn for_screening(mut self) -> Self {
        self.settings.hides = matches!(self.config.api, Api::Native);
        if self.can_reuse_frame && matches!(self.config.api, Api::Polyfill(_)) {
            self.settings.restarts = true;
            let twice = self.in_reused_frame(&[&sample_call(), &sample_call()], SAMPLE_TIMEOUT);
            self.settings.restarts = twice.is_ok_and(|seen| seen[0] == seen[1]);
        }
        self
    }

    /// Whether `executeTool` takes its arguments as a JSON string, as earlier shapes of the API do.
    pub fn takes_string_arguments(&self) -> bool {
        self.settings.string_arguments
    }

    fn in_reused_frame(
        &mut self,
        scenarios: &[&Scenario],
        allowed: Duration,
    ) -> Result<Vec<Observation>, RunError> {
        self.attempt(Instant::now() + allowed, |tab, deadline| tab.in_reused_frame(scenarios, deadline))
    }

    /// Does something in the tab, and clears away whatever an error leaves behind.
    fn attempt<T>(
        &mut self,
        deadline: Instant,
        work: impl FnOnce(&mut Tab, Instant) -> Result<T, RunError>,
    ) -> Result<T, RunError> {
        // A restart does not come out of the scenario's time, or one timeout could cause the next.
        let allowed = deadline.saturating_duration_since(Instant::now());
        let mut tab = match self.tab.take() {
            Some(tab) => tab,
            None => open(&self.config).map_err(|error| RunError::Crash(format!("{error:#}")))?,
        };
        tab.settings = self.settings;
        let outcome = work(&mut tab, Instant::now() + allowed);
        match &outcome {
            // A hung renderer may never close its tab, so the whole browser goes.
            Err(RunError::Timeout) => return outcome,
            Err(error) if *error == crate::transport::browser_exited() => return outcome,
            Err(_) => tab.discard(),
            Ok(_) => {}
        }
        self.tab = Some(tab);
        outcome
    }

    fn fits_reused_frame(&self, scenario: &Scenario) -> bool {
        use Capability::{Input, Steps, Tools};
        let mentions = |text: &str| {
            let text = text.to_ascii_lowercase();
            let for_steps = NEEDS_OWN_PAGE_FOR_STEPS.iter().filter(|_| !scenario.steps.is_empty());
            NEEDS_OWN_PAGE.iter().chain(for_steps).any(|markup| text.contains(markup))
        };
        self.can_reuse_frame
            && scenario.needs.iter().all(|need| matches!(need, Tools | Steps | Input))
            && scenario.pages.is_empty()
            // Only a page that is loaded loses its byte order mark.
            && !scenario.html.starts_with('\u{feff}')
            && !mentions(&scenario.html)
            && !scenario
                .actions()
                .any(|action| matches!(action, Action::Insert { html, .. } if mentions(html)))
    }
}

impl Implementation for Browser {
    fn info(&self) -> Info {
        self.info.clone()
    }

    fn run(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError> {
        if self.fits_reused_frame(scenario) {
            let allowed = deadline.saturating_duration_since(Instant::now());
            match self.in_reused_frame(&[scenario], allowed) {
                Ok(mut observations) => return Ok(observations.remove(0)),
                Err(RunError::Timeout) => return Err(RunError::Timeout),
                // An earlier scenario may be to blame, so only a page of its own can convict this one.
                Err(_) => return self.run_isolated(scenario, Instant::now() + allowed),
            }
        }
        self.run_isolated(scenario, deadline)
    }

    fn run_isolated(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError> {
        self.attempt(deadline, |tab, deadline| tab.in_page(scenario, deadline))
    }

    fn run_batch(&mut self, scenarios: &[Scenario], timeout: Duration) -> Vec<Result<Observation, RunError>> {
        let fits: Vec<_> = scenarios.iter().map(|scenario| self.fits_reused_frame(scenario)).collect();
        let batch: Vec<_> =
            scenarios.iter().zip(&fits).filter(|(_, fits)| **fits).map(|(scenario, _)| scenario).collect();
        let mut observations = match batch.is_empty() {
            true => Vec::new().into_iter(),
            // After an error each runs alone, so that only the culprit pays.
            false => self.in_reused_frame(&batch, timeout).unwrap_or_default().into_iter(),
        };
        let outcome = |(scenario, fits): (&Scenario, bool)| match fits.then(|| observations.next()).flatten()
        {
            Some(observation) => Ok(observation),
            None if interrupt::is_requested() => Err(RunError::Timeout),
            None => self.run(scenario, Instant::now() + timeout),
        };
        scenarios.iter().zip(fits).map(outcome).collect()
    }
}

fn open(config: &BrowserConfig) -> Result<Tab> {
    let server = Server::start().context("cannot start the loopback server")?;
    let polyfill = match &config.api {
        Api::Polyfill(polyfill) => Some(polyfill.source.as_str()),
        _ => None,
    };
    Ok(Tab::new(config.launch(server.port())?, server, polyfill))
}

/// One call from start to finish, which shows the API's shape and whether a frame changes it.
fn sample_call() -> Scenario {
    let scenario = json!({
        "html": "<form toolname=sample tooldescription=Sample toolautosubmit><input name=q></form>",
        "handlers": [{ "on": "submit", "actions": [{ "do": "prevent-default" }, { "do": "respond-data" }] }],
        "steps": [{ "do": "call", "tool": "sample", "args": r#"{"q":"filled"}"# }, { "do": "read-values" }],
        "watch": ["submit", "result"],
    });
    serde_json::from_value(scenario).expect("the sample is a valid scenario")
}

fn was_filled(observation: &Observation) -> bool {
    let filled = Fact::Values { values: vec![("@q".into(), ControlState::Text("filled".into()))] };
    observation.trace.iter().any(|entry| entry.fact == filled)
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
