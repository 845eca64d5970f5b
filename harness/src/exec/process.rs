//! An adapter's process. Each pipe has a thread, so that no wait on it outlasts its deadline.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use webmcp_conform_system::child::{ChildGroup, Watchdog};
use webmcp_conform_system::{interrupt, text};

use super::protocol;
use crate::RunError;

/// The time that an adapter has to tidy up and exit once its input has closed.
const GRACE: Duration = Duration::from_secs(1);
/// The lines kept from each end of the log since the last reply: some languages put the cause
/// before a stack trace, and some after.
const KEPT_LINES: usize = 8;
const KEPT_LINE_BYTES: u64 = 1000;

/// Dropping it kills the adapter and all that it started.
pub(super) struct Process {
    _watchdog: Watchdog,
    group: ChildGroup,
    requests: Option<mpsc::Sender<String>>,
    replies: mpsc::Receiver<io::Result<Vec<u8>>>,
    log: Arc<Mutex<Vec<String>>>,
    log_reader: JoinHandle<()>,
    dump: Dump,
}

/// Shows the conversation on standard error, under the process's id if there is one.
#[derive(Clone, Copy)]
struct Dump(Option<u32>);

impl Dump {
    fn show(self, direction: char, line: &[u8]) {
        if let Some(id) = self.0 {
            let line = String::from_utf8_lossy(line.trim_ascii_end());
            // If standard error is closed, nobody is left to tell.
            let _ = writeln!(io::stderr().lock(), "[{id}] {direction} {}", text::printable(&line));
        }
    }
}

impl Process {
    pub fn spawn(command_line: &str, dump: bool) -> io::Result<Self> {
        let mut command = shell(command_line);
        let mut group =
            ChildGroup::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let child = &mut group.0;
        let dump = Dump(dump.then(|| child.id()));
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else { unreachable!("all are piped") };

        let (requests, unsent) = mpsc::channel::<String>();
        thread::spawn(move || unsent.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));

        // No buffer: a flood then waits in the pipe, not in our memory.
        let (sender, replies) = mpsc::sync_channel(0);
        thread::spawn(move || {
            let mut stdout = BufReader::with_capacity(1 << 16, stdout);
            std::iter::from_fn(|| protocol::read_line(&mut stdout).transpose())
                .try_for_each(|line| sender.send(line))
        });

        let log = Arc::default();
        let log_reader = thread::spawn({
            let log = Arc::clone(&log);
            move || keep_log(stderr, &log, dump)
        });
        let _watchdog = Watchdog::start(&group, None)?;
        Ok(Self { _watchdog, group, requests: Some(requests), replies, log, log_reader, dump })
    }

    /// Sends a line and waits for the next one that comes back.
    pub fn exchange(&mut self, line: String, deadline: Instant) -> Result<Vec<u8>, RunError> {
        self.dump.show('>', line.as_bytes());
        // If its input is closed, the wait below finds out why.
        let _ = self.requests.as_ref().map(|requests| requests.send(line));
        while !interrupt::is_requested() {
            let Some(left) = deadline.checked_duration_since(Instant::now()) else { break };
            // Asked before the wait, so that a reply written just before the exit is not lost.
            let has_exited = self.exit_status().is_some();
            match self.replies.recv_timeout(left.min(interrupt::POLL)) {
                Ok(Ok(reply)) => {
                    self.dump.show('<', &reply);
                    self.log.lock().expect("nothing panics with the lock").clear();
                    return Ok(reply);
                }
                Ok(Err(error)) => return Err(RunError::Protocol(format!("cannot read the reply: {error}"))),
                // A process that it started may still hold the pipe open.
                Err(RecvTimeoutError::Timeout) if !has_exited => {}
                Err(_) => return Err(self.crash()),
            }
        }
        Err(RunError::of_ended_wait())
    }

    /// Its standard error since the last reply, as lines to add to a message.
    pub fn last_words(&self) -> String {
        let log = self.log.lock().expect("nothing panics with the lock");
        log.iter().map(|line| format!("\nstderr: {line}")).collect()
    }

    /// Closes its input, which asks it to exit, and gives it a moment to do so.
    pub fn close(&mut self) {
        self.requests = None;
        let deadline = Instant::now() + GRACE;
        while Instant::now() < deadline && !(self.exit_status().is_some() && self.log_reader.is_finished()) {
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.group.0.try_wait().ok().flatten()
    }

    fn crash(&mut self) -> RunError {
        self.close();
        let what = match self.exit_status() {
            Some(status) => format!("ended ({status})"),
            None => "closed its standard output".into(),
        };
        RunError::Crash(format!("the adapter {what} without replying{}", self.last_words()))
    }
}

fn keep_log(stderr: ChildStderr, log: &Mutex<Vec<String>>, dump: Dump) {
    let (mut stderr, mut line) = (BufReader::new(stderr), Vec::new());
    while stderr.by_ref().take(KEPT_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
        dump.show('!', &line);
        if !line.trim_ascii().is_empty() {
            let mut log = log.lock().expect("nothing panics with the lock");
            if log.len() > 2 * KEPT_LINES {
                log.remove(KEPT_LINES);
                log[KEPT_LINES] = "…".into();
            }
            log.push(String::from_utf8_lossy(line.trim_ascii_end()).into());
        }
        line.clear();
    }
}

#[cfg(not(windows))]
fn shell(command_line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", command_line]);
    command
}

#[cfg(windows)]
fn shell(command_line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    // cmd has its own quoting. With /S it removes just the outer pair of quotes.
    command.args(["/D", "/S", "/C"]).raw_arg(format!("\"{command_line}\""));
    command
}
