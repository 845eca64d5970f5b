//! A run as sets of cases: which passed, which have each clue, and which show each symptom.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use fixedbitset::FixedBitSet;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use webmcp_conform_core::{Capability, CaseResult, Check, Status, compare};

use crate::clue::{Area, Assertion, Clue};
use crate::failure::{Detail, Failure};
use crate::{basics, code, inputs};

/// A longer value is particular to its case.
const MAX_SHARED_VALUE_BYTES: usize = 24;
/// A clue that more of the cases have tells none apart.
const MAX_SHARE_OF_CASES: f64 = 0.75;
/// A reason that fewer cases share most likely repeats their input.
const MIN_CASES_OF_A_REASON: usize = 3;

/// Cases, clues and symptoms are numbered by their places here.
pub(crate) struct Evidence<'r> {
    pub cases: Vec<&'r CaseResult>,
    pub passed: FixedBitSet,
    pub clues: Vec<ClueCases>,
    pub symptoms: Vec<SymptomCases>,
    /// For each case, what more is known of its symptom.
    pub details: Vec<Option<Detail>>,
}

/// A clue that some failing case has, with all the cases that have it.
pub(crate) struct ClueCases {
    pub clue: Clue,
    pub cases: FixedBitSet,
    /// How many of them pass.
    pub passing: usize,
    /// How many bits of surprise it is that a case has the clue.
    pub rarity: f64,
}

/// One way to fail, with the cases that fail so and those that could have.
pub(crate) struct SymptomCases {
    pub failure: Failure,
    /// Each failing case counts for one symptom: the commonest of those that it shows.
    pub shown_by: FixedBitSet,
    /// The passing cases that assert all that those do.
    pub spared: FixedBitSet,
}

pub(crate) fn is_failure(case: &CaseResult) -> bool {
    case.status.is_failure() && case.level.is_scored()
}

impl<'r> Evidence<'r> {
    pub fn gather(results: &'r [CaseResult]) -> Self {
        // A case that holds without WebMCP passes whatever is broken, so it clears nothing.
        let is_witness = |case: &CaseResult| {
            case.status == Status::Pass
                && case.scenario.as_ref().is_none_or(|scenario| scenario.needs.contains(&Capability::Tools))
        };
        let mut cases: Vec<_> = results.iter().filter(|case| is_witness(case) || is_failure(case)).collect();
        // Shards that were merged must give the causes of one whole run.
        cases.sort_by_key(|case| &case.id);
        let mut passed = FixedBitSet::with_capacity(cases.len());
        passed.extend((0..cases.len()).filter(|&index| cases[index].status == Status::Pass));
        let mut clues = gather_clues(&cases, &passed);

        let (mut shown, mut details) = (BTreeMap::new(), vec![None; cases.len()]);
        for (index, (failure, detail)) in commonest_failures(&cases, &passed) {
            shown.entry(failure).or_insert_with(|| FixedBitSet::with_capacity(cases.len())).insert(index);
            details[index] = detail;
        }
        forget_rare_reasons(&mut details);
        let with_spared = |(failure, shown_by): (Failure, FixedBitSet)| {
            let mut spared = passed.clone();
            let asserted = clues.iter().filter(|known| known.clue.is_assertion());
            asserted
                .filter(|known| shown_by.is_subset(&known.cases))
                .for_each(|known| spared &= &known.cases);
            SymptomCases { failure, shown_by, spared }
        };
        let symptoms = shown.into_iter().map(with_spared).collect();
        clues.retain(|known| known.rarity > -MAX_SHARE_OF_CASES.log2());
        Self { cases, passed, clues, symptoms, details }
    }
}

fn forget_rare_reasons(details: &mut [Option<Detail>]) {
    let mut counts = BTreeMap::<_, usize>::new();
    for detail in details.iter().flatten().filter(|detail| matches!(detail, Detail::Reason(_))) {
        *counts.entry(detail.clone()).or_default() += 1;
    }
    for detail in details {
        detail.take_if(|own| counts.get(own).is_some_and(|count| *count < MIN_CASES_OF_A_REASON));
    }
}

fn gather_clues(cases: &[&CaseResult], passed: &FixedBitSet) -> Vec<ClueCases> {
    let mut all = IndexMap::<_, _, FxBuildHasher>::default();
    // The failing cases come first, so that a clue which only passing ones have takes no memory.
    for index in passed.zeroes().chain(passed.ones()) {
        for clue in clues_of(cases[index]) {
            if !passed.contains(index) || all.contains_key(&clue) {
                all.entry(clue).or_insert_with(|| FixedBitSet::with_capacity(cases.len())).insert(index);
            }
        }
    }
    all.extend(code::clues(cases, passed));
    let counted = |(clue, having): (Clue, FixedBitSet)| ClueCases {
        clue,
        passing: having.intersection_count(passed),
        rarity: (cases.len() as f64 / having.count_ones(..) as f64).log2(),
        cases: having,
    };
    all.into_iter().map(counted).collect()
}

fn clues_of(case: &CaseResult) -> impl Iterator<Item = Clue> {
    let filed_under = [Clue::Rule(case.rule.clone()), Clue::Topic(case.topic.clone())];
    let asserted = case.checks.iter().flat_map(assertions).map(Clue::Asserts);
    case.scenario.iter().flat_map(inputs::clues).chain(filed_under).chain(asserted)
}

fn assertions(check: &Check) -> Vec<Assertion> {
    let mut found = Vec::new();
    for (subject, value) in compare::subjects(&check.path, check.expected.as_ref()) {
        let word = value.and_then(|value| value.as_str()).filter(|word| word.len() <= MAX_SHARED_VALUE_BYTES);
        found.extend(word.map(|word| Assertion::Is(subject.clone(), word.into())));
        found.extend([Assertion::In(Area::of(&subject)), Assertion::About(subject)]);
    }
    found
}

/// For each failing case, the one of its failures that most other cases share.
fn commonest_failures(
    cases: &[&CaseResult],
    passed: &FixedBitSet,
) -> Vec<(usize, (Failure, Option<Detail>))> {
    let failures: Vec<_> = passed.zeroes().map(|index| (index, basics::failures_of(cases[index]))).collect();
    let mut counts = BTreeMap::<_, usize>::new();
    for failure in failures.iter().flat_map(|(_, all)| BTreeSet::from_iter(all.iter().map(|one| &one.0))) {
        *counts.entry(failure).or_default() += 1;
    }
    let commonest = |all: &[(Failure, _)]| all.iter().min_by_key(|one| Reverse(counts[&one.0])).cloned();
    failures.iter().filter_map(|(index, all)| Some((*index, commonest(all)?))).collect()
}
