//! What an implementation is asked to do. It holds no expected value.

use std::collections::{BTreeMap, BTreeSet};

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
}

/// An event listener of the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Handler {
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
