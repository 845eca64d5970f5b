//! A group of failures taken as one cause, and the number of bits that it takes to describe it so.
//!
//! The description names the symptoms and a trigger, which is a few clues that the whole group has.
//! It then picks the group out from the passing cases that have the trigger too. The prices below
//! were fitted to runs with planted bugs; docs/performance.md has the scores.

use std::collections::{BTreeMap, BTreeSet};

use fixedbitset::FixedBitSet;

use crate::clue::Clue;
use crate::evidence::{ClueCases, Evidence};

const CAUSE_BITS: f64 = 5.0;
const AREA_BITS: f64 = 0.75;
const DETAIL_BITS: f64 = 3.3;

/// A further symptom costs more than a further cause, unless a telling trigger ties it in.
const SYMPTOM_BITS: f64 = 19.0;
const LEAST_SYMPTOM_BITS: f64 = 0.3;
/// The share of that price for another symptom of the same thing.
const AKIN_SYMPTOM_SHARE: f64 = 0.4;
/// The discount for each bit of a trigger's rarity, and for a trigger that no passing case has.
const RARITY_DISCOUNT: f64 = 1.4;
const PURITY_DISCOUNT_BITS: f64 = 15.0;
/// A clue that is less rare than this gets only a part of the second discount.
const TELLING_RARITY: f64 = 2.6;

const MAX_TRIGGER_CLUES: usize = 3;
const CLUE_BITS: f64 = 4.7;
const CLUE_BITS_PER_RARITY: f64 = 0.4;
/// Where a case is filed, or what it asserts, says less about a defect than its input does.
const FILING_BITS: f64 = 2.0;
const INDIRECT_RARITY_SHARE: f64 = 1.0 / 3.0;
const CHOICE_WEIGHT: f64 = 0.63;

/// When something basic is broken, almost no case with the trigger passes, whatever it asserts.
const BASIC_MIN_CASES: usize = 6;
const BASIC_MAX_PASSING_SHARE: f64 = 0.2;
const BASIC_BITS: f64 = 6.0;
const BASIC_SYMPTOM_BITS: f64 = 3.0;
const BASIC_CHOICE_WEIGHT: f64 = 1.0;

/// The cases of a rule are alike, so a count of cases is worth only this power of itself.
const FAILING_EXPONENT: f32 = 0.75;
const PASSING_EXPONENT: f32 = 0.67;

#[derive(Clone)]
pub(crate) struct Group {
    pub cases: FixedBitSet,
    pub size: usize,
    /// Those that any case shows.
    pub symptoms: Vec<usize>,
    /// Those that every case has.
    pub clues: Vec<usize>,
    pub trigger: Vec<usize>,
    pub bits: f64,
}

/// How many of a group show a symptom, and the passing cases that might have.
struct Contrast {
    failing: usize,
    spared: FixedBitSet,
}

impl Group {
    pub fn new(evidence: &Evidence<'_>, cases: FixedBitSet) -> Self {
        let shows = |symptom: &usize| !evidence.symptoms[*symptom].shown_by.is_disjoint(&cases);
        let symptoms = (0..evidence.symptoms.len()).filter(shows).collect();
        let one = cases.minimum().expect("a group has a case");
        let shares = |known: &ClueCases| known.cases.contains(one) && cases.is_subset(&known.cases);
        let clues = (0..evidence.clues.len()).filter(|clue| shares(&evidence.clues[*clue])).collect();
        Self::explained(evidence, cases, symptoms, clues)
    }

    pub fn joined(&self, other: &Self, evidence: &Evidence<'_>) -> Self {
        let symptoms = BTreeSet::from_iter(self.symptoms.iter().chain(&other.symptoms).copied());
        let clues = self.clues.iter().copied().filter(|clue| other.has(*clue)).collect();
        Self::explained(evidence, &self.cases | &other.cases, Vec::from_iter(symptoms), clues)
    }

    /// Whether every case has the clue.
    pub fn has(&self, clue: usize) -> bool {
        self.clues.binary_search(&clue).is_ok()
    }

    /// Whether it is large enough to show that something basic is broken.
    pub fn could_be_basic(&self) -> bool {
        self.size >= BASIC_MIN_CASES
    }

    fn explained(
        evidence: &Evidence<'_>,
        cases: FixedBitSet,
        symptoms: Vec<usize>,
        clues: Vec<usize>,
    ) -> Self {
        let size = cases.count_ones(..);
        let mut group = Self { cases, size, symptoms, clues, trigger: Vec::new(), bits: 0.0 };
        let (narrow, basic) = (group.as_narrow_defect(evidence), group.as_basic_defect(evidence));
        (group.trigger, group.bits) = basic.filter(|basic| basic.1 < narrow.1).unwrap_or(narrow);
        group.bits += CAUSE_BITS;
        group
    }

    /// The trigger and the bits, if the defect shows only where a case looks for one of its symptoms.
    fn as_narrow_defect(&self, evidence: &Evidence<'_>) -> (Vec<usize>, f64) {
        let shown = self.symptoms.iter().map(|symptom| &evidence.symptoms[*symptom]);
        let mut contrasts: Vec<_> = shown
            .map(|symptom| Contrast {
                failing: symptom.shown_by.intersection_count(&self.cases),
                spared: symptom.spared.clone(),
            })
            .collect();
        let further = self.further_symptoms(evidence);
        let (trigger, bits) =
            self.best_trigger(evidence, &self.clues, &mut contrasts, CHOICE_WEIGHT, |discount| {
                further * (SYMPTOM_BITS - discount).max(LEAST_SYMPTOM_BITS)
            });
        (trigger, bits + self.variety_bits(evidence))
    }

