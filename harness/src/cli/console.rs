//! The terminal. Nothing here panics on a closed pipe or lets users' text act on the screen.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use webmcp_conform_system::{interrupt, text};

/// Writes UTF-8 text or JSON, with control characters escaped.
pub fn write(bytes: &[u8]) -> Result<()> {
    write_styled(text::printable(str::from_utf8(bytes)?).as_bytes())
}

/// Writes text with colours of our own. Users' text in it must be [`text::printable`] already.
pub fn write_styled(bytes: &[u8]) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).context("cannot write to standard output")
}

/// Prints text for people, and a newline.
pub fn say(message: impl AsRef<str>) -> Result<()> {
    write(format!("{}\n", message.as_ref()).as_bytes())
}

/// Prints a line to standard error. If that is closed, nobody is left to tell.
pub fn note(message: impl AsRef<str>) {
    let _ = writeln!(std::io::stderr(), "{}", text::printable(message.as_ref()));
}

pub fn error(error: &anyhow::Error) {
    note(format!("error: {error:#}"));
}

/// A bar that is drawn only on a terminal, and goes when it is dropped.
pub fn progress(length: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}").expect("the template is valid");
    ProgressBar::new(length as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The same, for work that has no known length.
pub fn status() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is valid");
    let bar = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(interrupt::POLL);
    bar
}

pub fn ensure_not_interrupted() -> Result<()> {
    ensure!(!interrupt::is_requested(), "interrupted");
    Ok(())
}

/// A number with its noun.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
