//! A loopback server that does what wptserve would with an export: headers files and substitutions.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, thread};

use tiny_http::{Header, Method, Request, Response};
use url::Url;

/// Where the export stands. It must work in any folder.
pub const MOUNT: &str = "/some/folder/";
const HOST: &str = "127.0.0.1";

pub struct Server {
    http: Arc<tiny_http::Server>,
    pub port: u16,
}

impl Server {
    pub fn start(export: &Path, testharness: &Path) -> Self {
        let listener = std::net::TcpListener::bind((HOST, 0)).unwrap();
        // Without it a body waits 40 ms behind its headers.
        socket2::SockRef::from(&listener).set_tcp_nodelay(true).unwrap();
        let port = listener.local_addr().unwrap().port();
        let http = Arc::new(tiny_http::Server::from_listener(listener, None).unwrap());
        let site =
            Site { export: export.into(), testharness: fs::read_to_string(testharness).unwrap(), port };
        let requests = http.clone();
        thread::spawn(move || requests.incoming_requests().for_each(|request| site.answer(request)));
        Self { http, port }
    }

    pub fn url(&self, file: &str) -> String {
        format!("http://{HOST}:{}{MOUNT}{file}", self.port)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.http.unblock();
    }
}

struct Site {
    export: PathBuf,
    testharness: String,
    port: u16,
}

impl Site {
    fn answer(&self, request: Request) {
        // The browser also uses this server as its proxy, and then the target is a whole URL.
        let url = Url::parse(&format!("http://{HOST}:{}", self.port)).unwrap().join(request.url()).ok();
        let url = url.filter(|url| url.port() == Some(self.port) && *request.method() == Method::Get);
        let found = url.and_then(|url| self.wpt_resource(url.path()).or_else(|| self.exported(url.path())));
        let response = match found {
            Some((headers, body)) => {
                let headers = headers.lines().map(|line| line.parse::<Header>().unwrap());
                headers.fold(Response::from_data(body), Response::with_header)
            }
            None => Response::from_string("not found").with_status_code(404),
        };
        // The browser may have gone.
        let _ = request.respond(response);
    }

    fn wpt_resource(&self, path: &str) -> Option<(String, String)> {
        let script = match path.strip_prefix("/resources/")? {
            "testharness.js" => &self.testharness,
            "testharnessreport.js" => include_str!("stand-ins/testharnessreport.js"),
            "testdriver-actions.js" => include_str!("stand-ins/testdriver-actions.js"),
            "testdriver.js" | "testdriver-vendor.js" => "",
            _ => return None,
        };
        Some((default_headers(path).into(), script.into()))
    }

    /// The header lines and the body of a file of the export.
    fn exported(&self, path: &str) -> Option<(String, String)> {
        let file = path.strip_prefix(MOUNT)?;
        let read = |file: &str| {
            let text = fs::read_to_string(self.export.join(file)).ok()?;
            Some(if file.contains(".sub.") { self.substitute(&text, path) } else { text })
        };
        let headers_of = |file: &str| {
            let plain = || fs::read_to_string(self.export.join(format!("{file}.headers"))).ok();
            read(&format!("{file}.sub.headers")).or_else(plain).unwrap_or_default()
        };
        let folder = file.rfind('/').map_or("", |end| &file[..=end]);
        let mut headers = headers_of(&format!("{folder}__dir__")) + &headers_of(file);
        if !headers.to_ascii_lowercase().contains("content-type:") {
            headers += default_headers(file);
        }
        Some((headers, read(file)?))
    }

    fn substitute(&self, text: &str, path: &str) -> String {
        let port = self.port.to_string();
        let known = [
            ("{{host}}", HOST),
            ("{{hosts[alt][]}}", "localhost"),
            ("{{location[scheme]}}", "http"),
            ("{{location[port]}}", &port),
            ("{{location[path]}}", path),
        ];
        let text = known.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value));
        assert!(!text.contains("{{"), "wptserve would refuse {path}");
        text
    }
}

fn default_headers(path: &str) -> &'static str {
    // Caching is ours: most of a test's time would go into compiling the same scripts again.
    if path.ends_with(".js") {
        "Content-Type: text/javascript\nCache-Control: max-age=3600\n"
    } else {
        "Content-Type: text/html\n"
    }
}
