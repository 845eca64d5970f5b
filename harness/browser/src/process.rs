//! A browser's processes and profile, which end together.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;
use webmcp_conform_system::child::{ChildGroup, Watchdog};
use webmcp_conform_system::{interrupt, text};

use crate::locate::snap_folder;

/// The time that a browser has to start and answer.
pub(crate) const START_TIMEOUT: Duration = Duration::from_secs(60);

/// A folder for everything that one browser writes.
pub(crate) struct Profile(TempDir);

/// A running browser. Dropping it kills every process and removes the profile.
pub(crate) struct Process {
    // Declared first, so that nothing still writes to the profile when it is removed.
    group: ChildGroup,
    profile: Profile,
    _watchdog: Watchdog,
}

impl Profile {
    /// Makes it where this program can read it.
    pub fn create(program: &Path) -> Result<Self> {
        let parent = snap_folder(program).unwrap_or_else(env::temp_dir);
        let create = || {
            fs::create_dir_all(&parent)?;
            tempfile::Builder::new().prefix("webmcp-conform-").tempdir_in(&parent)
        };
        create()
            .map(Self)
            .with_context(|| format!("cannot create the browser's profile in {}", parent.display()))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    fn log_path(&self) -> PathBuf {
        self.path().join("stderr.log")
    }

    /// Starts the browser, with its caches, crash reports and temporary files inside the profile.
    pub fn spawn(self, mut command: Command) -> Result<Process> {
        for variable in ["TMPDIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"] {
            if command.get_envs().all(|(chosen, _)| chosen != variable) {
                command.env(variable, self.path());
            }
        }
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(self.log_path())?);
        #[cfg(target_os = "linux")]
        schedule_as_batch(&mut command);
        let group = ChildGroup::spawn(&mut command)
            .with_context(|| format!("cannot start {}", command.get_program().display()))?;
        let _watchdog = Watchdog::start(&group, Some(self.path()))?;
        Ok(Process { group, profile: self, _watchdog })
    }
}

/// A browser's threads wake each other for every message. On a busy machine each would then push
/// the sender off its core, which about doubles the cost of a small page. Batch threads wait their turn.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn schedule_as_batch(command: &mut Command) {
    // SAFETY: the hook makes only system calls, which is allowed between fork and exec, and zero is
    // a valid `sched_param`. A refusal costs only speed.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            if libc::sched_getscheduler(0) == libc::SCHED_OTHER {
                libc::sched_setscheduler(0, libc::SCHED_BATCH, &std::mem::zeroed());
            }
            Ok(())
        });
    }
}

impl Process {
    /// Waits for the browser to say where its WebSocket listens, as both families do.
    pub fn websocket_url(&mut self, deadline: Instant) -> Result<String> {
        self.wait_until(deadline, |log| {
            let (address, _) = log.split_once("listening on ws://")?.1.split_once('\n')?;
            Some(format!("ws://{}", address.trim()))
        })
    }

    /// Waits for a sign that the process is ready, which `find` may look for in its log.
    pub fn wait_until<T>(&mut self, deadline: Instant, find: impl Fn(&str) -> Option<T>) -> Result<T> {
        while Instant::now() < deadline && !interrupt::is_requested() {
            ensure!(self.group.0.try_wait()?.is_none(), "it exited");
            if let Some(found) = find(&self.log()) {
                return Ok(found);
            }
            thread::sleep(Duration::from_millis(10));
        }
        bail!("it opened no port in time")
    }

    fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.profile.log_path()).unwrap_or_default()).into()
    }

    /// Why the browser did not start: its first fatal line, or else its last. Its helpers go on
    /// logging after it has died, so the last line alone would often mislead.
    pub fn last_words(&self) -> String {
        let log = self.log();
        let fatal = log.lines().find(|line| line.contains(":FATAL:"));
        let cause = fatal.or_else(|| log.lines().rfind(|line| !line.trim().is_empty()));
        cause.map_or(String::new(), |line| format!("; it said: {}", text::shorten(line, 400)))
    }
}
