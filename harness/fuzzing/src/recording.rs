//! Adds to a scenario the reads and watches that show what each step did.

use webmcp_conform_core::{Action, Capability, Entry, EntryKind, Fact, Observation, Scenario, Tool};

/// These read the page's state at the start and after each step.
const READS: [(EntryKind, Action); 4] = [
    (EntryKind::Tools, Action::ReadTools {}),
    (EntryKind::Values, Action::ReadValues {}),
    (EntryKind::Active, Action::ReadActive {}),
    (EntryKind::Focused, Action::ReadFocus {}),
];

pub(crate) fn is_read(action: &Action) -> bool {
    READS.iter().any(|(_, read)| read == action)
}

/// A scenario that records some kinds of entry.
pub(crate) struct Recording {
    pub scenario: Scenario,
    /// For each of its steps, the number of the original step that it is or follows.
    origins: Vec<usize>,
}

impl Recording {
    pub fn new(original: &Scenario, kinds: &[EntryKind]) -> Self {
        let (mut scenario, mut origins) = (Scenario { steps: Vec::new(), ..original.clone() }, Vec::new());
        if !original.steps.is_empty() {
            let steps = std::iter::once(None).chain(original.steps.iter().map(Some));
            for (number, step) in steps.enumerate() {
                // The page may be gone after a call from the browser's own agent.
                let can_read = !matches!(step, Some(Action::AgentCall { .. }));
                let reads = READS.iter().filter(|(kind, _)| can_read && kinds.contains(kind));
                scenario.steps.extend(step.cloned().into_iter().chain(reads.map(|(_, read)| read.clone())));
                origins.resize(scenario.steps.len(), number);
            }
            // Requests cost a page of their own, so they are watched only where the original asks.
            scenario.watch.extend(kinds.iter().filter(|kind| kind.is_event() || **kind == EntryKind::Result));
        }
        scenario.needs.insert(Capability::Tools);
        scenario.derive_needs();
        Self { scenario, origins }
    }

    /// Gives each entry the number of its original step, or 0 for the page as it loaded.
    pub fn renumber(&self, mut observation: Observation) -> Observation {
        for entry in &mut observation.trace {
            entry.step = entry.step.and_then(|step| self.origins.get(step.checked_sub(1)?).copied());
        }
        observation
    }
}

pub(crate) fn step_of(entry: &Entry) -> usize {
    entry.step.unwrap_or_default()
}

/// Each list of tools that was read, with its step.
pub(crate) fn listings(observation: &Observation) -> impl Iterator<Item = (usize, &[Tool])> {
    observation.trace.iter().filter_map(|entry| match &entry.fact {
        Fact::Tools { tools } => Some((step_of(entry), &tools[..])),
        _ => None,
    })
}

/// The tools before any step.
pub(crate) fn loaded_tools(observation: &Observation) -> &[Tool] {
    listings(observation).next().map_or(&observation.tools, |(_, tools)| tools)
}
