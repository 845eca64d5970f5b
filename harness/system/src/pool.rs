//! Spreads jobs over threads that each own their state, such as a browser.

use std::collections::BTreeMap;
use std::sync::{Mutex, mpsc};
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
pub fn map<T, W, R: Send>(
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    jobs: usize,
    start: impl Fn() -> Result<W> + Sync,
    work: impl Fn(&mut W, T) -> R + Sync,
    mut sink: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let items = items.into_iter().enumerate();
    let jobs = jobs.min(items.size_hint().1.unwrap_or(jobs)).max(1);
    let queue = Mutex::new(Some(items));
    let queue = || queue.lock().expect("taking an item does not panic");
    // Bounded, so that a slow sink holds the workers back instead of filling memory.
    let (sender, receiver) = mpsc::sync_channel(jobs * 4);
    let worker = |sender: mpsc::SyncSender<(usize, R)>| -> Result<()> {
        let mut state = start().inspect_err(|_| *queue() = None)?;
        loop {
            let Some((index, item)) = queue().as_mut().and_then(Iterator::next) else { return Ok(()) };
            let output = work(&mut state, item);
            if interrupt::is_requested() || sender.send((index, output)).is_err() {
                return Ok(());
            }
        }
    };
    thread::scope(|scope| {
        let workers: Vec<_> =
            std::iter::repeat_n(sender, jobs).map(|sender| scope.spawn(|| worker(sender))).collect();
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
