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

/// The median time of each job. They take turns, so that a busy moment slows them alike.
pub fn medians<const N: usize>(rounds: usize, jobs: [&dyn Fn(); N]) -> [f64; N] {
    let samples: Vec<_> = (0..rounds).map(|_| jobs.map(seconds)).collect();
    std::array::from_fn(|job| {
        let mut times: Vec<_> = samples.iter().map(|round| round[job]).collect();
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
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
