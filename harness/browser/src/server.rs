//! The loopback server that serves a scenario's pages, notes submissions and refuses all else.

use std::collections::BTreeMap;
use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Instant;

use anyhow::{Result, anyhow};
use serde_json::{Value, json};
use tiny_http::{Header, Method, Request, Response};
use webmcp_conform_core::{Capability, Resource, RunError, Scenario};
use webmcp_conform_system::interrupt;

/// Where a scenario's own document is served.
pub const PAGE_PATH: &str = "/page.html";
const MAX_BODY_BYTES: u64 = 1 << 20;

/// The placeholders that a case with frames may use, and the hosts that they stand for.
const ORIGINS: [(&str, &str); 3] = [
    ("{{origin}}", "127.0.0.1"),
    ("{{other-origin}}", "localhost"),
    ("{{insecure-origin}}", "insecure.test"),
];

/// Leaves the parser's scripting flag on, and lets the driver evaluate a polyfill, which may start workers.
pub(crate) const NO_PAGE_SCRIPTS: &str = "worker-src blob: data:; script-src 'unsafe-eval'";

/// A web server for one browser. It is also that browser's proxy.
pub struct Server {
    http: Arc<tiny_http::Server>,
    site: Arc<Mutex<Site>>,
    submissions: mpsc::Receiver<Value>,
    port: u16,
}

#[derive(Default)]
struct Site {
    /// Served once: a reload or a submission to it must not replace the document under test.
    page: Option<Resource>,
    others: BTreeMap<String, Resource>,
    scripts: bool,
}

impl Server {
    /// Listens on a free loopback port.
    pub fn start() -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        // Connections inherit this. Without it a body waits 40 ms behind its headers.
        socket2::SockRef::from(&listener).set_tcp_nodelay(true)?;
        let port = listener.local_addr()?.port();
        let http =
            Arc::new(tiny_http::Server::from_listener(listener, None).map_err(|error| anyhow!(error))?);
        let site = Arc::new(Mutex::new(Site::default()));
        let (sender, submissions) = mpsc::sync_channel(64);
        thread::spawn({
            let (http, site) = (http.clone(), site.clone());
            move || http.incoming_requests().for_each(|request| answer(request, port, &site, &sender))
        });
        Ok(Self { http, site, submissions, port })
    }

    /// That port.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Serves a scenario's documents in place of the last one's, and returns the page's URL.
    pub fn serve(&self, scenario: &Scenario) -> String {
        *self.site.lock().expect("nothing panics with the lock") = Site {
            page: Some(Resource {
                html: scenario.html.clone(),
                file: None,
                headers: scenario.headers.clone(),
            }),
            others: scenario.pages.clone(),
            scripts: scenario.needs.contains(&Capability::Script),
        };
        format!("http://127.0.0.1:{}{PAGE_PATH}", self.port)
    }

    /// The scenario with this server's origins in place of the placeholders.
    pub(crate) fn with_origins(&self, scenario: &Scenario) -> Scenario {
        let json = ORIGINS.iter().fold(crate::scripts::literal(scenario), |json, (placeholder, host)| {
            json.replace(placeholder, &format!("http://{host}:{}", self.port))
        });
        serde_json::from_str(&json).expect("origins need no escaping")
    }

    pub(crate) fn forget_submissions(&self) {
        self.submissions.try_iter().for_each(drop);
    }

    /// The fields of a `request` entry for the next navigation that arrives.
    pub(crate) fn next_submission(&self, deadline: Instant) -> Result<Value, RunError> {
        while Instant::now() < deadline && !interrupt::is_requested() {
            if let Ok(submission) = self.submissions.recv_timeout(interrupt::POLL) {
                return Ok(submission);
            }
        }
        Err(RunError::of_ended_wait())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.http.unblock();
    }
}

fn answer(mut request: Request, port: u16, site: &Mutex<Site>, submissions: &mpsc::SyncSender<Value>) {
    // Any navigation that has no document gets 204, so the page and its driver stay where they are.
    let mut response = Response::from_string("").with_status_code(204);
    match own_url(request.url(), port) {
        Some(url) if *request.method() != Method::Connect => {
            if header(&request, "Sec-Fetch-Mode") == Some("navigate") {
                // A full queue means that nobody is waiting for submissions.
                let _ = submissions.try_send(describe(&mut request, &url));
            }
            let mut site = site.lock().expect("nothing panics with the lock");
            let path = url.split('?').next().unwrap_or_default();
            let page = site.page.take_if(|_| url == PAGE_PATH && *request.method() == Method::Get);
            if let Some(resource) = page.or_else(|| site.others.get(path).cloned()) {
                response = document(resource, site.scripts);
            }
        }
        _ if *request.method() == Method::Connect => response = response.with_status_code(403),
        _ => {}
    }
    // The browser may have gone, and then nobody needs the answer.
    let _ = request.respond(response);
}

/// The path and query, if the request is for one of our origins. A proxied request has a whole URL.
fn own_url(target: &str, port: u16) -> Option<String> {
    if target.starts_with('/') {
        return Some(target.into());
    }
    let rest = ORIGINS.iter().find_map(|(_, host)| target.strip_prefix(&format!("http://{host}:{port}/")))?;
    Some(format!("/{rest}"))
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str())
}

fn describe(request: &mut Request, url: &str) -> Value {
    let mut body = Vec::new();
    // What arrived before an error is still what the server received.
    let _ = request.as_reader().take(MAX_BODY_BYTES).read_to_end(&mut body);
    let mut body = String::from_utf8_lossy(&body).into_owned();
    let mut content_type = header(request, "Content-Type");
    if let Some((essence, boundary)) = content_type.and_then(|value| value.split_once("; boundary=")) {
        body = body.replace(boundary, "BOUNDARY");
        content_type = Some(essence);
    }
    json!({ "method": request.method().as_str(), "url": url, "contentType": content_type, "body": body })
}

/// Every header that a document is served with, given its own and whether its scripts may run.
pub fn response_headers(own: &BTreeMap<String, String>, scripts: bool) -> Vec<(&str, &str)> {
    let mut headers = vec![
        ("Content-Type", "text/html; charset=utf-8"),
        ("Cache-Control", "no-store"),
        // Chromium's default, which Firefox has only on request. The API requires it.
        ("Origin-Agent-Cluster", "?1"),
    ];
    headers.retain(|(name, _)| !own.keys().any(|own| own.eq_ignore_ascii_case(name)));
    headers.extend(own.iter().map(|(name, value)| (name.as_str(), value.as_str())));
    headers.extend((!scripts).then_some(("Content-Security-Policy", NO_PAGE_SCRIPTS)));
    headers
}

fn document(resource: Resource, scripts: bool) -> Response<std::io::Cursor<Vec<u8>>> {
    let headers = response_headers(&resource.headers, scripts);
    let headers: Vec<_> =
        headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok()).collect();
    headers.into_iter().fold(Response::from_data(resource.html), Response::with_header)
}
