//! The manual's examples of cases and expectations work as they are written.

use std::fs;
use std::path::Path;
use std::time::Instant;

use webmcp_conform_core::{Expectations, Implementation, Status, Suite, runner};
use webmcp_conform_reference::Reference;

/// The TOML examples of a page that hold this table.
fn examples(page: &str, table: &str) -> Vec<String> {
    let text = fs::read_to_string(Path::new("../../docs").join(page)).unwrap();
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix("toml\n"));
    let found: Vec<_> = blocks.filter(|block| block.contains(table)).map(String::from).collect();
    assert!(!found.is_empty(), "{page} has no {table}");
    found
}

#[test]
fn its_cases_pass_on_the_model() {
    let rules = examples("cases.md", "[[rule]]").concat();
    for example in examples("cases.md", "[[case]]") {
        let suite = Suite::parse("cases.md".as_ref(), &(example + &rules)).unwrap();
        for case in &suite.cases {
            let result =
                runner::verdict(case, suite.rule(case), Reference.run(&case.scenario, Instant::now()));
            assert_eq!(result.status, Status::Pass, "{}: {:?}", case.id, result.message);
        }
    }
}

#[test]
fn its_expectations_name_cases_that_exist() {
    let suite = Suite::embedded().unwrap();
    for page in ["expectations.md", "fuzzing.md"] {
        for example in examples(page, "[[known]]") {
            assert_eq!(Expectations::parse(page.as_ref(), example).unwrap().unknown_ids(&suite), [""; 0]);
        }
    }
}
