//! A virtual screen, for browsers on Linux that have no headless mode.

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, anyhow};

use crate::process::{Process, Profile};

/// A running Xvfb. On the user's own screen, windows would take the focus from each other.
pub(super) struct Display {
    /// The value of `DISPLAY`.
    pub name: String,
    _process: Process,
}

impl Display {
    /// `None` where there is no Xvfb, or no use for it.
    pub fn start(deadline: Instant) -> Result<Option<Self>> {
        let Some(program) = which::which("Xvfb").ok().filter(|_| cfg!(target_os = "linux")) else {
            return Ok(None);
        };
        let mut command = Command::new(&program);
        // It takes a free number and logs it. With only an abstract socket, it leaves no file when killed.
        command.args([
            "-displayfd",
            "2",
            "-nolisten",
            "tcp",
            "-nolisten",
            "unix",
            "-screen",
            "0",
            "1280x1024x24",
        ]);
        let mut process = Profile::create(&program)?.spawn(command)?;
        let number = |log: &str| {
            log.split_inclusive('\n').find_map(|line| line.strip_suffix('\n')?.parse::<u32>().ok())
        };
        match process.wait_until(deadline, number) {
            Ok(number) => Ok(Some(Self { name: format!(":{number}"), _process: process })),
            Err(error) => Err(anyhow!("Xvfb gave no display: {error}{}", process.last_words())),
        }
    }
}
