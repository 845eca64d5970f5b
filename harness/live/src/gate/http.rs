//! HTTP/1.1 messages, one to a connection.

use std::io::{self, ErrorKind, Read, Write};

const MAX_HEAD_BYTES: usize = 256 << 10;
const MAX_HEADERS: usize = 256;
pub(super) const MAX_BODY_BYTES: u64 = 64 << 20;

/// Headers about one connection, which a proxy does not pass on.
const HOP_BY_HOP: [&str; 5] =
    ["connection", "keep-alive", "proxy-authorization", "proxy-connection", "transfer-encoding"];

/// A message's headers. Values are bytes, since a cookie need not be text.
#[derive(Clone, Default)]
pub(super) struct Headers(Vec<(String, Vec<u8>)>);

pub(super) struct RequestHead {
    pub method: String,
    /// A path, a whole URL, or for `CONNECT` a host and a port.
    pub target: String,
    pub headers: Headers,
}

pub(super) struct ResponseHead {
    pub status: u16,
    pub headers: Headers,
}

pub(super) fn invalid(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, error)
}

impl Headers {
    fn new(parsed: &[httparse::Header<'_>]) -> Self {
        Self(parsed.iter().map(|header| (header.name.into(), header.value.into())).collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        std::str::from_utf8(value).ok()
    }

    /// Whether the header's value starts with this, in any letter case.
    pub fn starts_with(&self, name: &str, start: &str) -> bool {
        self.get(name)
            .and_then(|value| value.get(..start.len()))
            .is_some_and(|own| own.eq_ignore_ascii_case(start))
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.remove(name);
        self.0.push((name.into(), value.into()));
    }

    pub fn content_length(&self) -> io::Result<Option<u64>> {
        self.get("content-length").map(|length| length.trim().parse().map_err(invalid)).transpose()
    }

    pub fn is_websocket(&self) -> bool {
        self.starts_with("upgrade", "websocket")
    }

    /// The whole head of a message that is the last on its connection.
    fn after(&self, first_line: &str) -> Vec<u8> {
        let connection = if self.is_websocket() { "Upgrade" } else { "close" };
        let mut head = format!("{first_line}\r\nConnection: {connection}\r\n").into_bytes();
        for (name, value) in &self.0 {
            if !HOP_BY_HOP.iter().any(|hop| name.eq_ignore_ascii_case(hop)) {
                head.extend([name.as_bytes(), b": ", value, b"\r\n"].concat());
            }
        }
        head.extend(b"\r\n");
        head
    }
}

impl RequestHead {
    pub fn read(stream: &mut impl Read) -> io::Result<Self> {
        let (bytes, mut headers) = (read_head(stream)?, [httparse::EMPTY_HEADER; MAX_HEADERS]);
        let mut request = httparse::Request::new(&mut headers);
        request.parse(&bytes).map_err(invalid)?;
        let (method, target) = request.method.zip(request.path).ok_or_else(|| invalid("no request line"))?;
        Ok(Self { method: method.into(), target: target.into(), headers: Headers::new(request.headers) })
    }

    /// Over HTTP/1.1 a browser always gives a body's length.
    pub fn read_body(&self, stream: &mut impl Read) -> io::Result<Vec<u8>> {
        let length = self.headers.content_length()?.unwrap_or(0);
        if length > MAX_BODY_BYTES {
            return Err(invalid("the body is too large"));
        }
        let mut body = vec![0; length as usize];
        stream.read_exact(&mut body).map(|()| body)
    }

    pub fn write(&self, path: &str, body: &[u8], stream: &mut impl Write) -> io::Result<()> {
        let head = self.headers.after(&format!("{} {path} HTTP/1.1", self.method));
        stream.write_all(&[&head, body].concat())?;
        stream.flush()
    }
}

impl ResponseHead {
    pub fn new(status: u16) -> Self {
        Self { status, headers: Headers::default() }
    }

    /// Passes over interim answers, such as early hints.
    pub fn read(stream: &mut impl Read) -> io::Result<Self> {
        loop {
            let (bytes, mut headers) = (read_head(stream)?, [httparse::EMPTY_HEADER; MAX_HEADERS]);
            let mut response = httparse::Response::new(&mut headers);
            response.parse(&bytes).map_err(invalid)?;
            match response.code.ok_or_else(|| invalid("no status line"))? {
                100 | 102..200 => {}
                status => return Ok(Self { status, headers: Headers::new(response.headers) }),
            }
        }
    }

    pub fn write(mut self, mut body: impl Read, stream: &mut impl Write) -> io::Result<()> {
        // Nothing may be cached, or a request during a call could go unseen.
        self.headers.set("Cache-Control", "no-store");
        // Chromium's default, which Firefox has only on request. The API requires it.
        if self.headers.get("origin-agent-cluster").is_none() {
            self.headers.set("Origin-Agent-Cluster", "?1");
        }
        stream.write_all(&self.headers.after(&format!("HTTP/1.1 {} ", self.status)))?;
        stream.flush()?;
        io::copy(&mut body, stream)?;
        stream.flush()
    }

    pub fn write_whole(mut self, body: &[u8], stream: &mut impl Write) -> io::Result<()> {
        self.headers.set("Content-Length", &body.len().to_string());
        self.write(body, stream)
    }

    /// The body that follows this head, without its framing.
    pub fn body<'a>(&self, method: &str, stream: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
        Ok(if method == "HEAD" || matches!(self.status, 204 | 304) {
            Box::new(io::empty())
        } else if self.headers.starts_with("transfer-encoding", "chunked") {
            Box::new(chunked_transfer::Decoder::new(stream))
        } else {
            Box::new(stream.take(self.headers.content_length()?.unwrap_or(u64::MAX)))
        })
    }
}

/// Reads no further than the blank line, since what follows has other readers.
fn read_head(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let (mut head, mut byte) = (Vec::new(), [0]);
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        if head.len() == MAX_HEAD_BYTES {
            return Err(invalid("the headers are too long"));
        }
        stream.read_exact(&mut byte)?;
        head.extend(byte);
    }
    Ok(head)
}
