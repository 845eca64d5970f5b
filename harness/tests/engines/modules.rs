//! Node can import the page driver, and use it on a DOM that is not its global one.

use std::process::Command;

use serde_json::json;
use webmcp_conform::{Observation, view};

use crate::common::{Ended, repository};
use crate::shapes;

pub fn the_driver_plays_steps_in_jsdom() {
    let polyfill = format!("{}\ninstall({});", include_str!("polyfill.js"), shapes::all()[0].1);
    let scenario = json!({
        "html": "<form toolname=t tooldescription=d><input name=q><input name=setAttribute></form>",
        "handlers": [{ "on": "submit", "actions": [{ "do": "prevent-default" }] }],
        "steps": [
            { "do": "set-attribute", "target": "form", "name": "toolname", "value": "u" },
            { "do": "call", "tool": "u", "args": r#"{"q":"x","setAttribute":"y"}"# },
            { "do": "script", "source": "setTimeout(() => log(document.forms.length), 20)" },
            { "do": "request-submit", "target": "form" },
        ],
        "watch": ["submit", "result"],
        "needs": ["tools", "steps", "script"],
    });
    let mut node = Command::new("node");
    node.arg(repository("harness/tests/engines/in-jsdom.mjs")).args([polyfill, scenario.to_string()]);
    let ended = Ended::from(node.output().unwrap());
    let observation: Observation = serde_json::from_str(&ended.stdout).expect(&ended.stderr);
    let seen = view(&observation, &["submit.data", "result"].map(|watch| watch.parse().unwrap()));
    assert_eq!(seen["names"], json!(["u"]));
    assert_eq!(
        seen["trace"],
        json!([
            { "type": "result", "call": 1, "outcome": "resolved", "value": "done" },
            { "type": "log", "value": 1 },
            { "type": "submit", "target": "form", "data": [["q", "x"], ["setAttribute", "y"]] },
        ])
    );
}
