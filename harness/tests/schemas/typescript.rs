//! The page driver's types, from the JSON Schemas of the Rust types.

use schemars::SchemaGenerator;
use serde_json::Value;
use webmcp_conform::{Notes, Observation, Scenario};

const HEADER: &str =
    "// Generated from the Rust types by `UPDATE_SCHEMAS=1 cargo test --test schemas published`.\n";

/// A declaration for all that the driver is given and all that it answers.
pub fn declarations() -> String {
    let mut generator = SchemaGenerator::default();
    generator.subschema_for::<Scenario>();
    generator.subschema_for::<Observation>();
    generator.subschema_for::<Notes>();
    let declare = |(name, schema): (&String, &Value)| {
        let declaration = format!("export type {name} = {};", type_of(schema, "")).replace("= \n", "=\n");
        format!("\n{}{declaration}\n", comment(schema, ""))
    };
    HEADER.to_owned() + &generator.definitions().iter().map(declare).collect::<String>()
}

fn comment(schema: &Value, indent: &str) -> String {
    let line = |text: &str| format!("{indent}/** {} */\n", text.replace('\n', " "));
    schema["description"].as_str().map(line).unwrap_or_default()
}

/// Each keyword that narrows a value gives a type, and the value has them all.
fn type_of(schema: &Value, indent: &str) -> String {
    let reference = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()).map(str::to_owned);
    let choices = schema.get("oneOf").or(schema.get("anyOf")).map(|choices| {
        let inner = format!("{indent}  ");
        let line = |choice| format!("\n{inner}| {}", type_of(choice, &inner));
        items(choices).map(line).collect::<String>()
    });
    let own = match (schema.get("const").or(schema.get("enum")), schema.get("type")) {
        (Some(values), _) => Some(union(items(values).map(Value::to_string))),
        (None, kinds) => kinds.map(|kinds| union(items(kinds).map(|kind| of_kind(kind, schema, indent)))),
    };
    match (own, reference.or(choices)) {
        (Some(own), Some(other)) if other.contains('|') => format!("{own} & ({other})"),
        (Some(own), Some(other)) => format!("{own} & {other}"),
        (own, other) => own.or(other).unwrap_or("unknown".into()),
    }
}

fn of_kind(kind: &Value, schema: &Value, indent: &str) -> String {
    let inner = format!("{indent}  ");
    match (kind.as_str().expect("a type is a string"), schema["properties"].as_object()) {
        ("integer", _) => "number".into(),
        ("array", _) if schema.get("prefixItems").is_some() => {
            let parts: Vec<_> = items(&schema["prefixItems"]).map(|part| type_of(part, indent)).collect();
            format!("[{}]", parts.join(", "))
        }
        ("array", _) => format!("Array<{}>", type_of(&schema["items"], indent)),
        ("object", None) => format!("Record<string, {}>", type_of(&schema["additionalProperties"], indent)),
        ("object", Some(properties)) => {
            let field = |(name, property): (&String, &Value)| {
                let mark = if items(&schema["required"]).any(|required| required == name) { "" } else { "?" };
                let field = format!("{name}{mark}: {};", type_of(property, &inner)).replace(": \n", ":\n");
                format!("{}{inner}{field}\n", comment(property, &inner))
            };
            format!("{{\n{}{indent}}}", properties.iter().map(field).collect::<String>())
        }
        (primitive, _) => primitive.into(),
    }
}

/// The items of a list, or a single value as a list of one.
fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter()
}

fn union(types: impl Iterator<Item = String>) -> String {
    types.collect::<Vec<_>>().join(" | ")
}
