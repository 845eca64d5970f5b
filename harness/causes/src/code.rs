//! The clues in which parts of a polyfill each case ran, where a run has recorded that.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;
use webmcp_conform_core::CaseResult;

use crate::clue::Clue;

/// A clue for each stretch of code that a failing case ran, with all the cases that ran it. Stretches
/// that always run together count once.
pub(crate) fn clues(cases: &[&CaseResult], passed: &FixedBitSet) -> Vec<(Clue, FixedBitSet)> {
    let ranges = cases.iter().flat_map(|case| &case.executed).map(|executed| &executed.range);
    let starts = Vec::from_iter(BTreeSet::from_iter(ranges.flat_map(|range| [range.start, range.end])));
    let place = |offset| starts.partition_point(|start| *start < offset);
    let mut ran_in = vec![FixedBitSet::with_capacity(cases.len()); starts.len()];
    for (index, case) in cases.iter().enumerate() {
        for executed in &case.executed {
            let stretches = &mut ran_in[place(executed.range.start)..place(executed.range.end)];
            stretches.iter_mut().for_each(|cases| cases.insert(index));
        }
    }
    let mut seen = FxHashSet::default();
    let all = starts.iter().copied().map(Clue::Runs).zip(ran_in);
    all.filter(|(_, cases)| !cases.is_subset(passed) && seen.insert(cases.clone())).collect()
}
