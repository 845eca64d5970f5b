//! Spreads jobs over threads that each own their state, such as a browser.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

use crate::interrupt;

/// The number of workers to use when the user names none.
pub fn default_jobs() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(8))
}

/// Pages in runs that go to a worker together, so that handing over costs little beside parsing.
pub fn batches<T>(items: &[T], jobs: usize) -> Vec<&[T]> {
    items.chunks((items.len() / jobs).div_ceil(4).clamp(1, 32)).collect()
}

/// Runs `work` on each item, and hands the outputs to `sink` in the items' order.
///
/// It stops early on an interrupt, or when `start` or `sink` fails. Whatever was finished by then
/// still reaches a working `sink`; an item that an interrupt cut short does not.
pub fn map<T: Sync, W, R: Send>(
    items: &[T],
    jobs: usize,
    start: impl Fn() -> Result<W> + Sync,
    work: impl Fn(&mut W, &T) -> R + Sync,
    mut sink: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let next = AtomicUsize::new(0);
    let stop = || next.store(items.len(), Ordering::Relaxed);
    // Bounded, so that a slow sink holds the workers back instead of filling memory.
    let (sender, receiver) = mpsc::sync_channel(256);
    let worker = |sender: mpsc::SyncSender<(usize, R)>| -> Result<()> {
        let mut state = start().inspect_err(|_| stop())?;
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return Ok(()) };
            let output = work(&mut state, item);
            if interrupt::is_requested() || sender.send((index, output)).is_err() {
                return Ok(());
            }
        }
    };
    thread::scope(|scope| {
        let workers: Vec<_> = std::iter::repeat_n(sender, jobs.clamp(1, items.len().max(1)))
            .map(|sender| scope.spawn(|| worker(sender)))
            .collect();
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        for (index, output) in receiver {
            waiting.insert(index, output);
            while let Some(output) = waiting.remove(&due) {
                due += 1;
                sink(output)?;
            }
        }
        waiting.into_values().try_for_each(&mut sink)?;
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
