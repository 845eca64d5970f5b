//! Polyfills of every shape that the API has had look the same to a case.

use std::time::Instant;

use serde_json::{Value, json};
use webmcp_conform::browser::{Api, Engine, Polyfill};
use webmcp_conform::{Implementation, Scenario, view};

use crate::{PATIENCE, start};

pub fn all() -> [(&'static str, Value); 4] {
    let shape = |owner, strings, events_on, testing| json!({ "owner": owner, "strings": strings, "eventsOn": events_on, "testing": testing });
    [
        ("document_objects", shape("document", false, "modelContext", false)),
        ("navigator_strings", shape("navigator", true, "window", false)),
        ("testing_strings", shape("navigator", true, "window", true)),
        ("testing_objects", shape("document", false, "modelContext", true)),
    ]
}

pub fn lists_and_calls(engine: Engine, shape: &Value) {
    let source = format!("{}\ninstall({shape});", include_str!("polyfill.js"));
    let mut browser = start(engine, Api::Polyfill(Polyfill::new("least", "1", source)));
    assert!(browser.info().to_string().starts_with(&format!("least 1 in {} ", engine.name())));
    let scenario: Scenario = serde_json::from_value(json!({
        "html": "<form toolname=t tooldescription=d><input name=q></form>",
        "steps": [{ "do": "call", "tool": "t", "args": r#"{"q":"x"}"# }, { "do": "read-values" }],
        "watch": ["toolactivated", "result"],
        "needs": ["tools", "steps"],
    }))
    .unwrap();
    let watches = ["toolactivated.on", "result"].map(|watch| watch.parse().unwrap());
    let deadline = Instant::now() + PATIENCE;
    for observation in [browser.run(&scenario, deadline), browser.run_isolated(&scenario, deadline)] {
        let seen = view(&observation.unwrap(), &watches);
        // A browser's own schema has `required` too, so this one is the polyfill's.
        assert_eq!(
            seen["tools"]["t"]["inputSchema"],
            json!({ "type": "object", "properties": { "q": { "type": "string" } } })
        );
        assert_eq!(
            seen["trace"],
            json!([
                { "type": "toolactivated", "on": shape["eventsOn"] },
                { "type": "result", "call": 1, "outcome": "resolved", "value": "done" },
                { "type": "values", "values": [["@q", "x"]] },
            ])
        );
    }
}
