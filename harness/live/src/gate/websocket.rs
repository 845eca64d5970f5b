//! Carries a WebSocket's messages, each of the page's only with the ledger's leave.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use tungstenite::protocol::Role;
use tungstenite::{Error, Message, WebSocket};

use super::ledger::Ledger;
use super::stream::Stream;
use crate::Request;
use crate::request::shown;

/// A TLS stream cannot be split between two threads, so one listens to each side in turn.
const TURN: Duration = Duration::from_millis(10);

/// Runs until either side closes. `opening` is the request that opened the socket.
pub(super) fn relay(
    browser: &mut dyn Stream,
    server: &mut dyn Stream,
    opening: &Request,
    ledger: &Ledger,
) -> io::Result<()> {
    browser.socket().set_read_timeout(Some(TURN))?;
    server.socket().set_read_timeout(Some(TURN))?;
    let mut browser = WebSocket::from_raw_socket(browser, Role::Server, None);
    let mut server = WebSocket::from_raw_socket(server, Role::Client, None);
    loop {
        for message in messages(&mut browser) {
            let message = message?;
            let method = if message.is_close() { "CLOSE" } else { "MESSAGE" };
            let body = shown(&message.clone().into_data());
            let request = Request { method: method.into(), body, ..opening.clone() };
            if let Some(_pass) = ledger.admit(request, true) {
                server.send(message).map_err(io::Error::other)?;
            }
        }
        for message in messages(&mut server) {
            browser.send(message?).map_err(io::Error::other)?;
        }
    }
}

/// The messages that come within a turn. The library answers pings by itself.
fn messages(socket: &mut WebSocket<impl io::Read + io::Write>) -> impl Iterator<Item = io::Result<Message>> {
    let end = Instant::now() + TURN;
    let next = move || match (Instant::now() < end).then(|| socket.read())? {
        Err(Error::Io(error)) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => None,
        read => Some(read.map_err(io::Error::other)),
    };
    std::iter::from_fn(next).filter(|message| !matches!(message, Ok(Message::Ping(_) | Message::Pong(_))))
}
