//! One connection from the browser: what it asks for, and whether it gets it.

use std::io::{self, Write};
use std::net::TcpStream;

use url::Url;

use super::http::{Headers, RequestHead, ResponseHead, invalid};
use super::stream::{Plain, Stream};
use super::{Shared, forward, tls};
use crate::request::shown;
use crate::{Fate, Reply, Request, RequestKind};

/// The first byte of a TLS handshake.
const TLS_HANDSHAKE: u8 = 0x16;

/// A whole request from the browser.
pub(super) struct Incoming {
    pub head: RequestHead,
    /// For a WebSocket too, the scheme is `http` or `https`.
    pub url: Url,
    pub body: Vec<u8>,
}

pub(super) fn serve(socket: TcpStream, gate: &Shared) -> io::Result<()> {
    socket.set_nodelay(true)?;
    let mut plain = Plain::new(socket.try_clone()?);
    let head = RequestHead::read(&mut plain)?;
    if head.method != "CONNECT" {
        // A request for the gate's own origin need not come by way of the proxy.
        let url = match head.target.starts_with('/') {
            true => format!("http://{}{}", head.headers.get("host").unwrap_or_default(), head.target),
            false => head.target.clone(),
        };
        return answer(head, &url, &mut plain, gate);
    }
    // No tunnel is ever opened. The gate plays the server, so that it sees each request inside.
    plain.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
    let answer_inside = |scheme: &str, mut browser: &mut dyn Stream| {
        let inner = RequestHead::read(&mut browser)?;
        let url = format!("{scheme}://{}{}", head.target, inner.target);
        answer(inner, &url, browser, gate)
    };
    let mut first = [0];
    socket.peek(&mut first)?;
    if first != [TLS_HANDSHAKE] {
        return answer_inside("http", &mut plain);
    }
    let mut secure = tls::accept(socket)?;
    answer_inside("https", &mut secure)?;
    secure.conn.send_close_notify();
    secure.flush()
}

fn answer(head: RequestHead, url: &str, mut browser: &mut dyn Stream, gate: &Shared) -> io::Result<()> {
    let (url, body) = (Url::parse(url).map_err(invalid)?, head.read_body(&mut browser)?);
    let incoming = Incoming { head, url, body };
    let origin = incoming.url.origin();
    let folder = gate.policy.folder.as_ref().filter(|_| origin.ascii_serialization() == gate.own_origin());
    let is_allowed = folder.is_some() || gate.policy.origins.contains(&origin);
    let is_the_pages = !incoming.is_for_icon() && (is_allowed || !incoming.is_the_browsers_own());
    let Some(injection) = gate.injection.get().filter(|_| is_the_pages) else {
        return ResponseHead::new(404).write_whole(b"", &mut browser);
    };
    if let Some((response, script)) = injection.as_ref().and_then(|ours| ours.script_at(&incoming.url)) {
        return response.write_whole(script, &mut browser);
    }
    // Agreeing to a preflight sends nothing, and brings out the request that it was for.
    if incoming.is_preflight() && !(is_allowed && gate.ledger.is_open()) {
        return incoming.preflight_consent().write_whole(b"", &mut browser);
    }
    let Some(pass) = gate.ledger.admit(incoming.record(), is_allowed) else {
        return incoming.refusal().write_whole(b"", &mut browser);
    };
    let Some(folder) = folder else { return forward::exchange(incoming, &pass, browser, gate) };
    let (response, body) = folder.respond(&incoming.head.method, &incoming.url);
    if pass.is_during_call && incoming.kind() == RequestKind::Navigation {
        return forward::keep_page(response, &body[..], &pass, &mut browser);
    }
    pass.answered(Reply { status: response.status, location: None, page: None });
    match gate.injection_for(incoming.kind()) {
        Some(injection) => injection.write(response, &body[..], &mut browser),
        None => response.write_whole(&body, &mut browser),
    }
}

impl Incoming {
    fn headers(&self) -> &Headers {
        &self.head.headers
    }

    pub fn kind(&self) -> RequestKind {
        match self.headers().get("sec-fetch-dest") {
            _ if self.headers().is_websocket() => RequestKind::WebSocket,
            Some("document") => RequestKind::Navigation,
            Some("iframe" | "frame") => RequestKind::Frame,
            // Only a secure origin is told the destination, and a service worker does not pass it on.
            _ if self.headers().get("upgrade-insecure-requests").is_some() => RequestKind::Navigation,
            _ => RequestKind::Resource,
        }
    }

    /// Whether the browser wants it for itself, as it does its updates. What a page asks for always
    /// says what it accepts, and over https how it is related to the page.
    fn is_the_browsers_own(&self) -> bool {
        let has_no_page = match self.headers().get("sec-fetch-site") {
            Some(relation) => relation == "none",
            None => self.url.scheme() == "https" || self.headers().get("accept").is_none(),
        };
        has_no_page && self.kind() == RequestKind::Resource
    }

    /// A browser asks for the tab's icon whenever it likes.
    fn is_for_icon(&self) -> bool {
        let is_image = self.headers().starts_with("accept", "image/")
            || self.headers().starts_with("sec-fetch-dest", "image");
        is_image && self.url.path() == "/favicon.ico" && self.url.query().is_none()
    }

    fn is_preflight(&self) -> bool {
        self.head.method == "OPTIONS" && self.headers().get("access-control-request-method").is_some()
    }

    /// The request as the user is shown it. The ledger decides its fate.
    pub fn record(&self) -> Request {
        let kind = self.kind();
        let url = match kind {
            RequestKind::WebSocket => self.url.as_str().replacen("http", "ws", 1),
            _ => self.url.to_string(),
        };
        Request {
            kind,
            method: self.head.method.clone(),
            url,
            content_type: self.headers().get("content-type").map(Into::into),
            body: shown(&self.body),
            fate: Fate::Blocked,
            reply: None,
        }
    }

    /// What stands in for a server's answer. With 204 a document stays where it is. Anything else
    /// must not seem to have succeeded, and a browser would repeat it if the connection just closed.
    pub fn refusal(&self) -> ResponseHead {
        match self.kind() {
            RequestKind::Navigation | RequestKind::Frame => ResponseHead::new(204),
            _ => ResponseHead::new(503),
        }
    }

    /// An answer that allows whatever a preflight asks for, this once.
    fn preflight_consent(&self) -> ResponseHead {
        let mut response = ResponseHead::new(204);
        for (asked, allowed) in [
            ("origin", "Access-Control-Allow-Origin"),
            ("access-control-request-method", "Access-Control-Allow-Methods"),
            ("access-control-request-headers", "Access-Control-Allow-Headers"),
        ] {
            response.headers.set(allowed, self.headers().get(asked).unwrap_or_default());
        }
        response.headers.set("Access-Control-Allow-Credentials", "true");
        response.headers.set("Access-Control-Max-Age", "0");
        response
    }
}
