//! A seeded run of the fuzzer. Workers screen inputs and reduce their violations side by side; one
//! triage takes those in a fixed order, so that a seed and a count always give the same findings.

use std::collections::BTreeMap;
use std::sync::RwLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use webmcp_conform_core::runner::Options;
use webmcp_conform_core::{Factory, Implementation, Info};
use webmcp_conform_reference::Reference;
use webmcp_conform_system::{interrupt, pool};

use crate::catalogue::{Catalogue, Owner};
use crate::lead::{End, Inquirer, Lead};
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
    inputs: Vec<Judged>,
    advice: Vec<Advice>,
}

struct Judged {
    is_sequence: bool,
    /// `None` if a side could not follow the input.
    leads: Option<Vec<Lead>>,
}

impl Campaign<'_> {
    /// Runs until the count, the time or an interrupt. `on_progress` hears of each batch, and an error
    /// from it ends the run.
    pub fn run(
        &self,
        triage: &mut Triage<'_>,
        progress: &mut Progress,
        mut on_progress: impl FnMut(&Progress, &Triage<'_>) -> Result<()>,
    ) -> Result<()> {
        let deadline = self.time.map(|time| Instant::now() + time);
        let is_over =
            || interrupt::is_requested() || deadline.is_some_and(|deadline| Instant::now() > deadline);
        let inquirer = triage.inquirer.clone();
        inquirer.narrowing.stop_at(deadline.map(|deadline| deadline + GRACE));
        let ahead = Ahead {
            inquirer: &inquirer,
            catalogue: RwLock::new(triage.catalogue.clone()),
            is_over: &is_over,
        };
        let start = || Judge::start(self.tested, self.standard, self.options);
        let work = |judge: &mut Judge<'_>, batch: Vec<u64>| {
            let mut screened = self.screen(judge, &batch);
            let mut leads = screened.inputs.iter_mut().flat_map(|input| input.leads.iter_mut().flatten());
            leads.try_for_each(|lead| ahead.follow(lead, judge)).map(|()| screened)
        };
        // Started only if a worker has passed over a lead that the triage, in its order, cannot.
        let mut own_judge = None;
        let mut advance = |lead: &mut Lead| {
            if is_over() {
                return Ok(false);
            }
            let judge = match &mut own_judge {
                Some(judge) => judge,
                none => none.insert(start()?),
            };
            inquirer.advance(lead, judge).map(|()| true)
        };
        let take = |screened: Result<Screened>| {
            let Screened { implementations, inputs, advice } = screened?;
            (progress.implementation, progress.other) = (Some(implementations.0), implementations.1);
            on_progress(progress, triage)?;
            advice.into_iter().for_each(|found| progress.add_advice(found));
            for Judged { is_sequence, leads } in inputs {
                let (is_skipped, mut is_done) = (leads.is_none(), true);
                for lead in leads.into_iter().flatten() {
                    is_done &= triage.account_for(lead, &mut advance)?;
                }
                progress.documents += u64::from(is_done);
                progress.sequences += u64::from(is_done && is_sequence);
                progress.skipped += u64::from(is_skipped);
            }
            on_progress(progress, triage)
        };
        pool::map(self.batches().take_while(|_| !is_over()), self.options.jobs, start, work, take)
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
        // Neither the model nor an oracle knows what a page's own scripts, frames or headers do.
        let standard = other.clone().unwrap_or_else(|| Reference.info());
        let can_run = |input: &Input| {
            let scenario = Recording::new(&input.scenario, &[]).scenario;
            [&standard, &tested].iter().all(|side| side.admit(&scenario).is_ok())
        };
        let inputs: Vec<_> = batch.iter().map(|index| self.mix.input(*index, can_run)).collect();
        let verdicts = judge.judge_all(&inputs);
        let is_advised =
            |input: &&Input| self.wants_advice && batch[0] < PAGES_WITH_ADVICE && !input.is_sequence();
        let advice =
            inputs.iter().filter(is_advised).flat_map(|page| advice(&page.scenario.html, judge)).collect();
        let judged = |(input, verdict): (Input, Option<Vec<_>>)| Judged {
            is_sequence: input.is_sequence(),
            leads: verdict.map(|violations| Lead::all(input, &violations)),
        };
        let inputs = inputs.into_iter().zip(verdicts).map(judged).collect();
        Screened { implementations: (tested, other), inputs, advice }
    }
}

/// Lets the workers follow leads ahead of the triage.
struct Ahead<'a, 'e> {
    inquirer: &'a Inquirer<'e>,
    /// What the triage will most likely know by the time that it has a lead.
    catalogue: RwLock<Catalogue>,
    is_over: &'a (dyn Fn() -> bool + Sync),
}

impl Ahead<'_, '_> {
    fn follow(&self, lead: &mut Lead, judge: &mut Judge<'_>) -> Result<()> {
        let needs_inquiry =
            |lead: &Lead| self.catalogue.read().expect("nothing panics with the lock").needs_inquiry(lead);
        if (self.is_over)() || !needs_inquiry(lead) {
            return Ok(());
        }
        while needs_inquiry(lead) {
            self.inquirer.advance(lead, judge)?;
        }
        match &mut lead.end {
            Some(End::InPage(leads)) => {
                return leads.iter_mut().try_for_each(|lead| self.follow(lead, judge));
            }
            Some(End::Unconfirmed(_)) => {}
            // Who accounts for it is the triage's concern.
            _ => self.catalogue.write().expect("nothing panics with the lock").learn(lead, Owner::Pattern),
        }
        Ok(())
    }
}

impl Progress {
    fn add_advice(&mut self, found: Advice) {
        if self.advice.get(&found.signature).is_none_or(|best| found.html.len() < best.html.len()) {
            self.advice.insert(found.signature.clone(), found);
        }
    }
}
