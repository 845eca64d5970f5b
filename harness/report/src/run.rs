//! Joins results files, such as the shards of a CI matrix, into one run per implementation.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use jiff::Timestamp;
use webmcp_conform_core::{CaseResult, Info, Results, Selection};
use webmcp_conform_system::slug::Slugs;

use crate::placeholder::{self, Placeholder};
use crate::{Flag, Scorecard, causes};

/// Every run is a column of the matrix and a section of every case's page.
const MAX_RUNS: usize = 100;

/// All that one version of an implementation did on one revision of the suite.
#[derive(Clone, Debug)]
pub struct Run {
    /// One result per case, in the order of the suite, and a cause for every scored failure.
    pub results: Results,
    /// Empty if the run is a full score.
    pub flags: Vec<Flag>,
    /// Names the run's files. It has no version unless it must, so links outlive a release.
    pub slug: String,
    /// The shortest name that tells the run from the others.
    pub label: String,
    /// What stands in the results' arguments for the publisher's own paths and commands.
    pub(crate) placeholders: Vec<Placeholder>,
}

/// The runs in the files: full scores first, by their score level after level, then flagged runs,
/// then the reference model.
pub fn merge(files: Vec<Results>) -> Result<Vec<Run>> {
    let mut groups: BTreeMap<_, Vec<Results>> = BTreeMap::new();
    for file in files {
        let Info { name, version, host, .. } = file.implementation.clone();
        let revision = file.suite.as_ref().map(|suite| suite.revision.clone());
        groups.entry((name, version, host, revision)).or_default().push(file);
    }
    let count = groups.len();
    ensure!(count <= MAX_RUNS, "the results have {count} implementations; a report takes {MAX_RUNS}");
    let mut runs: Vec<_> = groups.into_values().map(Run::join).collect();
    flag_against_each_other(&mut runs);
    assign_names(&mut runs);
    runs.sort_by_cached_key(|run| {
        let ranked = run.flags.is_empty().then(|| Scorecard::of(&run.results).rank());
        (run.is_reference(), Reverse(ranked))
    });
    Ok(runs)
}

impl Run {
    fn join(mut files: Vec<Results>) -> Self {
        files.sort_by_key(|file| (file.selection.shard.map(|shard| shard.index), Reverse(started(file))));
        let (cases, duplicated) = distinct(interleave(&mut files));
        let suite_size = files[0].suite.as_ref().map(|suite| suite.cases);
        let complete = files.iter().all(|file| file.complete);

        let mut flags = Vec::from_iter((!complete).then_some(Flag::Interrupted));
        // Selections that add up to the whole suite leave nothing out.
        if suite_size != Some(cases.len()) {
            flags.extend(selection_flags(&files));
            flags.extend(suite_size.map(|of| Flag::Partial { cases: cases.len(), of }));
        }
        flags.extend(duplicated);

        let date = files.iter().filter_map(started).max().map(|date| date.to_string());
        let rules: IndexMap<_, _> = files
            .iter_mut()
            .flat_map(|file| file.rules.drain(..))
            .map(|rule| (rule.id.clone(), rule))
            .collect();
        let (rules, selection) = (rules.into_values().collect(), Selection::default());
        // A shard's causes rest on only a part of the evidence.
        let stored = if let [only] = &mut files[..] { std::mem::take(&mut only.causes) } else { Vec::new() };
        let causes = causes::stored_or_found(stored, &cases);
        let mut results = Results { complete, date, selection, rules, cases, causes, ..files.swap_remove(0) };
        let placeholders = placeholder::replace_in(&mut results.arguments, &results.implementation);
        Self { results, flags, slug: String::new(), label: String::new(), placeholders }
    }

    /// What was tested.
    pub fn info(&self) -> &Info {
        &self.results.implementation
    }

    /// Whether that is the reference model.
    pub fn is_reference(&self) -> bool {
        self.info().name == Info::REFERENCE
    }

    pub(crate) fn revision(&self) -> Option<&str> {
        self.results.suite.as_ref().map(|suite| suite.revision.as_str())
    }

    pub(crate) fn started(&self) -> Option<Timestamp> {
        started(&self.results)
    }

    /// The day of the run, in UTC.
    pub(crate) fn day(&self) -> Option<String> {
        self.started().map(|date| date.strftime("%Y-%m-%d").to_string())
    }

    pub(crate) fn is_on_other_revision(&self) -> bool {
        self.flags.iter().any(|flag| matches!(flag, Flag::OtherRevision { .. }))
    }

