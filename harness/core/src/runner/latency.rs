//! How late an implementation is in ways that its page cannot see, for each kind of work.

use std::time::Duration;

use super::Worker;
use super::latency_sample::{self as sample, Sample};
use crate::{Action, RunError, Scenario, Timing};

/// Past this, a patient try could miss the work, so its failure would prove nothing.
const TOO_SLOW_MS: u32 = Timing::PATIENCE_MS - 100;
/// How long to watch for work that is slower than the limit.
const LONG_WATCH_MS: u32 = 6000;
/// The fastest listing of a prompt implementation takes less, even on a busy machine.
const SLOW_LISTING_MS: u32 = 30;
/// The times that a step may list the tools before it has settled.
const LISTINGS_PER_STEP: u32 = 6;

/// All times are silences in milliseconds, and 0 where the work needs no waiting.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Latency {
    /// Before a loaded page has its tools.
    load: u32,
    /// Before the tools follow a change of the page.
    change: u32,
    /// Before a call, or what the user or the page does, has had all its effects.
    call: u32,
    listing: u32,
    /// It hands work to something that the page cannot see into.
    pub is_opaque: bool,
    too_slow: Option<TooSlow>,
    /// The measuring did not come to an end, so nothing may count on promptness.
    is_unknown: bool,
}

#[derive(Clone, Copy, Debug)]
struct TooSlow {
    /// No page has its tools in time, so no case can be judged.
    at_load: bool,
    /// How long it took, unless the harness did not see the end of it in real time.
    ms: Option<u32>,
}

impl From<TooSlow> for RunError {
    fn from(TooSlow { at_load, ms }: TooSlow) -> Self {
        let work = if at_load { "listing the tools of a sample page" } else { "a step on a sample page" };
        let time = ms.map_or("longer than that".into(), |ms| format!("about {ms} ms"));
        Self::TooSlow(format!("{work} took {time}, so this case cannot be judged"))
    }
}

impl Latency {
    /// Gives a prompt implementation's answer after one watch, and a late one's after three or four.
    pub fn measure(worker: &mut Worker<'_>) -> Self {
        let mut latency = Self::default();
        let sample = sample::scenario(&worker.info);
        // An implementation that crashes on the sample is taken as prompt. Its cases show what is wrong.
        let is_unknown =
            matches!(latency.learn(worker, &sample), Err(RunError::Timeout | RunError::Interrupted));
        Self { is_unknown, ..latency }
    }

    fn learn(&mut self, worker: &mut Worker<'_>, sample: &Scenario) -> Result<(), RunError> {
        let page = Scenario { steps: Vec::new(), ..sample.clone() };
        let slowest = Self { listing: LONG_WATCH_MS, ..Self::default() };
        let listing = Sample::take(worker, &page, slowest.time_to_list(&page))?.timing.listing_ms;
        if listing > TOO_SLOW_MS {
            self.too_slow = Some(TooSlow { at_load: true, ms: Some(listing) });
            return Ok(());
        }
        let allowance = Self { listing, ..Self::default() }.time_to_list(sample);
        let mut take = |scenario: Scenario| Sample::take(worker, &scenario, allowance);

        let first = take(sample.watching_at_the_end(Timing::PATIENCE_MS))?;
        if let Some(ms) = first.timing.next_timer_ms.filter(|_| !first.had_tools && !first.timing.may_be_late)
            && take(Scenario { timer_ms: Some(ms), ..sample.clone() })?.had_tools
        {
            self.too_slow = Some(TooSlow { at_load: true, ms: None });
            return Ok(());
        }
        self.is_opaque = first.timing.may_be_late;
        self.listing = Some(first.timing.listing_ms).filter(|ms| *ms >= SLOW_LISTING_MS).unwrap_or_default();
        if first.longest_silence() > 0 {
            let patient = take(sample.waiting(|_| Timing::PATIENCE_MS))?;
            let after_steps = |are_changes: bool| {
                let steps = sample.steps.iter().zip(1..).filter(|(step, _)| is_change(step) == are_changes);
                steps.map(|(_, number)| patient.timing.silence_after(number)).max().unwrap_or_default()
            };
            (self.load, self.change, self.call) =
                (patient.timing.silence_after(0), after_steps(true), after_steps(false));
        } else if first.is_complete && !self.is_opaque {
            return Ok(());
        }

        let long = take(self.paced(sample).watching_at_the_end(LONG_WATCH_MS))?;
        let slowest = long.longest_silence().max(self.load).max(self.change).max(self.call);
        if slowest > TOO_SLOW_MS {
            self.too_slow =
                Some(TooSlow { at_load: !long.had_tools || self.load > TOO_SLOW_MS, ms: Some(slowest) });
        } else if self.is_opaque && !long.is_complete && long.timing.next_timer_ms.is_none() {
            // The work went somewhere, and nothing came back.
            self.too_slow = Some(TooSlow { at_load: !long.had_tools, ms: None });
        }
        Ok(())
    }

    pub fn is_late(&self) -> bool {
        [self.load, self.change, self.call, self.listing] != [0; 4]
            || self.too_slow.is_some()
            || self.is_unknown
    }

    /// The scenario with the waits that the implementation usually needs.
    pub fn paced(&self, scenario: &Scenario) -> Scenario {
        scenario.waiting(|step| Timing::wait_for(self.silence_after(step)))
    }

    /// The scenario with waits that cover the limit after every step.
    pub fn patient(&self, scenario: &Scenario) -> Scenario {
        self.paced(scenario).waiting(|_| Timing::PATIENCE_MS)
    }

    fn silence_after(&self, step: Option<&Action>) -> u32 {
        let Some(step) = step else { return self.load };
        let of_part = |action: &Action| match action {
            Action::Together { .. } => 0,
            Action::Script { .. } => self.change.max(self.call),
            _ if is_change(action) => self.change,
            _ => self.call,
        };
        step.flatten().into_iter().map(of_part).max().unwrap_or_default()
    }

    /// The time that slow listing may add to a scenario.
    pub fn time_to_list(&self, scenario: &Scenario) -> Duration {
        Duration::from_millis(self.listing.into()) * LISTINGS_PER_STEP * (scenario.steps.len() as u32 + 1)
    }

    /// Refuses to run anything, if not even a page's tools come in time.
    pub fn admit(&self) -> Result<(), RunError> {
        self.too_slow.filter(|slow| slow.at_load).map_or(Ok(()), |slow| Err(slow.into()))
    }

    /// Why a wrong observation of this scenario would prove nothing.
    pub fn excuse(&self, scenario: &Scenario) -> Option<RunError> {
        self.too_slow.filter(|slow| slow.at_load || !scenario.steps.is_empty()).map(RunError::from)
    }
}

fn is_change(step: &Action) -> bool {
    step.flatten().into_iter().any(|action| {
        action.changes_dom() || matches!(action, Action::RegisterTool { .. } | Action::UnregisterTool { .. })
    })
}
