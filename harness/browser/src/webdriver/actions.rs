//! A user's input as WebDriver's actions, which classic WebDriver and BiDi spell alike.

use serde_json::{Value, json};

/// WebDriver's code for the main Enter key.
const ENTER: &str = "\u{e006}";

/// The sources of a click at a point of the viewport.
pub(crate) fn click(x: f64, y: f64) -> Value {
    let actions = json!([
        { "type": "pointerMove", "x": x as i64, "y": y as i64, "duration": 0 },
        { "type": "pointerDown", "button": 0 },
        { "type": "pointerUp", "button": 0 },
    ]);
    json!([{ "type": "pointer", "id": "mouse", "actions": actions }])
}

/// The sources of a press of a character's key, or of `Enter`.
pub(crate) fn press(key: &str) -> Value {
    let key = if key == "Enter" { ENTER } else { key };
    let actions = json!([{ "type": "keyDown", "value": key }, { "type": "keyUp", "value": key }]);
    json!([{ "type": "key", "id": "keyboard", "actions": actions }])
}
