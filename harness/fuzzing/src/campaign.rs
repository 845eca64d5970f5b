//! A seeded run of the fuzzer. Workers screen inputs side by side; one triage takes their
//! violations in a fixed order, so that a seed and a count always give the same findings.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use webmcp_conform_core::runner::Options;
use webmcp_conform_core::{Factory, Info};
use webmcp_conform_system::{interrupt, pool};

use crate::judge::Verdict;
use crate::recording::Recording;
use crate::{Advice, Input, Judge, Mix, Standard, Triage, advice};

/// Of this many inputs the pages run first and the sequences last, since a browser is faster while
/// it only lists tools.
const ROUND: u64 = 500;
/// Pages that share one round trip to a browser.
const PAGES_IN_BATCH: usize = 50;
/// Fewer, since a crash has the whole batch run again. Too few would waste the frame that the batch
/// starts, which is lost whenever a sequence needs a page of its own.
const SEQUENCES_IN_BATCH: usize = 20;
/// Advice is about kinds of field, which the first pages already cover.
const PAGES_WITH_ADVICE: u64 = 200;
/// How long after the time limit a reduction that is under way may go on.
const GRACE: Duration = Duration::from_secs(3);

/// What to test with which inputs, and for how long.
#[derive(Clone)]
pub struct Campaign<'a> {
    /// Starts the implementation under test.
    pub tested: &'a Factory<'a>,
    /// What it is held to.
    pub standard: Standard<&'a Factory<'a>>,
    /// The inputs.
    pub mix: Mix<'a>,
    /// It stops after this many inputs.
    pub count: Option<u64>,
    /// It stops after this long.
    pub time: Option<Duration>,
    /// Whether to look for values on which a schema and its form disagree.
    pub wants_advice: bool,
    /// How each instance runs.
    pub options: Options,
}

/// How far a campaign has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// What is under test, once it has judged an input.
    pub implementation: Option<Info>,
    /// What it is compared with, unless that is the model.
    pub other: Option<Info>,
    /// Inputs that have been judged.
    pub documents: u64,
    /// The sequences among them.
    pub sequences: u64,
    /// Inputs that either side could not follow, so that nothing was compared.
    pub skipped: u64,
    /// The shortest example of each kind.
    pub advice: BTreeMap<String, Advice>,
}

struct Screened {
    implementations: (Info, Option<Info>),
    verdicts: Vec<(Input, Verdict)>,
    advice: Vec<Advice>,
}

impl Campaign<'_> {
    /// Runs until the count, the time or an interrupt. `on_progress` hears of each batch and each
    /// reduction, and an error from it ends the run.
    pub fn run(
        &self,
        triage: &mut Triage<'_>,
        progress: &mut Progress,
        mut on_progress: impl FnMut(&Progress, &Triage<'_>) -> Result<()>,
    ) -> Result<()> {
        let deadline = self.time.map(|time| Instant::now() + time);
        let is_over =
            || interrupt::is_requested() || deadline.is_some_and(|deadline| Instant::now() > deadline);
        triage.stop_reducing_at(deadline.map(|deadline| deadline + GRACE));
        let start = || Judge::start(self.tested, self.standard, self.options);
        // Started only if there is something to reduce.
        let mut reducer = None;
        let take = |Screened { implementations, verdicts, advice }| {
            (progress.implementation, progress.other) = (Some(implementations.0), implementations.1);
            on_progress(progress, triage)?;
            advice.into_iter().for_each(|found| progress.add_advice(found));
            for (input, verdict) in verdicts {
                for violation in verdict.iter().flatten() {
                    if triage.recognises(&input, violation) {
                        continue;
                    } else if is_over() {
                        return Ok(());
                    }
                    let judge = match &mut reducer {
                        Some(judge) => judge,
                        none => none.insert(start()?),
                    };
                    triage.investigate(&input, violation, judge)?;
                    on_progress(progress, triage)?;
                }
                progress.documents += 1;
                progress.sequences += u64::from(input.is_sequence());
                progress.skipped += u64::from(verdict.is_none());
            }
            Ok(())
        };
        let batches = self.batches().take_while(|_| !is_over());
        pool::map(batches, self.options.jobs, start, |judge, batch| self.screen(judge, &batch), take)
    }

    /// The indices of the inputs, in the order and groups in which they run.
    fn batches(&self) -> impl Iterator<Item = Vec<u64>> {
        let count = self.count.unwrap_or(u64::MAX);
        (0..count).step_by(ROUND as usize).flat_map(move |start| {
            let (sequences, pages): (Vec<_>, Vec<_>) =
                (start..count.min(start + ROUND)).partition(|index| self.mix.is_sequence(*index));
            let batches = pages.chunks(PAGES_IN_BATCH).chain(sequences.chunks(SEQUENCES_IN_BATCH));
            batches.map(Vec::from).collect::<Vec<_>>()
        })
    }

    fn screen(&self, judge: &mut Judge<'_>, batch: &[u64]) -> Screened {
        let (tested, other) = (judge.info(), judge.other());
        let can_run = |input: &Input| {
            let scenario = Recording::new(&input.scenario, &[]).scenario;
            other.iter().chain([&tested]).all(|side| side.admit(&scenario).is_ok())
        };
        let inputs: Vec<_> = batch.iter().map(|index| self.mix.input(*index, can_run)).collect();
        let verdicts = judge.judge_all(&inputs);
        let is_advised =
            |input: &&Input| self.wants_advice && batch[0] < PAGES_WITH_ADVICE && !input.is_sequence();
        let advice =
            inputs.iter().filter(is_advised).flat_map(|page| advice(&page.scenario.html, judge)).collect();
        Screened {
            implementations: (tested, other),
            verdicts: inputs.into_iter().zip(verdicts).collect(),
            advice,
        }
    }
}

impl Progress {
    fn add_advice(&mut self, found: Advice) {
        if self.advice.get(&found.signature).is_none_or(|best| found.html.len() < best.html.len()) {
            self.advice.insert(found.signature.clone(), found);
        }
    }
}
