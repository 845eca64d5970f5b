//! What a run proves about an expectations file, and no more.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use indexmap::IndexMap;

use super::{Expectations, Known};
use crate::{CaseResult, Cause, Info, Results, Status, Suite};

/// This many entries that stop applying at once are more likely another implementation than a fix.
const SUSPICIOUSLY_MANY: usize = 10;

/// What [`Expectations::update`] does to a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Change {
    /// New entries. One with the reason and status of an entry in the file joins that entry.
    pub added: Vec<Known>,
    /// The cases to take out of their entries, each with the reason that it had.
    pub removed: IndexMap<String, String>,
    /// Listed cases that did not end as listed, but stay: the run reached no verdict on them.
    pub undecided: Vec<String>,
}

impl Change {
    /// A change that only adds entries.
    pub fn adding(added: Vec<Known>) -> Self {
        Self { added, ..Self::default() }
    }

    /// Whether the file stays as it is.
    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.removed.is_empty()
    }
}

impl Expectations {
    /// The change that these results are evidence for. A run that is plainly broken is refused, and
    /// so is one that seems to be of another suite or implementation than the file.
    pub fn change_for(&self, suite: &Suite, results: &Results) -> Result<Change> {
        self.ensure_sound(results)?;
        let (mut change, mut unlisted) = (Change::default(), Vec::new());
        for result in results.cases.iter().filter(|result| self.surprise(result).is_some()) {
            match self.for_case(&result.id) {
                Some(_) if !is_verdict(result.status) => {
                    change.undecided.push(result.id.clone());
                    continue;
                }
                Some(known) => drop(change.removed.insert(result.id.clone(), known.reason.clone())),
                None => {}
            }
            unlisted.extend((result.status.is_failure() && result.level.is_scored()).then_some(result));
        }
        self.ensure_alike(results, change.removed.len(), unlisted.len())?;
        for id in self.retired_ids(suite).into_iter().chain(self.departed(suite)?) {
            change.removed.extend(self.for_case(id).map(|known| (id.to_owned(), known.reason.clone())));
        }
        change.added = draft_entries(&results.causes, &unlisted);
        Ok(change)
    }

    fn ensure_sound(&self, results: &Results) -> Result<()> {
        ensure!(results.complete, "the run did not finish");
        results.ensure_tested()?;
        let verdicts = results.cases.iter().filter(|result| is_verdict(result.status)).count();
        let is_lost = |result: &&CaseResult| {
            result.status.is_failure() && !is_verdict(result.status) && self.surprise(result).is_some()
        };
        let lost: Vec<_> = results.cases.iter().filter(is_lost).collect();
        // One case may crash an implementation, and be run alone in order to list it.
        if lost.len() > verdicts.max(1) {
            bail!(
                "the run is broken: {} of {} cases reached no verdict, such as `{}` ({}: {})",
                lost.len(),
                results.cases.len(),
                lost[0].id,
                lost[0].status,
                lost[0].message.as_deref().unwrap_or_default()
            );
        }
        Ok(())
    }

    /// A file that names no implementation can only be recognised by what it lists.
    fn ensure_alike(&self, results: &Results, contradicted: usize, unlisted: usize) -> Result<()> {
        let info = &results.implementation;
        // The model is what runs when the choice of an implementation is forgotten.
        let is_suspicious = contradicted >= SUSPICIOUSLY_MANY
            || info.name == Info::REFERENCE && contradicted > 0 && self.index.len() >= SUSPICIOUSLY_MANY;
        let ends_as_listed = |result: &&CaseResult| {
            self.for_case(&result.id).is_some_and(|known| known.status == result.status)
        };
        let confirmed = results.cases.iter().filter(ends_as_listed).count();
        ensure!(
            self.implementation.is_some() || !is_suspicious || confirmed >= contradicted + unlisted,
            "it seems to be about another implementation than {info}, on which {contradicted} of its cases end \
             otherwise; if it is not, start it with the line: implementation = {}",
            toml::Value::from(&*info.name)
        );
        Ok(())
    }

    /// The listed cases that have left the suite without being retired. An id that the suite lacks may also belong to
    /// another suite, or to another file of this one, so its absence alone is no evidence.
    fn departed(&self, suite: &Suite) -> Result<Vec<&str>> {
        let unknown = self.unknown_ids(suite).len();
        ensure!(unknown == 0 || unknown < self.index.len(), "this suite has none of the cases that it lists");
        if unknown == 0 || 2 * unknown > self.index.len() {
            return Ok(Vec::new());
        }
        let built_in = Suite::embedded()?;
        let is_built_in = built_in.cases.iter().all(|case| suite.has_case(&case.id));
        let mut departed = Vec::new();
        for known in &self.known {
            if is_built_in || known.cases.iter().any(|id| suite.has_case(id)) {
                let gone = known.cases.iter().filter(|id| !suite.has_case(id) && !built_in.has_case(id));
                departed.extend(gone.map(String::as_str));
            }
        }
        Ok(departed)
    }
}

/// Whether the case was judged. Any other end may be the machine's doing, or the set-up's.
fn is_verdict(status: Status) -> bool {
    matches!(status, Status::Pass | Status::Fail)
}

/// One entry for each cause of new failures, with its title as a draft of the reason. An entry has
/// one status, so a cause whose cases end in two ways gets two.
fn draft_entries(causes: &[Cause], failures: &[&CaseResult]) -> Vec<Known> {
    let titles: HashMap<_, _> =
        causes.iter().flat_map(|cause| cause.cases.iter().map(|id| (id, cause.title.as_str()))).collect();
    let mut entries = IndexMap::new();
    for failure in failures {
        let title = titles.get(&failure.id).copied().or(failure.message.as_deref()).unwrap_or_default();
        let draft = || Known::draft(title, failure.status);
        entries.entry((title, failure.status)).or_insert_with(draft).cases.push(failure.id.clone());
    }
    entries.sort_by_cached_key(|_, known| std::cmp::Reverse(known.cases.len()));
    entries.into_values().collect()
}
