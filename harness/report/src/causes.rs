//! A run's causes, joined with the results that they name.

use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::IndexMap;
use webmcp_conform_core::{CaseResult, Cause, Results};

use crate::score::Tier;

pub struct Causes<'a> {
    /// The largest first.
    pub ranked: Vec<RankedCause<'a>>,
    /// The position of each case's cause.
    positions: HashMap<&'a str, usize>,
}

pub struct RankedCause<'a> {
    /// Counts from 1.
    pub rank: usize,
    pub title: &'a str,
    /// Never empty. The first is the smallest.
    pub cases: Vec<&'a CaseResult>,
}

/// The stored causes if they hold each scored failure once, and otherwise newly found ones. Stored
/// ones are preferred, since `run` has evidence that the results do not keep.
pub fn stored_or_found(stored: Vec<Cause>, cases: &[CaseResult]) -> Vec<Cause> {
    let failed = cases.iter().filter(|case| case.status.is_failure() && Tier::of(case).is_scored());
    let mut failed: Vec<_> = failed.map(|case| &case.id).collect();
    let mut listed: Vec<_> = stored.iter().flat_map(|cause| &cause.cases).collect();
    failed.sort_unstable();
    listed.sort_unstable();
    if listed == failed { stored } else { webmcp_conform_causes::find(cases) }
}

impl<'a> Causes<'a> {
    pub fn of(results: &'a Results) -> Self {
        let scored = results.cases.iter().filter(|case| Tier::of(case).is_scored());
        let (mut ranked, mut positions) = (Vec::new(), HashMap::new());
        for (cause, cases) in results.causes_of(scored) {
            positions.extend(cases.iter().map(|case| (case.id.as_str(), ranked.len())));
            ranked.push(RankedCause { rank: ranked.len() + 1, title: &cause.title, cases });
        }
        Self { ranked, positions }
    }

    pub fn of_case(&self, id: &str) -> Option<&RankedCause<'a>> {
        self.positions.get(id).map(|&position| &self.ranked[position])
    }

    /// How many scored cases failed.
    pub fn failures(&self) -> usize {
        self.positions.len()
    }
}

impl<'a> RankedCause<'a> {
    /// How many of its cases the expectations give no reason for.
    pub fn unexplained(&self) -> usize {
        self.cases.iter().filter(|case| case.known.is_none()).count()
    }

    /// The expectations' reasons, each with its number of cases, the commonest first.
    pub fn reasons(&self) -> Vec<(&'a str, usize)> {
        let mut reasons = IndexMap::new();
        for reason in self.cases.iter().filter_map(|case| case.known.as_deref()) {
            *reasons.entry(reason).or_default() += 1;
        }
        reasons.sort_by_key(|_, &count| Reverse(count));
        reasons.into_iter().collect()
    }
}
