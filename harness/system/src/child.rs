//! A child process that takes its own children with it.

use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// A child in a process group of its own, so that Ctrl-C reaches only the harness and is not
/// mistaken for a crash. Dropping it kills the group.
pub struct ChildGroup(pub Child);

impl ChildGroup {
    /// Starts the command in a new group.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn().map(Self)
    }
}

impl Drop for ChildGroup {
    fn drop(&mut self) {
        // Failures here mean that the processes have already gone.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        #[cfg(windows)]
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &self.0.id().to_string()]).output();
        let _ = self.0.wait();
        #[cfg(unix)]
        {
            use rustix::process::{Pid, WaitOptions, waitpgid};
            while waitpgid(Pid::from_child(&self.0), WaitOptions::empty()).is_ok() {}
        }
    }
}

/// Makes this process the parent of its orphaned descendants, so that dropping a [`ChildGroup`]
/// waits for them all. In a container there may be nobody else to collect them.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Kills a group, and removes its folder, if the harness dies with no chance to do so. It is a
/// shell that waits for a pipe from us to close, so it exists only on Unix. Dropping it calls it off.
pub struct Watchdog {
    _shell: Option<ChildGroup>,
}

impl Watchdog {
    /// Starts watching over the group and its folder.
    pub fn start(group: &ChildGroup, folder: Option<&Path>) -> io::Result<Self> {
        // The pause lets the dying finish their last writes to the folder.
        const SCRIPT: &str = r#"read -r _; kill -s KILL -- "-$1"; [ -n "$2" ] && sleep 1 && rm -rf -- "$2""#;
        let mut command = Command::new("/bin/sh");
        command.args(["-c", SCRIPT, "webmcp-conform-watchdog", &group.0.id().to_string()]).args(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self { _shell: cfg!(unix).then(|| ChildGroup::spawn(&mut command)).transpose()? })
    }
}
