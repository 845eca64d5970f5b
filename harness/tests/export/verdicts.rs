//! Under testharness.js, each exported case has the verdict that `run` gives it.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use webmcp_conform::{Results, Status, Suite};
use webmcp_conform_system::pool;

use crate::common;
use crate::common::Scratch;
use crate::fixtures::{AWKWARD, export};
use crate::runner::Runner;
use crate::server::Server;

/// What the proof needs besides this repository.
pub struct Tools {
    pub chromium: PathBuf,
    pub testharness: PathBuf,
}

impl Tools {
    pub fn find() -> anyhow::Result<Self> {
        let testharness = common::node_module("wpt-runner/testharness/testharness.js")?;
        Ok(Self { chromium: common::chromium()?, testharness })
    }
}

pub fn of_the_suite(tools: &Tools) {
    let verdicts = compare(tools, &Suite::embedded().unwrap(), &[]);
    let count = |status| verdicts.values().filter(|verdict| **verdict == status).count();
    let [passed, failed, crashed] = [Status::Pass, Status::Fail, Status::Crash].map(count);
    println!("{} verdicts agree: {passed} pass, {failed} fail, {crashed} crash", verdicts.len());
    assert!(passed > verdicts.len() / 2);
}

pub fn of_awkward_cases(tools: &Tools) {
    for (id, status) in compare(tools, &Suite::load(AWKWARD.as_ref()).unwrap(), &["--suite", AWKWARD]) {
        // Whether the last crashes depends on the browser's version, so only agreement is asked of it.
        match id.rsplit('-').next() {
            Some("fails") => assert_eq!(status, Status::Fail, "{id}"),
            Some("crash") => {}
            _ => assert_eq!(status, Status::Pass, "{id}"),
        }
    }
}

/// The verdict on each exported case, once both ways of running it agree.
fn compare(tools: &Tools, suite: &Suite, selection: &[&str]) -> BTreeMap<String, Status> {
    let scratch = Scratch::new();
    let browser = tools.chromium.to_str().unwrap();
    let run = scratch.command(
        &[&["run", "--browser", browser, "--timeout", "60", "--json", "results.json"], selection].concat(),
    );
    assert!(matches!(run.code, Some(0 | 1)), "{}", run.stderr);
    let results: Results = serde_json::from_str(&scratch.read("results.json")).unwrap();
    let by_run: HashMap<_, _> = results.cases.iter().map(|case| (&case.id, case.status)).collect();

    let index = export(&scratch, "wpt", selection);
    assert_eq!(index.cases.len() + index.left_out.len(), by_run.len());
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for exported in &index.cases {
        let case = suite.cases.iter().find(|case| case.id == exported.id).unwrap();
        files.entry(exported.file.as_str()).or_default().push(case);
    }

    let server = Server::start(&scratch.path("wpt"), &tools.testharness);
    let (mut verdicts, mut disagreements) = (BTreeMap::new(), Vec::new());
    pool::map(
        &Vec::from_iter(files),
        // Each failure is tried again with waits, in which its browser is idle.
        3 * pool::default_jobs(),
        || Runner::start(&tools.chromium, &server),
        |runner, (file, cases)| {
            // WPT's runner gives every test a new tab. That is slow, so only these get one here.
            let scenario = &cases[0].scenario;
            let taints = !scenario.headers.is_empty()
                || !scenario.pages.is_empty()
                || scenario.html.contains("_blank");
            if taints {
                runner.new_tab();
            }
            let outcome = runner.run(file);
            if taints || outcome.is_err() {
                runner.new_tab();
            }
            let verdict = |id: &str| match &outcome {
                Ok(tests) => {
                    let test = tests.iter().find(|test| test.name.starts_with(&format!("{id}: ")));
                    test.map_or((Status::Error, None), |test| (test.status(), test.message.clone()))
                }
                Err(error) => (Status::from(error), Some(error.to_string())),
            };
            cases.iter().map(|case| (case.id.clone(), verdict(&case.id))).collect::<Vec<_>>()
        },
        |found| {
            for (id, (status, message)) in found {
                if status != by_run[&id] {
                    disagreements
                        .push(format!("{id}: {:?} by run, {status:?} in WPT {message:?}", by_run[&id]));
                }
                verdicts.insert(id, status);
            }
            Ok(())
        },
    )
    .unwrap();
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    assert_eq!(verdicts.len(), index.cases.len());
    verdicts
}
