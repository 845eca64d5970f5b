//! What changed between two runs. It never calls a run clean on cases that it could not see.

mod render;

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, ensure};
use webmcp_conform_core::{CaseResult, Status};

use crate::score::Tier;
use crate::{Flag, Run};

/// The differences between an old run and a new one.
pub struct Comparison<'a> {
    old: &'a Run,
    new: &'a Run,
    changes: BTreeMap<Kind, Vec<Change<'a>>>,
    unchanged: usize,
}

/// What a comparison comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    /// No case has regressed.
    Clean,
    /// Some case has.
    Regressed,
    /// No regression is seen, but one could hide among the cases that a run lacks.
    Inconclusive,
}

/// In the order of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Regression,
    /// It would be a regression, or not, depending on a result that a run lacks.
    Unchecked,
    Fix,
    New,
    Removed,
    /// From one way of not passing to another, or any change in a case that is not scored.
    Other,
}

struct Change<'a> {
    /// The new result, if there is one.
    case: &'a CaseResult,
    before: Option<Status>,
    after: Option<Status>,
}

impl<'a> Comparison<'a> {
    /// Compares two runs.
    pub fn new(old: &'a Run, new: &'a Run) -> Result<Self> {
        let mut comparison = Self { old, new, changes: BTreeMap::new(), unchanged: 0 };
        let mut left: HashMap<_, _> = old.results.cases.iter().map(|case| (&case.id, case.status)).collect();
        for case in &new.results.cases {
            comparison.add(Change { case, before: left.remove(&case.id), after: Some(case.status) });
        }
        ensure!(left.len() < old.results.cases.len(), "the two runs have no case in common");
        for case in old.results.cases.iter().filter(|case| left.contains_key(&case.id)) {
            comparison.add(Change { case, before: Some(case.status), after: None });
        }
        Ok(comparison)
    }

    /// What the comparison comes to.
    pub fn conclusion(&self) -> Conclusion {
        let is_complete = self.old.results.complete && self.new.results.complete;
        if self.changes.contains_key(&Kind::Regression) {
            Conclusion::Regressed
        } else if self.changes.contains_key(&Kind::Unchecked) || !is_complete {
            Conclusion::Inconclusive
        } else {
            Conclusion::Clean
        }
    }

    fn add(&mut self, change: Change<'a>) {
        if change.before == change.after {
            self.unchanged += 1;
        } else {
            self.changes.entry(self.classify(&change)).or_default().push(change);
        }
    }

    fn classify(&self, change: &Change<'_>) -> Kind {
        use Status::Pass;
        let is_scored = Tier::of(change.case).is_scored();
        let has_gaps = |run: &Run| run.flags.iter().any(Flag::is_gap);
        match (change.before, change.after) {
            (None, Some(after)) if has_gaps(self.old) && is_scored && after != Pass => Kind::Unchecked,
            (None, _) => Kind::New,
            (Some(Pass), None) if has_gaps(self.new) && is_scored => Kind::Unchecked,
            (_, None) if has_gaps(self.new) => Kind::Other,
            // Only a new revision of the suite accounts for a pass that is gone.
            (Some(Pass), None) if is_scored && self.revisions().is_none() => Kind::Regression,
            (_, None) => Kind::Removed,
            // A skip stays in the denominator, so it costs as much as a failure.
            (Some(Pass), _) if is_scored => Kind::Regression,
            (_, Some(Pass)) if is_scored => Kind::Fix,
            _ => Kind::Other,
        }
    }

    /// The old and new revisions of the suite, if they are known to differ.
    fn revisions(&self) -> Option<(&str, &str)> {
        self.old.revision().zip(self.new.revision()).filter(|(old, new)| old != new)
    }
}