    /// The same, if it fails whatever has the trigger.
    fn as_basic_defect(&self, evidence: &Evidence<'_>) -> Option<(Vec<usize>, f64)> {
        if !self.could_be_basic() || self.symptoms.len() == 1 {
            return None;
        }
        let mut all = [Contrast { failing: self.size, spared: evidence.passed.clone() }];
        let symptom_bits = BASIC_BITS + BASIC_SYMPTOM_BITS * self.further_symptoms(evidence);
        let of_input = self.clues.iter().copied().filter(|clue| !evidence.clues[*clue].clue.is_assertion());
        let found =
            self.best_trigger(evidence, &Vec::from_iter(of_input), &mut all, BASIC_CHOICE_WEIGHT, |_| {
                symptom_bits
            });
        ((all[0].spared.count_ones(..) as f64) < BASIC_MAX_PASSING_SHARE * self.size as f64).then_some(found)
    }

    fn further_symptoms(&self, evidence: &Evidence<'_>) -> f64 {
        let failure = |place: usize| &evidence.symptoms[self.symptoms[place]].failure;
        let is_akin = |place: usize| (0..place).any(|earlier| failure(earlier).is_akin_to(failure(place)));
        (1..self.symptoms.len()).map(|place| if is_akin(place) { AKIN_SYMPTOM_SHARE } else { 1.0 }).sum()
    }

    /// One defect mostly shows in one area, and with the same details.
    fn variety_bits(&self, evidence: &Evidence<'_>) -> f64 {
        let areas = BTreeSet::from_iter(
            self.symptoms.iter().map(|symptom| evidence.symptoms[*symptom].failure.area()),
        );
        let mut details = BTreeMap::<_, usize>::new();
        for detail in self.cases.ones().filter_map(|case| evidence.details[case].as_ref()) {
            *details.entry(detail).or_default() += 1;
        }
        let usual = details.values().copied().max().unwrap_or_default();
        AREA_BITS * areas.len() as f64
            + DETAIL_BITS * details.len() as f64
            + choice_bits(usual + 1, details.values().sum::<usize>() - usual)
    }

    /// Adds clues for as long as that shortens the description, and narrows the contrasts by them.
    fn best_trigger(
        &self,
        evidence: &Evidence<'_>,
        candidates: &[usize],
        contrasts: &mut [Contrast],
        weight: f64,
        symptom_bits: impl Fn(f64) -> f64,
    ) -> (Vec<usize>, f64) {
        let (mut trigger, mut named, mut discount) = (Vec::new(), 0.0, 0.0_f64);
        let unexplained = contrasts.iter().map(|one| choice_bits(one.failing, one.spared.count_ones(..)));
        let mut bits = symptom_bits(discount) + weight * unexplained.sum::<f64>();
        while trigger.len() < MAX_TRIGGER_CLUES {
            let mut best = None;
            for &clue in candidates {
                let known = &evidence.clues[clue];
                let (named, discount) = (named + naming_bits(known), discount.max(self.discount_for(known)));
                let shorter = contrasts.iter().try_fold(named + symptom_bits(discount), |sum, one| {
                    let spared = || one.spared.intersection_count(&known.cases);
                    (sum < bits).then(|| sum + weight * choice_bits(one.failing, spared()))
                });
                if let Some(shorter) = shorter.filter(|shorter| *shorter < bits) {
                    (bits, best) = (shorter, Some((clue, named, discount)));
                }
            }
            let Some(best) = best else { break };
            trigger.push(best.0);
            contrasts.iter_mut().for_each(|one| one.spared &= &evidence.clues[best.0].cases);
            (_, named, discount) = best;
        }
        (trigger, bits)
    }

    /// It is no chance if different symptoms share a clue that is rare, or that few cases pass with.
    fn discount_for(&self, known: &ClueCases) -> f64 {
        let purity = self.size as f64 / (self.size + known.passing) as f64;
        let for_purity = PURITY_DISCOUNT_BITS * purity * (known.rarity / TELLING_RARITY).min(1.0);
        let for_rarity = RARITY_DISCOUNT * known.rarity;
        match known.clue {
            Clue::Asserts(_) => for_rarity * INDIRECT_RARITY_SHARE,
            Clue::Rule(_) | Clue::Topic(_) => for_rarity * INDIRECT_RARITY_SHARE + for_purity,
            _ => for_rarity + for_purity,
        }
    }
}

fn naming_bits(known: &ClueCases) -> f64 {
    let filing = if matches!(known.clue, Clue::Rule(_) | Clue::Topic(_)) { FILING_BITS } else { 0.0 };
    CLUE_BITS + CLUE_BITS_PER_RARITY * known.rarity + filing
}

/// The bits that it takes to say which of some cases failed.
fn choice_bits(failing: usize, passing: usize) -> f64 {
    if passing == 0 {
        return 0.0;
    }
    let (failing, passing) =
        ((failing as f32).powf(FAILING_EXPONENT), (passing as f32).powf(PASSING_EXPONENT));
    (failing * (1.0 + passing / failing).log2() + passing * (1.0 + failing / passing).log2()).into()
}
