//! A schema is valid JSON Schema 2020-12, and `required` names only its properties.

use serde_json::Value;
use webmcp_conform_core::compare::{Place, child};
use webmcp_conform_core::{Expected, Tool, schema};

use crate::violation::Claim;
use crate::{Fault, Invariant, Violation};

pub(crate) fn schemas<'t>(tools: impl IntoIterator<Item = &'t Tool>) -> Vec<Violation> {
    tools
        .into_iter()
        .flat_map(|tool| invalid_parts(tool).into_iter().chain(stray_requirement(tool)))
        .collect()
}

fn invalid_parts(tool: &Tool) -> Vec<Violation> {
    if schema::invalidity(&tool.input_schema).is_none() {
        return Vec::new();
    }
    let judge = |part: &Value, parameter: Option<&String>| {
        let (inner, message) = schema::invalidity(part)?;
        let keyword = inner.rsplit('/').find(|segment| segment.parse::<usize>().is_err());
        let invariant = Invariant::ValidSchema(keyword.filter(|last| !last.is_empty()).map(String::from));
        let message = format!("{}{inner}: {message}", pointer(tool, parameter.map(String::as_str)));
        let violation =
            Violation::new(Fault::Breaks(invariant), message, Claim::ValidSchema(tool.name.clone()));
        Some(Violation {
            place: Place { tool: Some(tool.name.clone()), parameter: parameter.cloned() },
            ..violation
        })
    };
    // Each property on its own, so that one bad property does not hide the next.
    let properties = tool.input_schema["properties"].as_object().into_iter().flatten();
    let parts: Vec<_> = properties.filter_map(|(name, part)| judge(part, Some(name))).collect();
    if parts.is_empty() { Vec::from_iter(judge(&tool.input_schema, None)) } else { parts }
}

fn stray_requirement(tool: &Tool) -> Option<Violation> {
    let names = tool.input_schema["required"].as_array()?.iter().filter_map(Value::as_str);
    let (known, stray): (Vec<_>, Vec<_>) =
        names.partition(|name| tool.input_schema["properties"].get(name).is_some());
    let stray = *stray.first()?;
    let message = format!("{} is required but missing", pointer(tool, Some(stray)));
    let claim = Claim::At(Vec::new(), child("/required", &tool.name), Expected::Value(known.into()));
    let place = Place { tool: Some(tool.name.clone()), parameter: Some(stray.into()) };
    Some(Violation { place, ..Violation::new(Fault::Breaks(Invariant::RequiredIsProperty), message, claim) })
}

fn pointer(tool: &Tool, parameter: Option<&str>) -> String {
    let schema = child("/tools", &tool.name) + "/inputSchema";
    parameter.map_or(schema.clone(), |name| child(&format!("{schema}/properties"), name))
}
