//! A browser's processes and profile, which end together.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use tempfile::TempDir;
use webmcp_conform_core::child::ChildGroup;
use webmcp_conform_core::text;

/// A folder for everything that one browser writes.
pub(crate) struct Profile(TempDir);

/// A running browser. Dropping it kills every process and removes the profile.
pub(crate) struct Process {
    // Declared first, so that nothing still writes to the profile when it is removed.
    _group: ChildGroup,
    profile: Profile,
}

impl Profile {
    pub fn create() -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("webmcp-conform-").tempdir();
        Ok(Self(folder.context("cannot create a folder for the browser's profile")?))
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
            command.env(variable, self.path());
        }
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(self.log_path())?);
        let group = ChildGroup::spawn(&mut command)
            .with_context(|| format!("cannot start {}", command.get_program().display()))?;
        Ok(Process { _group: group, profile: self })
    }
}

impl Process {
    /// The last thing that the browser said, which is usually why it did not start.
    pub fn last_words(&self) -> String {
        let log = fs::read(self.profile.log_path()).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        log.lines()
            .rfind(|line| !line.trim().is_empty())
            .map_or(String::new(), |line| format!("; it said: {}", text::shorten(line, 300)))
    }
}
