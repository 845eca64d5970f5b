//! Questions that only a JSON Schema validator can answer.

use serde_json::Value;

/// Why a schema is not valid JSON Schema 2020-12, as a pointer into it and a message.
pub fn invalidity(schema: &Value) -> Option<(String, String)> {
    let error = jsonschema::draft202012::meta::validate(schema).err()?;
    Some((error.instance_path().to_string(), error.to_string()))
}

/// The meta-schema that [`invalidity`] applies, then those that it refers to.
pub fn meta_schemas() -> [&'static Value; 8] {
    use referencing::meta::*;
    [
        &DRAFT202012,
        &DRAFT202012_CORE,
        &DRAFT202012_APPLICATOR,
        &DRAFT202012_UNEVALUATED,
        &DRAFT202012_VALIDATION,
        &DRAFT202012_META_DATA,
        &DRAFT202012_FORMAT_ANNOTATION,
        &DRAFT202012_CONTENT,
    ]
}

/// A compiled schema. `format` is an annotation, as JSON Schema has it by default.
pub struct Validator(jsonschema::Validator);

impl Validator {
    /// Compiles a schema, or says why it cannot be.
    pub fn new(schema: &Value) -> Result<Self, String> {
        jsonschema::draft202012::new(schema).map(Self).map_err(|error| error.to_string())
    }

    /// Whether the schema allows the instance.
    pub fn accepts(&self, instance: &Value) -> bool {
        self.0.is_valid(instance)
    }

    /// The first keyword that does not allow the instance, or `None` if it is allowed.
    pub fn refusing_keyword(&self, instance: &Value) -> Option<String> {
        let error = self.0.validate(instance).err()?;
        Some(crate::compare::last_segment(&error.schema_path().to_string()).into())
    }

    /// Pointers to the parts of an instance that the schema does not allow.
    pub(crate) fn refused_places(&self, instance: &Value) -> Vec<String> {
        self.0.iter_errors(instance).map(|error| error.instance_path().to_string()).collect()
    }
}
