//! Which kind of input comes when.

use std::collections::HashMap;

use arbitrary::Unstructured;
use webmcp_conform_core::{Scenario, Suite};

use super::{CallSequence, Dice, Forms, ScriptedSequence, noise, seeded, variation};
use crate::Input;

/// The inputs of a seed.
#[derive(Clone, Debug)]
pub struct Mix<'s> {
    seed: u64,
    sequences: Share,
    is_scripted: bool,
    variations: Share,
    /// The suite's pages, then its sequences.
    originals: [Vec<&'s Scenario>; 2],
}

/// A percentage of the items of an endless row, evenly spread.
#[derive(Clone, Copy, Debug)]
struct Share(u64);

impl Share {
    /// Whether this item is one of them, and how many of its own sort come before it.
    fn place(self, index: u64) -> (bool, u64) {
        let before = index * self.0 / 100;
        let is_one = (index + 1) * self.0 / 100 > before;
        (is_one, if is_one { before } else { index - before })
    }
}

impl<'s> Mix<'s> {
    /// Of each 100 inputs so many are call sequences, and the rest are pages.
    pub fn new(seed: u64, sequence_percent: u64) -> Self {
        let sequences = Share(sequence_percent.min(100));
        Self { seed, sequences, is_scripted: false, variations: Share(0), originals: Default::default() }
    }

    /// The sequences are [`ScriptedSequence`]s.
    pub fn scripted(self) -> Self {
        Self { is_scripted: true, ..self }
    }

    /// This share of the pages, and of the sequences, are variations on a suite's scenarios.
    pub fn varying(mut self, suite: &'s Suite, percent: u64) -> Self {
        let mut cases = Vec::from_iter(&suite.cases);
        fastrand::Rng::with_seed(self.seed).shuffle(&mut cases);
        // Every rule has its first turn before any has its second, so a short run meets them all.
        let mut turns = HashMap::new();
        cases.sort_by_cached_key(|case| *turns.entry(&case.rule).and_modify(|turn| *turn += 1).or_insert(0));
        for case in cases {
            self.originals[usize::from(!case.scenario.steps.is_empty())].push(&case.scenario);
        }
        Self { variations: Share(percent.min(100)), ..self }
    }

    pub(crate) fn is_sequence(&self, index: u64) -> bool {
        self.sequences.place(index).0
    }

    /// The input at an index. If it cannot run, a plainer kind takes its place.
    pub fn input(&self, index: u64, can_run: impl Fn(&Input) -> bool) -> Input {
        let (is_sequence, number) = self.sequences.place(index);
        let varied = || {
            let (is_varied, number) = self.variations.place(number);
            let originals = &self.originals[usize::from(is_sequence)];
            let turn = number.checked_div(originals.len() as u64).filter(|_| is_varied)?;
            let original = originals[number as usize % originals.len()];
            Some(variation::of(
                &mut Dice(&mut Unstructured::new(&noise(self.seed, index))),
                original,
                turn > 0,
            ))
        };
        let scripted =
            || (is_sequence && self.is_scripted).then(|| seeded::<ScriptedSequence>(self.seed, index).into());
        let sequence = || is_sequence.then(|| seeded::<CallSequence>(self.seed, index).into());
        let kinds: [&dyn Fn() -> Option<Input>; 3] = [&varied, &scripted, &sequence];
        let chosen = kinds.iter().find_map(|kind| kind().filter(&can_run));
        chosen.unwrap_or_else(|| seeded::<Forms>(self.seed, index).into())
    }
}
