//! Groups a run's failures by their root cause, from the results alone.
//!
//! A defect has a trigger, such as a `<textarea>` that is filled, and shows as a few symptoms. So a
//! group of failures is one cause if its cases share something that the passing cases lack. Of the
//! ways to group them, the one with the shortest such explanation is chosen.

mod basics;
mod clue;
mod code;
mod evidence;
mod explanation;
mod failure;
mod grounds;
mod grouping;
mod inputs;
mod title;

use std::cmp::Reverse;

use webmcp_conform_core::{CaseResult, Cause};

use crate::evidence::Evidence;
use crate::explanation::Group;
use crate::failure::Failure;

/// The causes of the scored failures, the largest first. Each such failure is in exactly one.
pub fn find(results: &[CaseResult]) -> Vec<Cause> {
    if !results.iter().any(evidence::is_failure) {
        return Vec::new();
    }
    let evidence = Evidence::gather(results);
    let mut groups = grouping::groups(&evidence);
    groups.sort_by_key(|group| (Reverse(group.size), group.cases.minimum()));
    title::make_distinct(groups.iter().map(|group| describe(&evidence, group)).collect())
}

fn describe(evidence: &Evidence<'_>, group: &Group) -> Cause {
    let shown = group.symptoms.iter().map(|symptom| &evidence.symptoms[*symptom]);
    let usual = shown.min_by_key(|symptom| Reverse(symptom.shown_by.intersection_count(&group.cases)));
    let usual = usual.expect("a failure has a symptom");
    let mut members: Vec<_> = group.cases.ones().collect();
    // The first case stands for the whole cause, so it must show what the title says.
    members.sort_by_cached_key(|&member| {
        let case = evidence.cases[member];
        let is_asserted = Failure::asserted_in(case).iter().any(|(own, _)| *own == usual.failure);
        (!usual.shown_by.contains(member), !is_asserted, size(case))
    });
    let cases: Vec<_> = members.into_iter().map(|member| evidence.cases[member]).collect();
    let trigger = group.trigger.iter().map(|clue| &evidence.clues[*clue]);
    Cause {
        title: title::of(&usual.failure, trigger, &cases),
        cases: cases.iter().map(|case| case.id.clone()).collect(),
    }
}

/// How much there is to read in a case.
fn size(case: &CaseResult) -> usize {
    serde_json::to_vec(&(&case.scenario, &case.checks)).expect("results are plain data").len()
}
