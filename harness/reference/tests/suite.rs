//! The model against the built-in suite.

use std::time::Instant;

use webmcp_conform_core::{Expectations, Implementation, Status, Suite, runner};
use webmcp_conform_reference::Reference;

#[test]
fn the_model_passes_every_scored_case_that_it_can_run() {
    let (suite, mut skips) = (Suite::embedded().unwrap(), 0);
    let other_side = Expectations::load("../../expectations/reference.toml".as_ref()).unwrap();
    for case in &suite.cases {
        let result = runner::verdict(case, suite.rule(case), Reference.run(&case.scenario, Instant::now()));
        if Reference.info().admit(&case.scenario).is_err() {
            skips += 1;
        } else {
            let fails = !result.level.is_scored() && other_side.for_case(&case.id).is_some();
            let status = if fails { Status::Fail } else { Status::Pass };
            assert_eq!(result.status, status, "{}: {:?}", case.id, result.message);
        }
    }
    assert!(skips * 100 <= suite.cases.len() * 15, "it skips {skips} cases");
}
