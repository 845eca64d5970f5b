//! One input, the scenarios that it takes to judge it, and the judging.

use webmcp_conform_core::runner::Worker;
use webmcp_conform_core::{Action, Entry, EntryKind, Expected, Fact, Observation, RunError, Scenario, Tool};
use webmcp_conform_reference::Reference;

use crate::violation::Claim;
use crate::{Change, Violation, differential, oracles};

/// The steps that read the page's state at the start and after each of the probe's own steps.
const READS: [(EntryKind, Action); 3] = [
    (EntryKind::Tools, Action::ReadTools {}),
    (EntryKind::Values, Action::ReadValues {}),
    (EntryKind::Active, Action::ReadActive {}),
];

const WATCHED: [EntryKind; 9] = {
    use EntryKind::*;
    [Input, Change, Invalid, Focus, Submit, ToolActivated, ToolCancel, ToolChange, Result]
};

pub(crate) type Outcome = Result<Observation, RunError>;

/// Runs scenarios.
pub trait Observer {
    fn observe_all(&mut self, scenarios: &[Scenario]) -> Vec<Outcome>;

    /// In a page that shares nothing with earlier ones.
    fn observe_fresh(&mut self, scenario: &Scenario) -> Outcome;
}

impl Observer for Worker<'_> {
    fn observe_all(&mut self, scenarios: &[Scenario]) -> Vec<Outcome> {
        Worker::observe_all(self, scenarios)
    }

    fn observe_fresh(&mut self, scenario: &Scenario) -> Outcome {
        self.observe_with(scenario, true)
    }
}

/// Who decides what is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judge {
    /// Only invariants, which any implementation must keep.
    Oracles,
    /// Also any difference from the model.
    OraclesAndModel,
}

/// An input to judge.
#[derive(Clone, Debug, PartialEq)]
pub struct Probe {
    /// Its steps do not read, and it watches nothing: the probe adds both.
    pub scenario: Scenario,
    pub change: Option<Change>,
}

impl From<&str> for Probe {
    fn from(html: &str) -> Self {
        Self { scenario: Scenario::page(html), change: None }
    }
}

/// The probe's own step that an entry belongs to, from 1, or 0 for the page as it loaded.
pub(crate) fn step_of(entry: &Entry) -> usize {
    entry.step.unwrap_or_default() / (READS.len() + 1)
}

pub(crate) fn tools_of(entry: &Entry) -> Vec<Tool> {
    if let Fact::Tools { tools } = &entry.fact { tools.clone() } else { Vec::new() }
}

/// A field as JSON, or null.
pub(crate) fn field_of(entry: &Entry, name: &str) -> serde_json::Value {
    serde_json::json!(entry)[name].take()
}

impl Probe {
    pub fn is_sequence(&self) -> bool {
        !self.scenario.steps.is_empty()
    }

    /// The scenario with the reads and watches that record these kinds of entry.
    pub(crate) fn recording(&self, wanted: impl Fn(EntryKind) -> bool) -> Scenario {
        let mut scenario = self.scenario.clone();
        if self.is_sequence() {
            let reads = || READS.into_iter().filter(|(kind, _)| wanted(*kind)).map(|(_, read)| read);
            let steps =
                self.scenario.steps.iter().flat_map(|step| std::iter::once(step.clone()).chain(reads()));
            scenario.steps = reads().chain(steps).collect();
            scenario.watch = WATCHED.into_iter().filter(|kind| wanted(*kind)).collect();
        }
        scenario.needs = Scenario::page("").needs;
        scenario.derive_needs();
        scenario
    }

    /// Without the steps after this one.
    pub(crate) fn until(&self, step: usize) -> Self {
        let mut probe = self.clone();
        probe.scenario.steps.truncate(if step == 0 { usize::MAX } else { step });
        probe
    }

    /// A page that must have the tools that the scenario ends with.
    pub(crate) fn twin(&self) -> Option<String> {
        match self.change {
            _ if self.is_sequence() => oracles::fresh_parse_of(&self.scenario),
            change => change?.apply(&self.scenario.html),
        }
    }

