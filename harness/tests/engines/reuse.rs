//! A frame that is used again shows nothing of the scenario before.

use std::time::Instant;

use serde_json::json;
use webmcp_conform::browser::{Api, Browser, Engine, Polyfill};
use webmcp_conform::{Implementation, RunError, Scenario};

use crate::{PATIENCE, start};

pub fn leftovers_end_with_their_scenario(engine: Engine) {
    let scenario: Scenario = serde_json::from_value(json!({
        "html": "<form toolname=t tooldescription=d><button></button></form>",
        "steps": [{ "do": "read-tools" }, { "do": "register-tool", "name": "u" }, { "do": "call", "tool": "t" }],
        "watch": ["toolchange", "toolcancel", "result"],
        "needs": ["tools", "steps"],
    }))
    .unwrap();
    let mut browser = start(engine, Api::Native);
    let fresh = browser.run_isolated(&scenario, Instant::now() + PATIENCE);
    assert_eq!(fresh.as_ref().unwrap().tools.len(), 2);
    assert_eq!(browser.run_batch(&vec![scenario; 3], PATIENCE), vec![fresh; 3]);
}

pub fn a_hidden_tab_comes_back_for_input(engine: Engine) {
    let page = Scenario::page("<form toolname=t tooldescription=d><input name=q></form>");
    let typing = json!({
        "html": page.html,
        "steps": [{ "do": "type", "target": "@q", "text": "x" }],
        "watch": ["focus", "input"],
        "needs": ["tools", "steps", "input"],
    });
    let typing: Scenario = serde_json::from_value(typing).unwrap();
    let mut browser = start(engine, Api::Native).for_screening();
    for run in [Browser::run, Browser::run_isolated] {
        let listed = browser.run_batch(&[page.clone(), page.clone()], PATIENCE);
        assert!(listed.into_iter().all(|outcome| outcome.unwrap().tools.len() == 1));
        assert_eq!(run(&mut browser, &typing, Instant::now() + PATIENCE).unwrap().trace.len(), 2);
    }
}

pub fn screening_keeps_the_focus_and_outlives_a_crash(engine: Engine) {
    let review = |steps| {
        let html = "<form toolname=t tooldescription=d><button id=send></button></form>";
        let scenario =
            json!({ "html": html, "steps": steps, "watch": ["focus"], "needs": ["tools", "steps"] });
        serde_json::from_value::<Scenario>(scenario).unwrap()
    };
    let call = json!({ "do": "call", "tool": "t" });
    let focusing = review(json!([call, { "do": "read-focus" }]));
    let crashing = review(json!([call, call, { "do": "abort", "call": 1 }]));
    let mut browser = start(engine, Api::Native).for_screening();
    let fresh = browser.run_isolated(&focusing, Instant::now() + PATIENCE);
    assert_eq!(fresh.as_ref().unwrap().trace.len(), 2);
    for crash in [Browser::run_isolated, Browser::run] {
        assert_eq!(browser.run(&focusing, Instant::now() + PATIENCE), fresh);
        // Chromium 150 and 156 crash here.
        let outcome = crash(&mut browser, &crashing, Instant::now() + PATIENCE);
        assert!(matches!(outcome, Ok(_) | Err(RunError::Crash(_))), "{outcome:?}");
        assert_eq!(browser.run(&focusing, Instant::now() + PATIENCE), fresh);
        assert_eq!(browser.run_isolated(&focusing, Instant::now() + PATIENCE), fresh);
    }
}

/// Its one tool is named after what it can see of earlier starts, and says whether the frame is a used
/// one, except to the adapter's samples. `Math` is no interface, so its count survives.
const NOSY: &str = r#"
    const patch = "mine" in Element.prototype;
    Object.defineProperty(Element.prototype, "mine", { configurable: CAN_UNDO });
    const start = Symbol();
    window.start = start;
    const meddle = () => window.start !== start && (window.stale = true);
    new MutationObserver(meddle).observe(document, { childList: true, subtree: true });
    setInterval(meddle);
    Math.starts = (Math.starts ?? 0) + 1;
    const isUsed = () => Math.starts > 1 && !!document.querySelector("p");
    const tool = () => ({ name: patch || window.stale ? "dirty" : "clean", description: `${isUsed()}` });
    document.modelContext = { getTools: async () => [tool()] };
"#;

pub fn a_polyfill_starts_clean_in_a_used_frame(engine: Engine) {
    for can_undo in [true, false] {
        let source = NOSY.replace("CAN_UNDO", &can_undo.to_string());
        let polyfill = Polyfill::new("nosy", "1", source);
        let mut browser = start(engine, Api::Polyfill(polyfill)).for_screening();
        // In a long batch of pages it would not start again at all.
        let pair = vec![Scenario::page("<p>"); 2];
        for outcome in (0..5).flat_map(|_| browser.run_batch(&pair, PATIENCE)) {
            let tool = outcome.unwrap().tools.remove(0);
            assert_eq!(tool.name, "clean");
            // In WebKit the harness may give up the short cut, and make a new frame.
            if engine != Engine::WebKit {
                assert_eq!(tool.description, can_undo.to_string());
            }
        }
        let fresh = browser.run_isolated(&Scenario::page("<p>"), Instant::now() + PATIENCE);
        assert_eq!(fresh.unwrap().tools[0].description, "false", "it starts once in a page of its own");
    }
}

/// It looks for forms once, when the page has been parsed.
const ONE_LOOK: &str = r#"
    let tools = [];
    addEventListener("DOMContentLoaded", () => {
        tools = [...document.querySelectorAll("input")].map(({ name }) => ({ name, description: "" }));
    });
    document.modelContext = { getTools: async () => tools };
"#;

pub fn a_polyfill_that_cannot_keep_running_starts_for_each_page(engine: Engine) {
    let mut browser =
        start(engine, Api::Polyfill(Polyfill::new("once", "1", ONE_LOOK.into()))).for_screening();
    let names = ["w", "x", "y", "z"];
    let pages = names.map(|name| Scenario::page(format!("<input name={name}>")));
    let listed =
        browser.run_batch(&pages, PATIENCE).into_iter().map(|outcome| outcome.unwrap().tools.remove(0).name);
    assert_eq!(Vec::from_iter(listed), names);
}
