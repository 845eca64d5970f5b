//! Timing, and rows of a table.

use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use crate::common;

pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The times of two jobs that take turns, from the round whose ratio is the median. A shared
/// machine's speed drifts, so only times that are close together can be compared.
pub fn medians(rounds: usize, jobs: [&dyn Fn(); 2]) -> [f64; 2] {
    median((0..rounds).map(|_| jobs.map(seconds)))
}

/// The pair whose ratio is the median.
pub fn median(pairs: impl Iterator<Item = [f64; 2]>) -> [f64; 2] {
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    pairs[pairs.len() / 2]
}

/// Runs the command in a folder. It may find failures, but must be able to do its job.
pub fn conform(folder: &Path, arguments: &[&str]) {
    let ended = common::command().current_dir(folder).args(arguments).stdout(Stdio::null()).output().unwrap();
    assert!(matches!(ended.status.code(), Some(0 | 1)), "{}: {ended:?}", arguments[0]);
}

pub fn heading(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn time(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", seconds * 1000.0) } else { format!("{seconds:.2} s") }
}

/// A row of two times, and the second over the first.
pub fn pair(name: &str, [first, second]: [f64; 2]) {
    println!("| {name} | {} | {} | {:.2} |", time(first), time(second), second / first);
}