    /// The labels of the flags, or `None` for a full score.
    pub(crate) fn caveat(&self) -> Option<String> {
        (!self.flags.is_empty()).then(|| self.flags.iter().map(Flag::label).collect::<Vec<_>>().join(", "))
    }
}

fn started(results: &Results) -> Option<Timestamp> {
    results.date.as_ref()?.parse().ok()
}

/// Takes the cases out of the files, and undoes the dealing out of cases to shards.
fn interleave(files: &mut [Results]) -> Vec<CaseResult> {
    let mut cases = Vec::new();
    for file in files {
        let is_shard = file.selection.shard.is_some();
        cases.extend(file.cases.drain(..).enumerate().map(|(round, case)| (is_shard.then_some(round), case)));
    }
    cases.sort_by_cached_key(|(round, _)| *round);
    cases.into_iter().map(|(_, case)| case).collect()
}

/// The worst result of each case, so that running it again cannot raise a score.
fn distinct(cases: Vec<CaseResult>) -> (Vec<CaseResult>, Option<Flag>) {
    let badness = |case: &CaseResult| (case.status.is_failure(), case.status);
    let mut kept: IndexMap<String, CaseResult> = IndexMap::new();
    let mut conflicts: HashMap<String, bool> = HashMap::new();
    for case in cases {
        if let Some(earlier) = kept.get(&case.id) {
            *conflicts.entry(case.id.clone()).or_default() |= earlier.status != case.status;
            if badness(earlier) >= badness(&case) {
                continue;
            }
        }
        kept.insert(case.id.clone(), case);
    }
    let flag = (!conflicts.is_empty()).then(|| Flag::Duplicated {
        cases: conflicts.len(),
        conflicting: conflicts.values().filter(|&&differ| differ).count(),
    });
    (kept.into_values().collect(), flag)
}

fn selection_flags(files: &[Results]) -> Vec<Flag> {
    let filters: BTreeSet<_> = files.iter().flat_map(|file| file.selection.filters.clone()).collect();
    let mut shards: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
    for shard in files.iter().filter_map(|file| file.selection.shard) {
        shards.entry(shard.count).or_default().insert(shard.index);
    }
    let gaps = shards.into_iter().filter(|(count, present)| present.len() < *count);
    let gaps = gaps.map(|(count, present)| Flag::MissingShards { present: Vec::from_iter(present), count });
    (!filters.is_empty()).then(|| Flag::Filtered(Vec::from_iter(filters))).into_iter().chain(gaps).collect()
}

/// The report's revision is the one that most runs have, and of those the one that ran last.
fn flag_against_each_other(runs: &mut [Run]) {
    let support = |revision: &&str| {
        let runs = runs.iter().filter(|run| run.revision() == Some(revision));
        (runs.clone().count(), runs.filter_map(Run::started).max())
    };
    let revision = runs.iter().filter_map(Run::revision).max_by_key(support).map(str::to_owned);
    let ids: HashSet<_> = runs.iter().flat_map(|run| &run.results.cases).map(|case| &case.id).collect();
    let all_cases = ids.len();
    for run in runs {
        // Without a stamp, only the other runs can tell how large the suite is.
        if run.revision().is_none() && run.results.cases.len() < all_cases {
            run.flags.push(Flag::Partial { cases: run.results.cases.len(), of: all_cases });
        }
        if let Some(report) = revision.clone().filter(|report| run.revision() != Some(report)) {
            run.flags.push(Flag::OtherRevision { own: run.revision().map(Into::into), report });
        }
    }
}

fn assign_names(runs: &mut [Run]) {
    let names = |run: &Run| {
        let info = run.info();
        let browser = info.host.as_deref().and_then(|host| host.split(' ').next());
        let hosted = browser.map_or(info.name.clone(), |browser| format!("{} in {browser}", info.name));
        [info.name.clone(), hosted, info.to_string(), format!("{info} at {}", run.revision().unwrap_or("?"))]
    };
    let all: Vec<_> = runs.iter().map(names).collect();
    let mut slugs = Slugs::default();
    for (run, own) in runs.iter_mut().zip(&all) {
        let is_unique =
            |&detail: &usize| all.iter().filter(|other| other[detail] == own[detail]).count() == 1;
        let detail = (0..own.len()).find(is_unique).unwrap_or(own.len() - 1);
        run.label = own[detail].clone();
        // Always with the host, so that adding a second host moves no link.
        run.slug = slugs.unique(&own[detail.max(1)]);
    }
}
