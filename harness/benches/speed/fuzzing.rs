//! The fuzzer's rate, with start-up and reductions, beside one browser that navigates to each page.

use std::path::Path;

use webmcp_conform::Scenario;

use crate::browsers::navigate;
use crate::measure::{self, conform, seconds};
use crate::{common, inputs};

const SECONDS: &str = "30";

/// Inputs a second.
fn rate(folder: &Path, arguments: &[&str]) -> f64 {
    let seed = inputs::seed().to_string();
    conform(
        folder,
        &[&["fuzz", "--seed", &seed, "--time", SECONDS, "--json", "out.json"], arguments].concat(),
    );
    let summary: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.join("out.json")).unwrap()).unwrap();
    summary["documents"].as_f64().unwrap() / summary["seconds"].as_f64().unwrap()
}

pub fn beside_navigation() {
    let folder = tempfile::tempdir().unwrap();
    let text = |path: std::path::PathBuf| path.display().to_string();
    let polyfill = text(common::polyfill_file().unwrap());
    let [of_chromium, of_polyfill] = ["chromium-156", "mcp-b-5.1.0-chromium-156"]
        .map(|name| text(common::repository(&format!("expectations/{name}.toml"))));
    let (chromium, polyfill) = (["--impl", "chromium"], ["--polyfill", &polyfill]);
    let rows: [(&str, [&str; 2], &[&str]); 7] = [
        ("Chromium, pages", chromium, &["--sequences", "0"]),
        ("Chromium, call sequences", chromium, &["--sequences", "100"]),
        ("The same with its expectations", chromium, &["--sequences", "100", "--expectations", &of_chromium]),
        ("The polyfill, pages", polyfill, &["--sequences", "0"]),
        ("The polyfill, with the defaults", polyfill, &[]),
        ("The same with its expectations", polyfill, &["--expectations", &of_polyfill]),
        ("The polyfill against itself", polyfill, &["--against", polyfill[1]]),
    ];
    let pages: Vec<_> = inputs::generated(300).into_iter().map(Scenario::page).collect();
    measure::heading(&[&format!("Fuzzing for {SECONDS} s"), "Navigating", "Ours", "Ratio"]);
    for (name, implementation, options) in rows {
        let baseline = pages.len() as f64 / seconds(|| navigate(&pages, 1));
        let ours = rate(folder.path(), &[&implementation, options].concat());
        println!("| {name} | {baseline:.0}/s | {ours:.0}/s | {:.1} |", ours / baseline);
    }
}
