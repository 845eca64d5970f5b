//! The model with a bug planted in it.

use std::time::Instant;

use serde_json::Value;
use webmcp_conform_core::{EntryKind, Implementation, Info, Observation, Reference, RunError, Scenario};

/// Turns the right observation of a scenario into a wrong one.
#[derive(Clone, Copy)]
pub struct Planted(pub fn(&Scenario, &mut Observation));

impl Implementation for Planted {
    fn info(&self) -> Info {
        Info { name: "planted".into(), ..Reference.info() }
    }

    fn run(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError> {
        let mut observation = Reference.run(scenario, deadline)?;
        self.0(scenario, &mut observation);
        Ok(observation)
    }
}

/// The schema of every parameter of the final tools.
pub fn properties(observation: &mut Observation) -> impl Iterator<Item = &mut Value> {
    let objects =
        observation.tools.iter_mut().filter_map(|tool| tool.input_schema["properties"].as_object_mut());
    objects.flat_map(|properties| properties.values_mut())
}

/// One field of every entry of a kind.
pub fn fields<'o>(observation: &'o mut Observation, kind: EntryKind, name: &str) -> Vec<&'o mut Value> {
    let entries = observation.trace.iter_mut().filter(|entry| entry.kind == kind);
    entries.filter_map(|entry| entry.fields.get_mut(name)).collect()
}