    /// What is wrong with how an implementation handles each probe, or `None` for one that it or
    /// the model cannot follow.
    pub fn judge_all(
        probes: &[Self],
        observer: &mut dyn Observer,
        judge: Judge,
    ) -> Vec<Option<Vec<Violation>>> {
        let groups: Vec<Vec<_>> = probes
            .iter()
            .map(|probe| {
                [probe.recording(|_| true)].into_iter().chain(probe.twin().map(Scenario::page)).collect()
            })
            .collect();
        let mut outcomes = observer.observe_all(&groups.concat()).into_iter();
        let verdict = |(probe, group): (&Self, &Vec<Scenario>)| {
            let mut own = outcomes.by_ref().take(group.len());
            let (outcome, twin) = (own.next().expect("each scenario has an outcome"), own.next());
            probe.violations(&group[0], outcome, twin.and_then(Result::ok), judge)
        };
        probes.iter().zip(&groups).map(verdict).collect()
    }

    pub fn judge(&self, observer: &mut dyn Observer, judge: Judge) -> Option<Vec<Violation>> {
        Self::judge_all(std::slice::from_ref(self), observer, judge).remove(0)
    }

    fn violations(
        &self,
        scenario: &Scenario,
        outcome: Outcome,
        twin: Option<Observation>,
        judge: Judge,
    ) -> Option<Vec<Violation>> {
        let model = || Reference::observe(scenario).ok();
        let actual = match outcome {
            Ok(observation) => observation,
            Err(RunError::Unsupported(_)) => return None,
            // An input that is past the model's limits may be refused by anyone.
            Err(RunError::Protocol(_)) if model().is_none() => return None,
            Err(error) => return Some(vec![failure(&error, model())]),
        };
        let expected = (judge == Judge::OraclesAndModel).then(model).flatten();
        let is_compared = judge == Judge::Oracles || expected.is_some();
        let loaded = |observation: &Observation| match observation.trace.first() {
            Some(entry) if self.is_sequence() => tools_of(entry),
            _ => observation.tools.clone(),
        };
        let tools = loaded(&actual);
        let mut found = oracles::schemas(&tools);
        if let Some(expected) = &expected {
            let mut differences = differential::tools(&loaded(expected), &tools);
            differences.retain(|difference| !found.iter().any(|broken| broken.place == difference.place));
            found.extend(differences);
        }
        match (self.is_sequence(), self.change.zip(twin.as_ref())) {
            (false, Some((change, twin))) => found.extend(change.judge(&tools, &twin.tools)),
            // Calls to tools that already differ would only show the same again.
            (true, _) if found.is_empty() => found = self.sequence_violations(&actual, twin, expected),
            _ => {}
        }
        Some(found).filter(|found| is_compared || !found.is_empty())
    }

    /// Once two pages are in different states, all that follows is a consequence. So there is at
    /// most one such violation, after any earlier ones that left the state alone.
    fn sequence_violations(
        &self,
        actual: &Observation,
        twin: Option<Observation>,
        expected: Option<Observation>,
    ) -> Vec<Violation> {
        let mut of_state = oracles::calls(&self.scenario, &actual.trace);
        for listing in actual.trace.iter().filter(|entry| entry.kind() == EntryKind::Tools) {
            // A tool that a step registered has no schema.
            let of_forms: Vec<_> =
                tools_of(listing).into_iter().filter(|tool| !tool.input_schema.is_null()).collect();
            of_state.extend(oracles::schemas(&of_forms).into_iter().map(|found| (step_of(listing), found)));
        }
        of_state.extend(
            twin.and_then(|fresh| oracles::freshness(actual, &fresh))
                .map(|stale| (self.scenario.steps.len(), stale)),
        );
        let (of_model, mut harmless) =
            expected.map(|expected| differential::traces(&expected.trace, &actual.trace)).unwrap_or_default();
        let earliest = |found: Vec<(usize, Violation)>| found.into_iter().min_by_key(|(step, _)| *step);
        let first = match (earliest(of_state), earliest(of_model)) {
            (Some((step, broken)), Some((diverged, Violation { kind, .. }))) if step == diverged => {
                Some((step, Violation { kind, ..broken }))
            }
            (broken, difference) => earliest(broken.into_iter().chain(difference).collect()),
        };
        harmless.retain(|(step, _)| first.as_ref().is_none_or(|(diverged, _)| step < diverged));
        harmless.into_iter().chain(first).map(|(step, violation)| Violation { step, ..violation }).collect()
    }
}

fn failure(error: &RunError, model: Option<Observation>) -> Violation {
    let names = model.into_iter().flat_map(|observation| observation.tools).map(|tool| tool.name).collect();
    let symptom = webmcp_conform_core::Status::from(error).to_string();
    Violation::invariant(symptom, error, Claim::At("/names".into(), Expected::Value(names)))
}
