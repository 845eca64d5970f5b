//! The model with a bug planted in it.

use std::time::Instant;

use serde_json::Value;
use webmcp_conform_core::{CallResult, Fact, Factory, Implementation, Info, Observation, RunError, Scenario};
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

/// Each fact of the trace.
pub fn facts(observation: &mut Observation) -> impl Iterator<Item = &mut Fact> {
    observation.trace.iter_mut().map(|entry| &mut entry.fact)
}

/// Each call's result.
pub fn results(observation: &mut Observation) -> impl Iterator<Item = &mut CallResult> {
    facts(observation).filter_map(|fact| if let Fact::Result(result) = fact { Some(result) } else { None })
}

/// Takes the parameters away whose names and schemas pass a test.
pub fn drop_parameters(observation: &mut Observation, test: fn(&str, &Value) -> bool) {
    let objects =
        observation.tools.iter_mut().filter_map(|tool| tool.input_schema["properties"].as_object_mut());
    objects.for_each(|properties| properties.retain(|name, property| !test(name, property)));
}

impl Planted {
    pub const NONE: Self = Self(|_, _| {});

    pub fn factory(self) -> Box<Factory<'static>> {
        Box::new(move || Ok(Box::new(self)))
    }
}
