//! Groups a run's failures by their root cause.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::CaseResult;

/// One defect, as far as the evidence shows, and the cases that it fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Cause {
    /// What goes wrong, in one line. Backticks mark code.
    pub title: String,
    /// The ids of the cases, the smallest first.
    pub cases: Vec<String>,
}

/// The causes of the scored failures, the largest first. Each such failure is in exactly one.
pub fn find(results: &[CaseResult]) -> Vec<Cause> {
    let mut groups: IndexMap<_, Vec<&CaseResult>> = IndexMap::new();
    for result in results.iter().filter(|result| result.status.is_failure() && result.level.is_scored()) {
        groups.entry((&result.rule, result.status)).or_default().push(result);
    }
    let cause = |mut group: Vec<&CaseResult>| {
        group.sort_by_key(|case| {
            case.scenario.as_ref().map(|scenario| (scenario.steps.len(), scenario.html.len()))
        });
        let title = group[0].message.clone().unwrap_or_default();
        Cause { title, cases: group.iter().map(|case| case.id.clone()).collect() }
    };
    let mut causes: Vec<_> = groups.into_values().map(cause).collect();
    causes.sort_by_key(|cause| std::cmp::Reverse(cause.cases.len()));
    causes
}
