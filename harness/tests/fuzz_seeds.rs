//! The dictionary and the seeds in fuzz/ are drawn from the suite. `UPDATE_SEEDS=1` draws them again.

mod common;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::json;
use webmcp_conform::exec::protocol::RunReply;
use webmcp_conform::model::{ControlType, Document};
use webmcp_conform::{Case, Reference, Suite, runner};
use webmcp_conform_system::files;

/// Each tag, attribute and input type that the cases have, and each kind of step.
fn dictionary(suite: &Suite) -> String {
    let mut words = BTreeSet::new();
    for case in &suite.cases {
        for element in Document::parse(&case.scenario.html).unwrap().elements(true) {
            let name = element.local_name();
            words.extend([format!("<{name}>"), format!("</{name}>")]);
            words.extend(element.attributes().map(|(name, _)| format!(" {name}=")));
            let is_typed = ControlType::of(element).is_some_and(|kind| kind != ControlType::Text);
            words.extend(
                element
                    .attribute("type")
                    .filter(|_| is_typed)
                    .map(|kind| format!(" type={}", kind.to_lowercase())),
            );
        }
        words.extend(case.scenario.actions().map(|action| json!(action)["do"].as_str().unwrap().to_owned()));
    }
    let is_plain = |word: &&String| word.is_ascii() && !word.contains(['"', '\\']);
    words.iter().filter(is_plain).map(|word| format!("\"{word}\"\n")).collect()
}

/// The case as a file of each format.
fn formats(suite: &Suite, case: &Case) -> [(&'static str, String); 4] {
    let (rule, scenario) = (suite.rule(case), &case.scenario);
    let source = json!({
        "id": case.id, "rule": rule.id, "title": case.title, "html": scenario.html,
        "handlers": scenario.handlers, "steps": scenario.steps, "watch": case.watch, "expect": case.expect,
    });
    let results = json!({
        "format": 1, "implementation": { "name": "a", "version": "1" }, "complete": true,
        "cases": [runner::verdict(case, rule, Reference::observe(scenario))],
    });
    [
        ("case.toml", toml::to_string(&json!({ "rule": [rule], "case": [source] })).unwrap()),
        ("known.toml", format!("[[known]]\nreason = 'r'\ncases = ['{}']\nfindings = ['*']\n", case.id)),
        ("results.json", results.to_string()),
        ("reply.json", json!(RunReply::new(1, Reference::observe(scenario))).to_string()),
    ]
}

#[test]
fn the_seeds_and_the_dictionary_are_current() {
    let suite = Suite::embedded().unwrap();
    let mut wanted = BTreeMap::from([("webmcp.dict".to_owned(), dictionary(&suite))]);
    for case in &suite.cases {
        if case.scenario.steps.is_empty() {
            wanted.entry(format!("seeds/html/{}.html", case.topic)).or_insert(case.scenario.html.clone());
        } else if ["cancellation", "mutations", "review"].contains(&case.topic.as_str()) {
            for (suffix, text) in formats(&suite, case) {
                wanted.entry(format!("seeds/formats/{}-{suffix}", case.topic)).or_insert(text);
            }
        }
    }
    for (name, text) in wanted {
        let path = common::repository("fuzz").join(&name);
        if std::env::var_os("UPDATE_SEEDS").is_some() {
            files::write_atomically(&path, &text).unwrap();
        }
        assert_eq!(fs::read_to_string(path).unwrap(), text, "{name} is out of date");
    }
}
