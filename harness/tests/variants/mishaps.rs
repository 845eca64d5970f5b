//! What goes wrong once in a browser, through no fault of the implementation, fails no case.

use std::time::Instant;

use webmcp_conform::browser::{Api, Browser, Engine};
use webmcp_conform::runner::{Options, run_cases};
use webmcp_conform::testing::Trial;
use webmcp_conform::{Implementation, Info, Notes, Observation, RunError, Scenario, Status, Suite};

use crate::{common, wrapper};

const CASES: &str = r#"
format = 1
[[rule]]
id = "answers"
level = "interop"
text = "A call is answered."
sources = ["A test"]

[[case]]
id = "lost-file"
rule = "answers"
title = "a script makes the form"
needs = ["script"]
html = "<body><script src=/app.js></script>"
pages."/app.js".html = "document.write('<form toolname=t tooldescription=d></form>')"
expect."/names" = '["t"]'

[[case]]
id = "lost-call"
rule = "answers"
title = "a form submits itself"
html = "<form toolname=t tooldescription=d toolautosubmit><button></button></form>"
handlers = [{ on = "submit", actions = [{ do = "prevent-default" }, { do = "respond-data" }] }]
steps = [{ do = "call", tool = "t" }]
watch = ["result.outcome"]
expect."/trace/0/outcome" = '"resolved"'
"#;

/// Chromium, which so many times gets no files and leaves its call waiting.
struct Unlucky {
    browser: Browser,
    mishaps: usize,
}

impl Unlucky {
    fn spoil(&mut self, scenario: &Scenario) -> Scenario {
        let mut scenario = scenario.clone();
        if self.mishaps > 0 && !scenario.html.contains("Sample") {
            self.mishaps -= 1;
            scenario.pages.clear();
            scenario.html = scenario.html.replace("toolautosubmit", "");
        }
        scenario
    }
}

impl Implementation for Unlucky {
    fn info(&self) -> Info {
        self.browser.info()
    }

    fn run(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError> {
        let spoilt = self.spoil(scenario);
        self.browser.run(&spoilt, deadline)
    }

    fn take_notes(&mut self) -> Vec<Notes> {
        self.browser.take_notes()
    }
}

pub fn trials() -> Vec<Trial> {
    let trial = |id: &'static str| {
        wrapper::trial(format!("mishaps::only_a_second_failure_counts::{id}"), move || {
            assert_eq!([1, 2].map(|mishaps| status(id, mishaps)), [Status::Pass, Status::Fail]);
        })
    };
    ["lost-file", "lost-call"].map(trial).into()
}

fn status(id: &str, mishaps: usize) -> Status {
    let suite = Suite::parse("mishaps.toml".as_ref(), CASES).unwrap();
    let case = suite.cases.iter().find(|case| case.id == id).unwrap();
    let start =
        || Ok(Box::new(Unlucky { browser: common::start(Engine::Chromium, Api::Native)?, mishaps }) as _);
    let mut status = None;
    let keep = |_: &Info, result: webmcp_conform::CaseResult| {
        status = Some(result.status);
        Ok(())
    };
    run_cases(&suite, &[case], &start, Options { jobs: 1, ..Options::default() }, keep).unwrap();
    status.unwrap()
}
