//! What must hold in every family of browsers.

#[cfg(unix)]
mod bundling;
#[path = "../common/mod.rs"]
mod common;
mod confinement;
mod debugging;
mod hosts;
#[cfg(unix)]
mod installed;
mod modules;
mod reuse;
mod running;
mod shapes;
#[cfg(unix)]
mod webdriver;

use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use webmcp_conform::browser::{Api, Browser, Chromium, Engine, Launch, Server, Session};
use webmcp_conform::testing::{self, Trial, requiring};
use webmcp_conform::{Implementation, Reference, RunError, Scenario};

use self::common::PATIENCE;

fn main() -> ExitCode {
    let mut trials = vec![
        trial(Engine::Chromium, "answers_on_a_websocket", |_| chromium_answers_on_a_websocket()),
        trial(
            Engine::Chromium,
            "leftovers_end_with_their_scenario",
            reuse::leftovers_end_with_their_scenario,
        ),
        trial(
            Engine::Chromium,
            "a_hidden_tab_comes_back_for_input",
            reuse::a_hidden_tab_comes_back_for_input,
        ),
        trial(
            Engine::Chromium,
            "screening_keeps_the_focus_and_outlives_a_crash",
            reuse::screening_keeps_the_focus_and_outlives_a_crash,
        ),
        trial(Engine::Chromium, "its_agent_may_miss_a_tool", its_agent_may_miss_a_tool),
        trial(Engine::Firefox, "is_known_by_its_program", is_known_by_its_program),
        requiring("the_driver_plays_steps_in_jsdom", common::node_module("jsdom"), |_| {
            modules::the_driver_plays_steps_in_jsdom();
            Ok(())
        }),
    ];
    trials.extend(hosts::trials());
    #[cfg(unix)]
    trials.extend([bundling::trials(), installed::trials(), webdriver::trials()].into_iter().flatten());
    for engine in [Engine::Chromium, Engine::Firefox, Engine::WebKit] {
        trials.extend([
            trial(engine, "passes_smoke", passes_smoke),
            trial(engine, "a_hang_costs_one_scenario", a_hang_costs_one_scenario),
            trial(
                engine,
                "a_polyfill_starts_clean_in_a_used_frame",
                reuse::a_polyfill_starts_clean_in_a_used_frame,
            ),
            trial(
                engine,
                "a_polyfill_that_cannot_keep_running_starts_for_each_page",
                reuse::a_polyfill_that_cannot_keep_running_starts_for_each_page,
            ),
            trial(engine, "pages_reach_no_other_port", confinement::pages_reach_no_other_port),
        ]);
        // It finds processes in /proc.
        if cfg!(target_os = "linux") {
            let test = confinement::nothing_outlives_a_killed_harness;
            trials.push(trial(engine, "nothing_outlives_a_killed_harness", test));
        }
        // The shapes are the driver's work, and the other browsers are slow to start, so they get only two.
        let count = if engine == Engine::Chromium { usize::MAX } else { 2 };
        trials.extend(shapes::all().into_iter().take(count).map(|(name, shape)| {
            trial(engine, &format!("polyfill::{name}"), move |engine| shapes::lists_and_calls(engine, &shape))
        }));
    }
    trials.extend(debugging::trials());
    trials.extend(running::trials());
    testing::run(trials)
}

/// A test that needs this browser, and fails by panicking.
fn trial(engine: Engine, name: &str, test: impl FnOnce(Engine) + Send + 'static) -> Trial {
    needing(&format!("{}::{name}", engine.name()), engine.locate(None), move |_| test(engine))
}

/// A test that needs something which a machine may lack, and fails by panicking.
fn needing<T: Send + 'static>(
    name: &str,
    found: anyhow::Result<T>,
    test: impl FnOnce(T) + Send + 'static,
) -> Trial {
    requiring(name, found, |found| {
        test(found);
        Ok(())
    })
}

fn start(engine: Engine, api: Api) -> Browser {
    common::start(engine, api).unwrap()
}

/// What a script logs in an empty page.
fn logged(browser: &mut Browser, source: &str, allowed: Duration) -> Result<Vec<Value>, RunError> {
    let scenario =
        json!({ "html": "", "steps": [{ "do": "script", "source": source }], "needs": ["steps", "script"] });
    let observation = browser.run(&serde_json::from_value(scenario).unwrap(), Instant::now() + allowed)?;
    Ok(observation.trace.iter().map(|entry| serde_json::json!(entry)["value"].take()).collect())
}

fn passes_smoke(engine: Engine) {
    let ended = common::run_in(Path::new("."), &["smoke", "--timeout", "90", "--impl", engine.name()]);
    assert_eq!(ended.code, Some(0), "{ended:?}");
    assert!(ended.stdout.starts_with(&format!("ok    {} ", engine.name())), "{ended:?}");
    assert!(ended.stdout.contains("ok    typing and clicking reach the page"), "{ended:?}");
}

fn is_known_by_its_program(engine: Engine) {
    let program = engine.locate(None).unwrap();
    let ended =
        common::run_in(Path::new("."), &["smoke", "--timeout", "90", "--browser", program.to_str().unwrap()]);
    assert!(ended.stdout.starts_with("ok    firefox "), "{ended:?}");
}

fn a_hang_costs_one_scenario(engine: Engine) {
    let mut browser = start(engine, Api::Native);
    assert_eq!(logged(&mut browser, "for (;;);", Duration::from_secs(1)), Err(RunError::Timeout));
    assert_eq!(logged(&mut browser, "log(confirm('A dialog is no hang'))", PATIENCE), Ok(vec![json!(true)]));
}

/// That is the page's answer, as it is in the model, and no error of the harness.
fn its_agent_may_miss_a_tool(engine: Engine) {
    let scenario = json!({ "html": "", "steps": [{ "do": "agent-call", "tool": "t", "args": "{}" }], "watch": ["result"] });
    let scenario: Scenario = serde_json::from_value(scenario).unwrap();
    let seen = start(engine, Api::Native).run(&scenario, Instant::now() + PATIENCE).unwrap();
    assert_eq!(json!(seen.trace)[0]["outcome"], "unknown-tool");
    assert_eq!(Reference::observe(&scenario), Ok(seen));
}

/// The way that systems without Unix pipes take.
fn chromium_answers_on_a_websocket() {
    let (server, program) = (Server::start().unwrap(), common::chromium().unwrap());
    let launch = Launch::new(&program, server.port());
    let mut browser = Chromium::launch_with_websocket(&launch).unwrap();
    let deadline = Instant::now() + PATIENCE;
    browser.open_tab("window.first = 'preload'", deadline).unwrap();
    browser.navigate(&server.serve(&Scenario::page("<title>page</title>")), deadline).unwrap();
    assert_eq!(browser.evaluate("`${first}, ${document.title}`", deadline).unwrap(), "preload, page");
    // More than a WebSocket frame may usually hold.
    assert_eq!(browser.evaluate("'x'.repeat(17 << 20)", deadline).unwrap().len(), 17 << 20);
}
