//! A seeded run of the fuzzer. Workers screen inputs side by side; one triage takes their
//! violations in the inputs' order, so that a seed and a count always give the same findings.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;
use webmcp_conform_core::runner::{self, Options, Worker};
use webmcp_conform_core::{Capability, Factory, Info, interrupt};

use crate::generate::seeded;
use crate::{Advice, CallSequence, Finding, Forms, Judge, Probe, Triage, Violation, advice};

/// Inputs that share one round trip to a browser.
const BATCH: u64 = 50;
/// Advice is about kinds of field, which the first batches already cover.
const BATCHES_WITH_ADVICE: u64 = 4;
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
        let is_sequence =
            with_sequences && index * self.sequence_percent % 100 + self.sequence_percent >= 100;
        if is_sequence {
            seeded::<CallSequence>(self.seed, index).into()
        } else {
            seeded::<Forms>(self.seed, index).into()
        }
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
        let (count, deadline) = (self.count.unwrap_or(u64::MAX), self.time.map(|time| Instant::now() + time));
        let is_over =
            || interrupt::is_requested() || deadline.is_some_and(|deadline| Instant::now() > deadline);
        triage.deadline = deadline.map(|deadline| deadline + GRACE);
        let batches = (0..count.div_ceil(BATCH))
            .map(|batch| batch * BATCH..count.min((batch + 1) * BATCH))
            .take_while(|_| !is_over());
        // Started only if there is something to reduce.
        let mut reducer = None;
        runner::with_workers(
            batches,
            factory,
            self.options,
            |worker, batch| self.screen(worker, batch),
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

    fn screen(&self, worker: &mut Worker<'_>, batch: Range<u64>) -> Screened {
        let with_sequences = worker.info.capabilities.contains(&Capability::Steps);
        let probes: Vec<_> = batch.clone().map(|index| self.probe(index, with_sequences)).collect();
        let verdicts = Probe::judge_all(&probes, worker, self.judge);
        let mut found = Vec::new();
        if batch.start < BATCHES_WITH_ADVICE * BATCH {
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
