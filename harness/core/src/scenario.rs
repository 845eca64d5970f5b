//! What an implementation is asked to do. It holds no expected value.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::ensure;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, EntryKind, Resource, Selector, is_default};

/// A page to load, the handlers to attach once it has loaded, and the steps to take.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Scenario {
    /// The whole document, served verbatim at `/page.html`.
    pub html: String,
    /// Response headers of the page.
    #[serde(default, skip_serializing_if = "is_default")]
    pub headers: BTreeMap<String, String>,
    /// Other documents on the server, by path.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pages: BTreeMap<String, Resource>,
    /// The listeners to attach once the page has loaded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub handlers: Vec<Handler>,
    /// After each step the page settles before the next begins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steps: Vec<Action>,
    /// The kinds of entry to record, besides those that a step asks for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub watch: BTreeSet<EntryKind>,
    /// What an implementation must be able to do. The page's own scripts run only with `script`.
    #[serde(default)]
    pub needs: BTreeSet<Capability>,
    /// How long the page must have been quiet in real time before it counts as settled: after the
    /// load, then after each step. Where there is no number, it needs no waiting.
    #[serde(default, rename = "waitMs", skip_serializing_if = "is_default")]
    pub wait_ms: Vec<u32>,
    /// The longest timer that counts as work put off, and not as a timeout, if not the usual 1,500.
    #[serde(default, rename = "timerMs", skip_serializing_if = "Option::is_none")]
    pub timer_ms: Option<u32>,
}

/// An event listener of the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Handler {
    /// The event that it hears.
    pub on: EntryKind,
    /// The element that listens. Without it every form does; tool events need none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Selector>,
    /// The actions run only if all of these hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Vec<Condition>,
    /// The actions run at most once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once: bool,
    /// What it then does.
    pub actions: Vec<Action>,
}

/// A test that a handler makes on a submit event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Condition {
    /// `agentInvoked` is true.
    Agent,
    /// `agentInvoked` is not true.
    User,
    /// The form satisfies its constraints.
    Valid,
    /// The form does not.
    Invalid,
}

/// Something that a scenario needs and an implementation may offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Capability {
    /// Turns forms into tools.
    Tools,
    /// Runs steps and handlers, and records a trace.
    Steps,
    /// Clicks and types as a user.
    Input,
    /// Reports the requests that a submission makes.
    Requests,
    /// Runs JavaScript.
    Script,
    /// Loads frames, and obeys response headers.
    Frames,
    /// Calls a tool from outside the page, across a navigation.
    Agent,
}

impl std::fmt::Display for Capability {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

impl Scenario {
    /// Loads a page and does nothing more.
    pub fn page(html: impl Into<String>) -> Self {
        Self { html: html.into(), needs: [Capability::Tools].into(), ..Self::default() }
    }

    /// A copy for results files, which name a served file and leave its text out.
    pub fn without_file_text(&self) -> Self {
        let mut copy = self.clone();
        copy.pages.values_mut().filter(|page| page.file.is_some()).for_each(|page| page.html = String::new());
        copy
    }

    /// A copy that waits at least as long as `wait_ms` says after each step, or after the load for `None`.
    pub fn waiting(&self, wait_ms: impl Fn(Option<&Action>) -> u32) -> Self {
        let after_steps =
            self.steps.iter().map(|step| if step.is_reading() { 0 } else { wait_ms(Some(step)) });
        self.waiting_at_least([wait_ms(None)].into_iter().chain(after_steps))
    }

    /// A copy that waits at least this long after the last step that does something.
    pub fn watching_at_the_end(&self, wait_ms: u32) -> Self {
        let last = self.steps.iter().rposition(|step| !step.is_reading()).map_or(0, |index| index + 1);
        self.waiting_at_least((0..=self.steps.len()).map(|step| if step == last { wait_ms } else { 0 }))
    }

    fn waiting_at_least(&self, waits: impl Iterator<Item = u32>) -> Self {
        let own = self.wait_ms.iter().copied().chain(std::iter::repeat(0));
        let mut wait_ms: Vec<_> = waits.zip(own).map(|(asked, own)| asked.max(own)).collect();
        wait_ms.truncate(wait_ms.iter().rposition(|wait| *wait > 0).map_or(0, |last| last + 1));
        Self { wait_ms, ..self.clone() }
    }

    /// The real time that the waits may add. Each starts again whenever something happens during it.
    pub fn time_to_wait(&self) -> Duration {
        const WAITS_PER_STEP: u32 = 4;
        Duration::from_millis(self.wait_ms.iter().copied().map(u64::from).sum()) * WAITS_PER_STEP
    }

    /// Every action, in steps and handlers, however deeply nested.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let handled = self.handlers.iter().flat_map(|handler| &handler.actions);
        self.steps.iter().chain(handled).flat_map(Action::flatten)
    }

    /// Adds to `needs` whatever the steps, handlers and headers imply.
    pub fn derive_needs(&mut self) {
        let uses = |test: fn(&Action) -> bool| self.actions().any(test);
        let implied = [
            (Capability::Steps, !self.steps.is_empty()),
            (Capability::Input, uses(Action::is_user_input)),
            (Capability::Requests, self.watch.contains(&EntryKind::Request)),
            (Capability::Script, uses(|action| matches!(action, Action::Script { .. }))),
            (Capability::Frames, !self.headers.is_empty()),
            (Capability::Agent, uses(|action| matches!(action, Action::AgentCall { .. }))),
        ];
        self.needs.extend(implied.into_iter().filter_map(|(need, on)| on.then_some(need)));
    }

    /// Refuses what no implementation could run.
    pub fn validate(&self) -> anyhow::Result<()> {
        for handler in &self.handlers {
            ensure!(handler.on.is_event(), "`{}` is not an event that a handler can hear", handler.on);
            ensure!(
                handler.when.is_empty() || handler.on == EntryKind::Submit,
                "`when` applies only to submit handlers"
            );
        }
        let in_handlers = self.handlers.iter().flat_map(|h| &h.actions).flat_map(Action::flatten);
        let in_groups = self.steps.iter().flat_map(|step| step.flatten().into_iter().skip(1));
        ensure!(
            !in_handlers.chain(in_groups).any(Action::is_step_only),
            "click, type, press, read-tools and agent-call must be steps of their own"
        );
        ensure!(
            !self.steps.iter().rev().skip(1).any(|step| matches!(step, Action::AgentCall { .. })),
            "agent-call must be the last step"
        );
        for path in self.pages.keys() {
            ensure!(path.starts_with('/'), "the path `{path}` must start with a slash");
        }
        for (name, value) in self.headers.iter().chain(self.pages.values().flat_map(|p| &p.headers)) {
            ensure!(
                name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-')
                    && value.bytes().all(|b| b.is_ascii_graphic() || b == b' '),
                "`{name}` is not a valid header"
            );
        }
        Ok(())
    }
}
