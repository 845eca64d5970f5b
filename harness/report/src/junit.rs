//! JUnit XML: a test suite for each run, red only where a CI job should be.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use webmcp_conform_core::{CaseResult, Status, diff};

use crate::escape::visible;
use crate::score::Tier;
use crate::{Flag, Run};

pub fn render(runs: &[Run]) -> Result<String> {
    let mut report = Report::new("webmcp-conform");
    report.add_test_suites(runs.iter().map(suite));
    // Jenkins' schema allows this count on each suite, but not on the root, which comes first.
    Ok(report.to_string()?.replacen(&format!(" skipped=\"{}\"", report.skipped), "", 1))
}

fn suite(run: &Run) -> TestSuite {
    let caveat = run.caveat().map(|caveat| format!(" ({caveat})")).unwrap_or_default();
    let mut suite = TestSuite::new(visible(&format!("{}{caveat}", run.info())));
    suite.add_properties(run.revision().map(|revision| ("suite-revision".into(), visible(revision))));
    suite.add_test_cases(run.flags.iter().map(|flag| flag_case(run, flag)));
    suite.add_test_cases(run.results.cases.iter().map(|case| test_case(run, case)));
    suite
}

/// Few viewers show properties, so a flag is a test. It is an error if results were lost.
fn flag_case(run: &Run, flag: &Flag) -> TestCase {
    let mut status = match flag {
        Flag::Interrupted | Flag::MissingShards { .. } => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::skipped(),
    };
    status.set_message(flag.to_string());
    let mut test = TestCase::new(format!("not a full score: {}", flag.label()), status);
    test.set_classname(&run.slug);
    test
}

fn test_case(run: &Run, case: &CaseResult) -> TestCase {
    let tier = Tier::of(case);
    let message = case.message.clone().unwrap_or_else(|| case.status.to_string());
    let (mut status, message) = match (case.status, &case.known) {
        (Status::Pass, _) => (TestCaseStatus::success(), message),
        (Status::Skip, _) => (TestCaseStatus::skipped(), message),
        _ if !tier.is_scored() => (TestCaseStatus::skipped(), format!("{tier}, not scored: {message}")),
        (_, Some(reason)) => (TestCaseStatus::skipped(), format!("known {}: {reason}", case.status)),
        (Status::Fail, None) => (TestCaseStatus::non_success(NonSuccessKind::Failure), message),
        (_, None) => (TestCaseStatus::non_success(NonSuccessKind::Error), message),
    };
    status.set_message(visible(&message));
    if case.status.is_failure() {
        let failed = case.checks.iter().filter(|check| !check.passes());
        let diffs: String = failed.map(|check| format!("{}\n{}", check.path, diff::unified(check))).collect();
        let command = run.results.rerun_command(&case.id);
        status.set_type(case.status.to_string()).set_description(visible(&format!("{diffs}{command}")));
    }
    let mut test = TestCase::new(visible(&case.id), status);
    test.set_classname(format!("{}.{tier}", run.slug));
    test
}
