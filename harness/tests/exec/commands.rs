//! The commands, with an adapter as their implementation.

use std::fs;

use webmcp_conform::Results;
use webmcp_conform::testing::Trial;

use crate::common::run_in;
use crate::{adapter, conform, trial};

pub fn trials() -> Vec<Trial> {
    vec![
        trial("run_gives_the_same_results_through_the_protocol", run_gives_the_same_results),
        trial("tools_loses_only_the_page_that_crashed", tools_loses_only_the_page_that_crashed),
        trial("smoke_passes_the_served_model", smoke_passes_the_served_model),
        trial("exec_takes_no_other_implementation", exec_takes_no_other_implementation),
    ]
}

fn run_gives_the_same_results() {
    let (folder, command) = (tempfile::tempdir().unwrap(), adapter::command("model"));
    run_in(folder.path(), &["run", "--json", "direct.json"]);
    run_in(folder.path(), &["run", "--json", "served.json", "--exec", &command]);
    let [direct, served] =
        ["direct.json", "served.json"].map(|name| Results::load(&folder.path().join(name)).unwrap());
    assert_eq!(served.implementation, direct.implementation);
    assert_eq!(served.arguments, ["--exec", &command]);
    assert!(served.complete && served.cases.len() == direct.cases.len());
    for (served, direct) in served.cases.iter().zip(&direct.cases) {
        assert_eq!(served, direct);
    }
}

fn tools_loses_only_the_page_that_crashed() {
    let folder = tempfile::tempdir().unwrap();
    let pages = ["first", "exit", "last"];
    pages.iter().for_each(|page| fs::write(folder.path().join(page), page).unwrap());
    let command = adapter::command("faulty");
    let options = ["tools", "--jobs", "1", "--dump-protocol", "--exec", &command];
    let ended = run_in(folder.path(), &[&options[..], &pages].concat());
    assert_eq!(ended.code, Some(1), "{ended:?}");
    let lines: Vec<serde_json::Value> = ended.stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!([&lines[0]["tools"][0]["name"], &lines[2]["tools"][0]["name"]], ["first", "last"]);
    assert!(lines[1]["error"].as_str().unwrap().contains("out of cheese"));
    for dumped in
        [r#"] > {"type":"hello","id":1,"protocol":1}"#, r#"] < {"id":2,"tools":["#, "] ! out of cheese"]
    {
        assert!(ended.stderr.contains(dumped), "{ended:?}");
    }
}

fn smoke_passes_the_served_model() {
    let (status, output) = conform(&["smoke", "--exec", &adapter::command("model")]);
    assert_eq!(status, 0, "{output}");
    for line in ["ok    reference ", "ok    a call fills the form", "skip  a frame loads (needs frames)"] {
        assert!(output.contains(line), "{output}");
    }
}

fn exec_takes_no_other_implementation() {
    let (status, output) = conform(&["run", "--exec", "adapter", "--impl", "chromium"]);
    assert!(status == 2 && output.contains("cannot be used with"), "{output}");
}
