//! Takes an admitted request to its server, and the answer back.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use url::{Position, Url};

use super::connection::Incoming;
use super::http::ResponseHead;
use super::ledger::Pass;
use super::stream::{Plain, Stream};
use super::{Shared, tls, websocket};
use crate::request::{MAX_SHOWN_BYTES, shown};
use crate::{Reply, RequestKind};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) fn exchange(
    mut incoming: Incoming,
    pass: &Pass<'_>,
    mut browser: &mut dyn Stream,
    gate: &Shared,
) -> io::Result<()> {
    let keeps_page = pass.is_during_call && incoming.kind() == RequestKind::Navigation;
    let injection = gate.injection_for(incoming.kind());
    // Whatever the gate reads must not be compressed.
    incoming.head.headers.remove("sec-websocket-extensions");
    if keeps_page || injection.is_some() {
        incoming.head.headers.set("Accept-Encoding", "identity");
    }
    let mut server = match connect(&incoming.url, pass, gate) {
        Ok(server) => server,
        Err(error) => {
            pass.unreachable(&error);
            return incoming.refusal().write_whole(b"", &mut browser);
        }
    };
    let path = &incoming.url[Position::BeforePath..Position::AfterQuery];
    let sent = incoming.head.write(path, &incoming.body, &mut server);
    let Ok(response) = sent.and_then(|()| ResponseHead::read(&mut server)) else {
        // If the connection just closed, the browser might send the request a second time.
        return incoming.refusal().write_whole(b"", &mut browser);
    };
    let location = response.headers.get("location").filter(|_| (300..400).contains(&response.status));
    let reply = Reply { status: response.status, location: location.map(Into::into), page: None };
    if keeps_page && reply.location.is_none() {
        let body = response.body(&incoming.head.method, server)?;
        return keep_page(response, body, pass, &mut browser);
    }
    pass.answered(reply);
    if response.status == 101 {
        pass.stop_awaiting();
        response.write(io::empty(), &mut browser)?;
        return websocket::relay(browser, &mut *server, &incoming.record(), &gate.ledger);
    }
    if response.headers.starts_with("content-type", "text/event-stream") {
        pass.stop_awaiting();
    }
    let body = response.body(&incoming.head.method, server)?;
    match injection {
        Some(injection) => injection.write(response, body, &mut browser),
        None => response.write(body, &mut browser),
    }
}

/// Records the page that a call leads to, and leaves the browser on the one that is being watched.
pub(super) fn keep_page(
    response: ResponseHead,
    body: impl Read,
    pass: &Pass<'_>,
    browser: &mut impl Write,
) -> io::Result<()> {
    let mut page = Vec::new();
    // What arrived before an error is still what the server said.
    let _ = body.take(MAX_SHOWN_BYTES as u64).read_to_end(&mut page);
    pass.answered(Reply { status: response.status, location: None, page: Some(shown(&page)) });
    ResponseHead::new(204).write_whole(b"", browser)
}

fn connect(url: &Url, pass: &Pass<'_>, gate: &Shared) -> io::Result<Box<dyn Stream>> {
    let mut attempt = Err(io::Error::other("its name has no address"));
    for address in addresses(url)? {
        attempt = attempt.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT));
    }
    let socket = attempt?;
    socket.set_nodelay(true)?;
    pass.connected(&socket)?;
    Ok(match url.scheme() {
        "https" => Box::new(tls::connect(socket, url, gate.policy.accepts_any_certificate)?),
        _ => Box::new(Plain::new(socket)),
    })
}

fn addresses(url: &Url) -> io::Result<Vec<SocketAddr>> {
    match url.domain().zip(url.port_or_known_default()) {
        // Browsers take these names for loopback, whatever the system's resolver says.
        Some((name, port)) if name.ends_with(".localhost") => {
            Ok(("localhost", port).to_socket_addrs()?.collect())
        }
        _ => url.socket_addrs(|| None),
    }
}
