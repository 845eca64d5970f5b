//! Messages that end in NUL, on descriptors that the browser inherits.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::unix::net::UnixStream;
use std::process::Command;

use command_fds::{CommandFdExt, FdMapping};
use webmcp_conform_system::interrupt;

/// Chromium's `--remote-debugging-pipe`. It opens no port, and the browser exits when it closes.
pub(crate) struct Pipe {
    stream: BufReader<UnixStream>,
    partial: Vec<u8>,
}

impl Pipe {
    /// Gives the command the other end, as the descriptors that Chromium reads and writes.
    pub fn attach(command: &mut Command) -> anyhow::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(interrupt::POLL))?;
        ours.set_write_timeout(Some(super::STALL_TIMEOUT))?;
        command.arg("--remote-debugging-pipe").fd_mappings(vec![
            FdMapping { parent_fd: theirs.try_clone()?.into(), child_fd: 3 },
            FdMapping { parent_fd: theirs.into(), child_fd: 4 },
        ])?;
        Ok(Self { stream: BufReader::with_capacity(1 << 16, ours), partial: Vec::new() })
    }
}

impl super::Transport for Pipe {
    fn send(&mut self, message: &str) -> io::Result<()> {
        self.stream.get_mut().write_all(&[message.as_bytes(), b"\0"].concat())
    }

    fn poll(&mut self) -> io::Result<Vec<u8>> {
        self.stream.read_until(0, &mut self.partial)?;
        match self.partial.pop() {
            Some(0) => Ok(std::mem::take(&mut self.partial)),
            _ => Err(ErrorKind::UnexpectedEof.into()),
        }
    }
}
