//! The JSON shape of each kind of entry, read from the types so that it is spelt out only there.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use serde::Deserialize;
use serde_json::Value;

use super::{EntryKind, Fact};
use crate::schema::Validator;

static SCHEMAS: LazyLock<BTreeMap<EntryKind, Value>> = LazyLock::new(|| {
    let generator = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let all = generator.into_generator().into_root_schema_for::<Fact>().to_value();
    let with_kind = |schema: &Value| {
        let kind = EntryKind::deserialize(&schema["properties"]["type"]["const"]);
        (kind.expect("each fact is named as its kind is"), schema.clone())
    };
    all["oneOf"].as_array().into_iter().flatten().map(with_kind).collect()
});

/// The fields that an entry of this kind can have, besides `type`.
pub(crate) fn fields(kind: EntryKind) -> impl Iterator<Item = &'static str> {
    let properties = SCHEMAS[&kind]["properties"].as_object().into_iter().flatten();
    properties.map(|(name, _)| name.as_str()).filter(|name| *name != "type").chain(["step"])
}

/// Why an entry could not be read, starting with the field that is at fault.
pub(super) fn explain(entry: &Value, error: &serde_json::Error) -> String {
    let Ok(kind) = EntryKind::deserialize(&entry["type"]) else {
        return format!("the `type` of a trace entry is wrong: {error}");
    };
    let validator = Validator::new(&SCHEMAS[&kind]).expect("generated schemas compile");
    let places = validator.refused_places(entry);
    let mut wrong: Vec<_> = places.iter().filter_map(|place| place.split('/').nth(1)).collect();
    if Option::<usize>::deserialize(&entry["step"]).is_err() {
        wrong.push("step");
    }
    wrong.dedup();
    match wrong[..] {
        [] => format!("a `{kind}` entry is malformed: {error}"),
        _ => format!("a `{kind}` entry has a wrong `{}`: {error}", wrong.join("` and `")),
    }
}
