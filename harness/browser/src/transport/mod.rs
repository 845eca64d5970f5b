//! Messages to and from a browser, with a deadline on every wait.

#[cfg(unix)]
mod pipe;
mod websocket;

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use webmcp_conform_core::RunError;
use webmcp_conform_system::interrupt;

#[cfg(unix)]
pub(crate) use self::pipe::Pipe;
pub(crate) use self::websocket::WebSocket;

/// A browser that reads nothing for this long is lost.
const STALL_TIMEOUT: Duration = Duration::from_secs(30);

/// A connection that carries whole messages.
pub(crate) trait Transport {
    fn send(&mut self, message: &str) -> io::Result<()>;

    /// Gives up with `WouldBlock` or `TimedOut` after [`interrupt::POLL`], losing nothing.
    fn poll(&mut self) -> io::Result<Vec<u8>>;

    fn receive(&mut self, deadline: Instant) -> Result<Vec<u8>, RunError> {
        while Instant::now() < deadline && !interrupt::is_requested() {
            match self.poll() {
                Err(e)
                    if matches!(
                        e.kind(),
                        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                    ) => {}
                other => return other.map_err(|_| browser_exited()),
            }
        }
        Err(RunError::of_ended_wait())
    }
}

pub(crate) fn browser_exited() -> RunError {
    RunError::Lost("the browser exited".into())
}
