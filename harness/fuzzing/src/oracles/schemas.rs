//! A schema is valid JSON Schema 2020-12, and `required` names only its properties.

use serde_json::Value;
use webmcp_conform_core::compare::child;
use webmcp_conform_core::{Expected, Tool, schema};

use crate::Violation;
use crate::violation::Claim;

pub(crate) fn schemas(tools: &[Tool]) -> Vec<Violation> {
    tools.iter().flat_map(|tool| invalid_parts(tool).into_iter().chain(stray_requirement(tool))).collect()
}

fn invalid_parts(tool: &Tool) -> Vec<Violation> {
    if schema::invalidity(&tool.input_schema).is_none() {
        return Vec::new();
    }
    let pointer = child("/tools", &tool.name);
    let judge = |part: &Value, place: String| {
        let (inner, message) = schema::invalidity(part)?;
        let keyword = inner
            .rsplit('/')
            .find(|segment| segment.parse::<usize>().is_err())
            .filter(|last| !last.is_empty());
        let symptom = format!("schema has an invalid {}", keyword.unwrap_or("form"));
        Some(
            Violation::invariant(
                symptom,
                format!("{place}{inner}: {message}"),
                Claim::ValidSchema(tool.name.clone()),
            )
            .at(place),
        )
    };
    // Each property on its own, so that one bad property does not hide the next.
    let properties = tool.input_schema["properties"].as_object().into_iter().flatten();
    let parts: Vec<_> = properties
        .filter_map(|(name, part)| judge(part, child(&format!("{pointer}/inputSchema/properties"), name)))
        .collect();
    if parts.is_empty() { Vec::from_iter(judge(&tool.input_schema, pointer)) } else { parts }
}

fn stray_requirement(tool: &Tool) -> Option<Violation> {
    let names = tool.input_schema["required"].as_array()?.iter().filter_map(Value::as_str);
    let (known, stray): (Vec<_>, Vec<_>) =
        names.partition(|name| tool.input_schema["properties"].get(name).is_some());
    let place = child(&format!("{}/inputSchema/properties", child("/tools", &tool.name)), stray.first()?);
    let claim = Claim::At(child("/required", &tool.name), Expected::Value(known.into()));
    Some(
        Violation::invariant("required names no property", format!("{place} is required but missing"), claim)
            .at(place),
    )
}
