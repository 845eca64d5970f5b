//! Any text as each of our formats. What loads must also run, print and survive being saved.
#![no_main]

use std::path::Path;

use webmcp_conform::exec::protocol::RunReply;
use webmcp_conform::{Change, Expectations, Info, Reference, Results, Suite, failure, runner};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Served files are looked for beside it, and there is no such folder.
    let path = Path::new("no-folder/input.toml");
    let suite = Suite::parse(path, text).unwrap_or_default();
    for case in &suite.cases {
        let result = runner::verdict(case, suite.rule(case), Reference::observe(&case.scenario));
        failure::explain(&result, suite.rule(case), "");
    }
    if let Ok(known) = Expectations::parse(path, text.into()) {
        let mut change = Change::default();
        let every_other = known.entries().iter().flat_map(|entry| &entry.cases).step_by(2);
        change.removed.extend(every_other.map(|id| (id.clone(), String::new())));
        if let Ok(updated) = known.text_after(&change, &Info::default()) {
            Expectations::parse(path, updated).expect("updated expectations load");
        }
    }
    if let Ok(results) = Results::parse(text) {
        assert_eq!(Results::parse(&serde_json::to_string(&results).unwrap()).unwrap(), results);
    }
    if let Ok(Ok(observation)) = serde_json::from_str(text).map(RunReply::outcome) {
        webmcp_conform::view(&observation, &["tools.tools".parse().unwrap(), "result".parse().unwrap()]);
    }
});
