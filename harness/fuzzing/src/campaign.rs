//! A seeded run of the fuzzer. Workers screen inputs side by side; one triage takes their
//! violations in a fixed order, so that a seed and a count always give the same findings.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use webmcp_conform_core::runner::{self, Options, Worker};
use webmcp_conform_core::{Capability, Factory, Info};
use webmcp_conform_system::interrupt;

use crate::generate::seeded;
use crate::{Advice, CallSequence, Finding, Forms, Judge, Probe, Triage, Violation, advice};

/// Of this many inputs the pages run first and the sequences last, since a browser is faster while
/// it only lists tools.
const ROUND: u64 = 500;
/// Pages that share one round trip to a browser.
const PAGES_IN_BATCH: usize = 50;
/// Fewer, since a crash has the whole batch run again.
const SEQUENCES_IN_BATCH: usize = 10;
/// Advice is about kinds of field, which the first pages already cover.
const PAGES_WITH_ADVICE: u64 = 200;
/// How long after the time limit a reduction that is under way may go on.
const GRACE: Duration = Duration::from_secs(3);

/// What to generate, and for how long.
#[derive(Clone, Debug)]
pub struct Campaign {
    pub seed: u64,
    pub count: Option<u64>,
    pub time: Option<Duration>,
    /// Of each 100 inputs, how many are call sequences, if the implementation can run those.
    pub sequence_percent: u64,
    pub judge: Judge,
    pub options: Options,
}

/// How far a campaign has come.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub implementation: Option<Info>,
    /// Inputs that have been judged, sequences among them.
    pub documents: u64,
    pub sequences: u64,
    /// Inputs that the implementation or the model could not follow, so that nothing was compared.
    pub skipped: u64,
    /// The shortest example of each kind.
    pub advice: BTreeMap<String, Advice>,
}

struct Screened {
    verdicts: Vec<(Probe, Option<Vec<Violation>>)>,
    advice: Vec<Advice>,
}

impl Campaign {
    /// The `index`th input.
    pub fn probe(&self, index: u64, with_sequences: bool) -> Probe {
        if with_sequences && self.is_sequence(index) {
            seeded::<CallSequence>(self.seed, index).into()
        } else {
            seeded::<Forms>(self.seed, index).into()
        }
    }

    fn is_sequence(&self, index: u64) -> bool {
        index * self.sequence_percent % 100 + self.sequence_percent >= 100
    }

    /// The indices of the inputs, in the order and groups in which they run.
    fn batches(&self) -> impl Iterator<Item = Vec<u64>> {
        let count = self.count.unwrap_or(u64::MAX);
        (0..count).step_by(ROUND as usize).flat_map(move |start| {
            let (sequences, pages): (Vec<_>, Vec<_>) =
                (start..count.min(start + ROUND)).partition(|index| self.is_sequence(*index));
            let batches = pages.chunks(PAGES_IN_BATCH).chain(sequences.chunks(SEQUENCES_IN_BATCH));
            batches.map(Vec::from).collect::<Vec<_>>()
        })
    }

    /// Runs until the count, the time or an interrupt. `on_progress` hears of each batch, and of
    /// each finding with its case file.
    pub fn run(
        &self,
        factory: &Factory<'_>,
        triage: &mut Triage<'_>,
        progress: &mut Progress,
        mut on_progress: impl FnMut(&Progress, Option<(Finding, String)>) -> Result<()>,
    ) -> Result<()> {
        let deadline = self.time.map(|time| Instant::now() + time);
        let is_over =
            || interrupt::is_requested() || deadline.is_some_and(|deadline| Instant::now() > deadline);
        triage.deadline = deadline.map(|deadline| deadline + GRACE);
        let batches = self.batches().take_while(|_| !is_over());
        // Started only if there is something to reduce.
        let mut reducer = None;
        runner::with_workers(
            batches,
            factory,
            self.options,
            |worker, batch| self.screen(worker, &batch),
            |info, screened| {
                progress.implementation.get_or_insert_with(|| info.clone());
                for found in screened.advice {
                    let best =
                        progress.advice.entry(found.signature.clone()).or_insert_with(|| found.clone());
                    if found.html.len() < best.html.len() {
                        *best = found;
                    }
                }
                for (probe, verdict) in screened.verdicts {
                    for violation in verdict.iter().flatten() {
                        if is_over() {
                            return Ok(());
                        }
                        let worker = match &mut reducer {
                            Some(worker) => worker,
                            none => none.insert(Worker::start(factory, self.options)?),
                        };
                        if let Some(found) = triage.consider(&probe, violation, worker)? {
                            on_progress(progress, Some(found))?;
                        }
                    }
                    progress.documents += 1;
                    progress.sequences += u64::from(probe.is_sequence());
                    progress.skipped += u64::from(verdict.is_none());
                }
                on_progress(progress, None)
            },
        )
    }

    fn screen(&self, worker: &mut Worker<'_>, batch: &[u64]) -> Screened {
        let with_sequences = worker.info.capabilities.contains(&Capability::Steps);
        let probes: Vec<_> = batch.iter().map(|index| self.probe(*index, with_sequences)).collect();
        let verdicts = Probe::judge_all(&probes, worker, self.judge);
        let mut found = Vec::new();
        if batch[0] < PAGES_WITH_ADVICE {
            let pages: Vec<_> = probes
                .iter()
                .filter(|probe| !probe.is_sequence())
                .map(|probe| probe.scenario.clone())
                .collect();
            for (page, outcome) in pages.iter().zip(worker.observe_all(&pages)) {
                found.extend(advice(&page.html, &outcome.unwrap_or_default().tools));
            }
        }
        Screened { verdicts: probes.into_iter().zip(verdicts).collect(), advice: found }
    }
}
