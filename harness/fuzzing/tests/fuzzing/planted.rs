//! The model with a bug planted in it.

use std::time::Instant;

use serde_json::Value;
use webmcp_conform_core::{EntryKind, Implementation, Info, Observation, RunError, Scenario};
use webmcp_conform_reference::Reference;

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

/// Changes one field of one entry of a kind.
pub fn set_field(observation: &mut Observation, kind: EntryKind, name: &str, index: usize, value: Value) {
    let entry = observation.trace.iter_mut().filter(|entry| entry.kind() == kind).nth(index).unwrap();
    let mut fields = serde_json::json!(entry);
    fields[name] = value;
    *entry = serde_json::from_value(fields).unwrap();
}
