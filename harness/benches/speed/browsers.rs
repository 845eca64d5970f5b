//! Whole runs in browsers and adapters, start-up included.

use std::process::Command;
use std::time::Instant;

use webmcp_conform::browser::{Engine, Launch, Server};
use webmcp_conform::{Results, Scenario, Suite};
use webmcp_conform_system::{files, pool};

use crate::common::{self, PATIENCE};
use crate::inputs;
use crate::measure::{self, conform, seconds, time};

/// Loads each page and asks once for its tools, in so many browsers.
pub fn navigate(scenarios: &[Scenario], browsers: usize) {
    let start = || {
        let (server, program) = (Server::start()?, common::chromium()?);
        let mut session = Engine::Chromium.launch(&Launch::new(&program, server.port()))?;
        session.open_tab("", Instant::now() + PATIENCE)?;
        Ok((session, server))
    };
    pool::map(
        scenarios,
        browsers,
        start,
        |(session, server), scenario| {
            let deadline = Instant::now() + PATIENCE;
            session.navigate(&server.serve(scenario), deadline)?;
            // Chromium often crashes if it leaves a page whose forms are still registering.
            session.evaluate("document.modelContext.getTools().then(() => '')", deadline).map(drop)
        },
        |loaded| Ok(loaded?),
    )
    .unwrap();
}

pub fn beside_navigation() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, suite) = (folder.path(), Suite::embedded().unwrap());
    measure::heading(&["Work", "Baseline", "Ours", "Ratio"]);

    let pages: Vec<_> = suite.cases.iter().map(|case| Scenario::page(&case.scenario.html)).collect();
    let fast = || conform(folder, &["run", "--impl", "chromium", "--json", "fast.json"]);
    measure::pair(
        "The suite on Chromium, beside one navigation a case",
        measure::medians(1, [&|| navigate(&pages, pool::default_jobs()), &fast]),
    );

    let times = measure::medians(5, [&|| navigate(&pages[..1], 1), &|| conform(folder, &["run"])]);
    measure::pair("The suite on the model, beside starting Chromium once", times);

    let isolated =
        seconds(|| conform(folder, &["run", "--impl", "chromium", "--isolate", "--json", "isolated.json"]));
    let [fast, slow] =
        ["fast.json", "isolated.json"].map(|file| Results::load(&folder.join(file)).unwrap().cases);
    let differing = fast.iter().zip(&slow).filter(|(a, b)| a.status != b.status).count();
    println!("\nWith `--isolate` the suite takes {}, and {differing} verdicts differ.", time(isolated));
    println!(
        "The model's run peaks at {}.",
        peak_memory().unwrap_or("an unknown size, for lack of GNU time".into())
    );
}

fn peak_memory() -> Option<String> {
    let ended = Command::new("time")
        .args(["-f", "%M"])
        .arg(common::command().get_program())
        .arg("run")
        .output()
        .ok()?;
    let kibibytes: f64 = String::from_utf8(ended.stderr).ok()?.trim().parse().ok()?;
    Some(format!("{:.0} MB", kibibytes * 1024.0 / 1e6))
}

pub fn other_implementations() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, polyfill) = (folder.path(), common::polyfill_file().unwrap());
    let adapter = common::repository("examples/minimal/adapter.mjs");
    let (polyfill, node) = (
        polyfill.to_str().unwrap(),
        webmcp_conform_system::text::command_line(["node", adapter.to_str().unwrap()]),
    );
    measure::heading(&["Work", "Time"]);
    let row =
        |name: &str, words: &[&str]| println!("| {name} | {} |", time(seconds(|| conform(folder, words))));
    row(
        "The suite on the polyfill in Chromium",
        &["run", "--polyfill", polyfill, "--json", "results/a.json"],
    );
    row(
        "The same in Firefox",
        &["run", "--polyfill", polyfill, "--impl", "firefox", "--json", "results/b.json"],
    );
    row(
        "The suite on the minimal adapter, by `--exec`",
        &["run", "--exec", &node, "--json", "results/c.json"],
    );
    row("`report` on those three", &["report", "results", "--out", "site"]);
    let page = inputs::listing(300).replacen("</form>", "<select name=empty></select></form>", 1);
    files::write_atomically(&folder.join("page.html"), &page).unwrap();
    row(
        &format!("`reduce` on a page of {} kB, in Chromium", page.len() / 1000),
        &["reduce", "page.html", "--impl", "chromium"],
    );
    row("`fuzz` on the model, 100,000 inputs", &["fuzz", "--count", "100000"]);
}
