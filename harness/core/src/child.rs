//! A child process that takes its own children with it.

use std::io;
use std::process::{Child, Command};

/// A child in a process group of its own, so that Ctrl-C reaches only the harness and is not
/// mistaken for a crash. Dropping it kills the group.
pub struct ChildGroup(pub Child);

impl ChildGroup {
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
    }
}
