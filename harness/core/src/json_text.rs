//! JSON kept as text, so that key order and digits reach an implementation untouched.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A string that holds valid JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct JsonText(String);

impl JsonText {
    /// The JSON, parsed.
    pub fn value(&self) -> Value {
        serde_json::from_str(&self.0).expect("checked on construction")
    }
}

impl TryFrom<String> for JsonText {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match serde_json::from_str::<Value>(&text) {
            Ok(_) => Ok(Self(text)),
            Err(error) => Err(format!("this string must hold JSON: {error}")),
        }
    }
}

impl From<&Value> for JsonText {
    fn from(value: &Value) -> Self {
        Self(value.to_string())
    }
}

impl std::fmt::Display for JsonText {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
