//! Searches for the groups that explain a run's failures in the fewest bits.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use fixedbitset::FixedBitSet;

use crate::evidence::Evidence;
use crate::explanation::Group;

/// Pairs of starting groups are tried, so their number must not grow with the suite.
const MAX_STARTING_GROUPS: usize = 500;
/// Sharing a clue that is commoner than one case in 16 is no reason to try a join.
const NOTABLE_RARITY: f64 = 4.0;
const REFINING_ROUNDS: usize = 2;

pub(crate) fn groups(evidence: &Evidence<'_>) -> Vec<Group> {
    let starting = starting_sets(evidence).into_iter().map(|cases| Group::new(evidence, cases));
    let mut groups = join(evidence, starting.collect());
    groups.sort_by_key(|group| Reverse(group.size));
    let mut groups: Vec<_> = groups.into_iter().map(Some).collect();
    for taker in (0..REFINING_ROUNDS).flat_map(|_| 0..groups.len()).collect::<Vec<_>>() {
        for giver in (0..groups.len()).filter(|giver| *giver != taker) {
            let pair = groups[taker].as_ref().zip(groups[giver].as_ref());
            if let Some((grown, left)) = pair.and_then(|(taker, giver)| transfer(evidence, taker, giver)) {
                (groups[taker], groups[giver]) = (Some(grown), left);
            }
        }
    }
    groups.into_iter().flatten().collect()
}

/// Failures of one rule that look the same, or else all that have one symptom.
fn starting_sets(evidence: &Evidence<'_>) -> Vec<FixedBitSet> {
    let sets = |is_fine: bool| {
        let mut sets = BTreeMap::new();
        for (number, symptom) in evidence.symptoms.iter().enumerate() {
            for case in symptom.shown_by.ones() {
                let key = (number, is_fine.then_some((&evidence.details[case], &evidence.cases[case].rule)));
                sets.entry(key).or_insert_with(Vec::new).push(case);
            }
        }
        sets
    };
    let sets =
        Some(sets(true)).filter(|sets| sets.len() <= MAX_STARTING_GROUPS).unwrap_or_else(|| sets(false));
    let as_bits = |cases: Vec<usize>| {
        let mut bits = FixedBitSet::with_capacity(evidence.cases.len());
        bits.extend(cases);
        bits
    };
    sets.into_values().map(as_bits).collect()
}

/// Some failures as one group, and the best way found to split them.
struct Branch {
    whole: Group,
    parts: Vec<Group>,
}

/// Joins the two groups that gain most, again and again. A join that loses may lead to one that
/// gains, so it goes on to the end, and each branch remembers its best split.
fn join(evidence: &Evidence<'_>, groups: Vec<Group>) -> Vec<Group> {
    let (mut branches, mut joins) = (Vec::<Option<Branch>>::new(), BinaryHeap::new());
    let mut waiting: Vec<_> =
        groups.into_iter().map(|whole| Branch { parts: vec![whole.clone()], whole }).collect();
    loop {
        for new in waiting.drain(..) {
            let open =
                branches.iter().enumerate().filter_map(|(index, old)| Some((index, &old.as_ref()?.whole)));
            for (index, old) in open.filter(|(_, old)| may_be_related(evidence, old, &new.whole)) {
                let gain = old.bits + new.whole.bits - old.joined(&new.whole, evidence).bits;
                joins.push(((gain * 1000.0) as i64, Reverse([index, branches.len()])));
            }
            branches.push(Some(new));
        }
        let mut pairs = std::iter::from_fn(|| joins.pop()).map(|(_, Reverse(pair))| pair);
        let Some(pair) = pairs.find(|pair| pair.iter().all(|index| branches[*index].is_some())) else {
            return branches.into_iter().flatten().flat_map(|branch| branch.parts).collect();
        };
        let [a, b] = pair.map(|index| branches[index].take().expect("both are still open"));
        let (whole, parts) = (a.whole.joined(&b.whole, evidence), [a.parts, b.parts].concat());
        let is_one_cause = whole.bits < parts.iter().map(|part| part.bits).sum();
        waiting.push(Branch { parts: if is_one_cause { vec![whole.clone()] } else { parts }, whole });
    }
}

/// A quick test that saves most of the joins that could not gain.
fn may_be_related(evidence: &Evidence<'_>, a: &Group, b: &Group) -> bool {
    let is_notable = |clue: &usize| {
        evidence.clues[*clue].rarity > NOTABLE_RARITY || a.trigger.contains(clue) || b.trigger.contains(clue)
    };
    a.could_be_basic() && b.could_be_basic()
        || a.symptoms.iter().any(|symptom| b.symptoms.contains(symptom))
        || a.clues.iter().any(|clue| is_notable(clue) && b.has(*clue))
}

/// Both groups after one has taken the other's cases that have its trigger, if that is shorter. This
/// is how a case that fails only because a more basic one does comes to that cause.
fn transfer(evidence: &Evidence<'_>, taker: &Group, giver: &Group) -> Option<(Group, Option<Group>)> {
    let mut moved = giver.cases.clone();
    let known = |clue: &usize| &evidence.clues[*clue];
    let of_input = taker.clues.iter().map(known).filter(|known| !known.clue.is_assertion());
    let rarest = of_input.max_by(|a, b| a.rarity.total_cmp(&b.rarity)).filter(|_| taker.trigger.is_empty());
    taker.trigger.iter().map(known).chain(rarest).for_each(|known| moved &= &known.cases);
    if moved.is_clear() {
        return None;
    }
    let left =
        Some(&giver.cases ^ &moved).filter(|left| !left.is_clear()).map(|left| Group::new(evidence, left));
    let grown = Group::new(evidence, &taker.cases | &moved);
    let bits = grown.bits + left.as_ref().map_or(0.0, |left| left.bits);
    (bits < taker.bits + giver.bits).then_some((grown, left))
}
