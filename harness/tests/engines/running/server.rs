//! A site on loopback that notes every request and WebSocket message that reaches it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

use rustls::{ServerConfig, ServerConnection, StreamOwned};
use tungstenite::handshake::derive_accept_key;
use tungstenite::protocol::Role;
use tungstenite::{Message, WebSocket};

pub struct Server {
    pub origin: String,
    site: Arc<Site>,
}

struct Site {
    /// Each path's body, or its whole answer if that starts with `HTTP/`.
    pages: Vec<(String, String)>,
    received: Mutex<Vec<String>>,
}

impl Server {
    pub fn http(pages: &[(&str, &str)]) -> Self {
        Self::start(pages, None)
    }

    /// Also gives its self-signed certificate, as PEM.
    #[allow(deprecated, reason = "the provider that the harness is built with")]
    pub fn https(pages: &[(&str, &str)]) -> (Self, String) {
        let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
        let base64 = data_encoding::BASE64_MIME.encode(made.cert.der());
        let config = ServerConfig::builder().with_no_client_auth();
        let config = config.with_single_cert(vec![made.cert.into()], made.signing_key.into()).unwrap();
        let pem = format!("-----BEGIN CERTIFICATE-----\n{base64}-----END CERTIFICATE-----\n");
        (Self::start(pages, Some(Arc::new(config))), pem)
    }

    fn start(pages: &[(&str, &str)], tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let origin = format!("{scheme}://localhost:{}", listener.local_addr().unwrap().port());
        let pages = pages.iter().map(|(path, body)| (path.to_string(), body.to_string())).collect();
        let server = Self { origin, site: Arc::new(Site { pages, received: Mutex::default() }) };
        let site = server.site.clone();
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let (site, tls) = (site.clone(), tls.clone());
                thread::spawn(move || match tls {
                    Some(config) => {
                        site.answer(StreamOwned::new(ServerConnection::new(config).unwrap(), socket))
                    }
                    None => site.answer(socket),
                });
            }
        });
        server
    }

    /// Each as `METHOD PATH BODY`, or as `MESSAGE TEXT`.
    pub fn received(&self) -> Vec<String> {
        self.site.received.lock().unwrap().clone()
    }
}

impl Site {
    fn answer(&self, stream: impl Read + Write) -> io::Result<()> {
        let mut reader = BufReader::new(stream);
        let head: Vec<_> =
            reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let header = |name: &str| {
            head.iter()
                .filter_map(|line| line.split_once(": "))
                .find(|(own, _)| own.eq_ignore_ascii_case(name))
                .map(|(_, value)| value)
        };
        let Some((request, _version)) = head.first().and_then(|line| line.rsplit_once(' ')) else {
            return Ok(());
        };
        let mut body = String::new();
        reader
            .by_ref()
            .take(header("content-length").map_or(0, |length| length.parse().unwrap()))
            .read_to_string(&mut body)?;
        self.received.lock().unwrap().push(format!("{request} {body}").trim_end().into());
        let mut stream = reader.into_inner();
        if let Some(key) = header("sec-websocket-key") {
            let accept = derive_accept_key(key.as_bytes());
            write!(
                stream,
                "HTTP/1.1 101 \r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: {accept}\r\n\r\n"
            )?;
            return self
                .echo(WebSocket::from_raw_socket(stream, Role::Server, None))
                .map_err(io::Error::other);
        }
        let path = request.split([' ', '?']).nth(1).unwrap();
        let page = self.pages.iter().find(|(own, _)| own == path).map_or("ok", |(_, page)| page);
        if page.starts_with("HTTP/") {
            return stream.write_all(page.as_bytes());
        }
        let kind = if path.ends_with(".js") { "javascript" } else { "html" };
        let headers = format!(
            "Content-Type: text/{kind}; charset=utf-8\r\nAccess-Control-Allow-Origin: *\r\nTransfer-Encoding: chunked"
        );
        write!(stream, "HTTP/1.1 200 OK\r\n{headers}\r\n\r\n{:x}\r\n{page}\r\n0\r\n\r\n", page.len())
    }

    fn echo(&self, mut socket: WebSocket<impl Read + Write>) -> tungstenite::Result<()> {
        loop {
            if let Message::Text(text) = socket.read()? {
                self.received.lock().unwrap().push(format!("MESSAGE {text}"));
                socket.send(Message::Text(text))?;
            }
        }
    }
}
