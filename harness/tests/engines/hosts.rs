//! What must hold wherever a polyfill runs.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Instant;

use serde_json::{Value, json};
use webmcp_conform::browser::{Api, Engine, Polyfill};
use webmcp_conform::testing::Trial;
use webmcp_conform::{Implementation, RunError, Scenario, Suite};

use crate::common::{self, PATIENCE, Scratch};
use crate::{needing, start, trial};

const MONTH: &str = "<form toolname=t tooldescription=d><input type=month name=q></form>";

pub fn trials() -> Vec<Trial> {
    let jsdom = || common::node_module("jsdom").and(common::polyfill_file());
    let mut trials = vec![
        trial(
            Engine::Chromium,
            "has_one_gap_whatever_a_polyfill_breaks",
            has_one_gap_whatever_a_polyfill_breaks,
        ),
        trial(Engine::Firefox, "skips_only_what_a_gap_affects", skips_only_what_a_gap_affects),
        needing("jsdom::passes_smoke", jsdom(), jsdom_passes_smoke),
        needing("jsdom::has_no_network", jsdom(), jsdom_has_no_network),
        needing("jsdom::a_bad_set_up_names_its_cause", jsdom(), a_bad_set_up_of_jsdom_names_its_cause),
    ];
    for engine in [Engine::Firefox, Engine::WebKit] {
        trials.push(trial(engine, "the_polyfill_runs_in_every_frame", the_polyfill_runs_in_every_frame));
    }
    trials
}

/// The least polyfill, after some code of the test's own.
fn polyfill_after(code: &str) -> String {
    let shape = json!({ "owner": "document", "eventsOn": "modelContext" });
    format!("{code};\n{}\ninstall({shape});", include_str!("polyfill.js"))
}

fn api_after(code: &str) -> Api {
    Api::Polyfill(Polyfill::new("least", "1", polyfill_after(code)))
}

/// The cases were confirmed in Chromium, which departs from HTML in one place. Any other check that
/// fails there is itself wrong.
fn has_one_gap_whatever_a_polyfill_breaks(engine: Engine) {
    let browser =
        start(engine, api_after("delete HTMLInputElement.prototype.labels; delete window.navigation"));
    let cases = Suite::embedded().unwrap().cases;
    let refusals = cases.iter().filter_map(|case| browser.admit(&case.scenario).err());
    let reasons: BTreeSet<_> = refusals.map(|refusal| refusal.to_string()).collect();
    assert_eq!(reasons, ["the host submits controls that are inside a datalist".into()].into());
}

fn skips_only_what_a_gap_affects(engine: Engine) {
    let browser = start(engine, api_after(""));
    let reason = RunError::Unsupported("the host has no month inputs".into());
    assert_eq!(browser.admit(&Scenario::page(MONTH)), Err(reason));
    assert_eq!(browser.admit(&Scenario::page(MONTH.replace("type=month", "type=date title=month"))), Ok(()));
}

fn the_polyfill_runs_in_every_frame(engine: Engine) {
    let form = |name| format!("<!doctype html><form toolname={name} tooldescription=d></form>");
    let source = "document.body.append(document.createElement('iframe'));
        frames[2].document.body.innerHTML = '<form toolname=blank tooldescription=d></form>';
        for (const frame of Array.from(frames)) log([...await api.names(frame), frame.document.scripts.length]);
        log(frames[0].document.compatMode)";
    let scenario = json!({
        "html": format!("<iframe src=/child></iframe><iframe srcdoc='{}'></iframe>", form("inline")),
        "pages": { "/child": { "html": form("served") } },
        "steps": [{ "do": "script", "source": source }],
        "needs": ["tools", "steps", "script", "frames"],
    });
    let observation = start(engine, api_after(""))
        .run(&serde_json::from_value(scenario).unwrap(), Instant::now() + PATIENCE);
    let log: Value = observation.unwrap().trace.iter().map(|entry| json!(entry)["value"].take()).collect();
    assert_eq!(log, json!([["served", 0], ["inline", 0], ["blank", 0], "CSS1Compat"]));
}

fn jsdom_passes_smoke(polyfill: PathBuf) {
    let arguments = ["smoke", "--timeout", "90", "--impl", "jsdom", "--polyfill", polyfill.to_str().unwrap()];
    let ended = Scratch::new().command(&arguments);
    assert_eq!(ended.code, Some(0), "{ended:?}");
    assert!(
        ended.stdout.contains("5.1.0 in jsdom 26.") && ended.stdout.contains("ok    a call fills the form"),
        "{ended:?}"
    );
}

/// Lists a page's tools with a polyfill that is outside any project, from the folder of this one.
fn tools_in_jsdom(source: &str) -> common::Ended {
    let scratch = Scratch::new().with("mine.js", source).with("page.html", MONTH);
    let [polyfill, page] = ["mine.js", "page.html"].map(|name| scratch.path(name).display().to_string());
    let arguments = ["tools", &page, "--timeout", "90", "--impl", "jsdom", "--polyfill", &polyfill];
    common::run_in(&common::repository("."), &arguments)
}

fn jsdom_has_no_network(_: PathBuf) {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let ended = tools_in_jsdom(&polyfill_after(&format!(
        "new WebSocket('ws://{0}/');
        for (const isAsync of [true, false]) try {{
            const request = new XMLHttpRequest();
            request.open('GET', 'http://{0}/', isAsync);
            request.send();
        }} catch {{}}",
        listener.local_addr().unwrap()
    )));
    assert_eq!(ended.code, Some(0), "{ended:?}");
    assert_eq!(
        listener.accept().map(drop).map_err(|error| error.kind()),
        Err(std::io::ErrorKind::WouldBlock)
    );
}

fn a_bad_set_up_of_jsdom_names_its_cause(_: PathBuf) {
    let outside = Scratch::new().with("mine.js", "");
    for (ended, cause) in [
        (tools_in_jsdom("throw new RangeError('at load')"), "RangeError: at load"),
        (tools_in_jsdom(""), "defined no modelContext"),
        (outside.run("run --impl jsdom", 2), "name a polyfill with --polyfill"),
        (outside.run("run --impl jsdom --polyfill mine.js", 2), "npm install --save-dev jsdom"),
    ] {
        assert!(ended.code == Some(2) && ended.stderr.contains(cause), "{ended:?}");
    }
}
