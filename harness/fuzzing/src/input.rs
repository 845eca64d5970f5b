//! What the fuzzer gives an implementation.

use webmcp_conform_core::{Capability, EntryKind, Scenario};

use crate::{Rewrite, recording};

/// A page, with or without steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// No step of it only reads, and it watches at most requests. The rest is added as it runs.
    pub scenario: Scenario,
    /// A rewrite of the markup that must not change the tools.
    pub rewrite: Option<Rewrite>,
}

impl From<&str> for Input {
    fn from(html: &str) -> Self {
        Scenario::page(html).into()
    }
}

impl From<Scenario> for Input {
    fn from(mut scenario: Scenario) -> Self {
        scenario.steps.retain(|step| !recording::is_read(step));
        scenario.watch.retain(|kind| *kind == EntryKind::Request);
        scenario.needs.retain(is_need_of_markup);
        scenario.needs.insert(Capability::Tools);
        Self { scenario, rewrite: None }
    }
}

/// The other needs follow from the steps, and so from what a reduction leaves of them.
pub(crate) fn is_need_of_markup(need: &Capability) -> bool {
    matches!(need, Capability::Script | Capability::Frames)
}

impl Input {
    /// Whether it has steps.
    pub fn is_sequence(&self) -> bool {
        !self.scenario.steps.is_empty()
    }

    /// With only so many steps.
    pub(crate) fn until(&self, step: usize) -> Self {
        let mut input = self.clone();
        input.scenario.steps.truncate(step);
        if step == 0 {
            input.scenario.handlers.clear();
            input.scenario.watch.clear();
        }
        input
    }
}
