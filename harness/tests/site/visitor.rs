//! A real Chromium that visits a report with real clicks and keys.

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};
use webmcp_conform_browser::{Chromium, Engine, Launch, Session};

use crate::common::Scratch;

const SUB_PATH: &str = "/some/deep/path/";

/// Notes script errors, files that fail to load, and whatever the page's own policy blocks.
const WATCH: &str = "
    window.problems = [];
    addEventListener('error', event => problems.push(event.message ?? event.target.outerHTML), true);
    addEventListener('securitypolicyviolation', event => problems.push(event.blockedURI));";

pub struct Visitor {
    browser: Chromium,
    server: Arc<Server>,
    /// The address of the site's folder.
    pub base: String,
}

fn deadline() -> Instant {
    Instant::now() + Duration::from_secs(60)
}

impl Visitor {
    pub fn on_disk(scratch: &Scratch) -> Self {
        let mut visitor = Self::on_server(scratch);
        visitor.base = url::Url::from_directory_path(scratch.path("site")).unwrap().into();
        visitor
    }

    /// The site is below a sub-path, and the server has nothing else.
    pub fn on_server(scratch: &Scratch) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let port = server.server_addr().to_ip().unwrap().port();
        let (requests, site) = (server.clone(), scratch.path("site"));
        thread::spawn(move || {
            for request in requests.incoming_requests() {
                let path = request.url().split('?').next().unwrap();
                let kind = match path.rsplit('.').next() {
                    Some("css") => "text/css",
                    Some("js") => "text/javascript",
                    Some("svg") => "image/svg+xml",
                    _ => "text/html",
                };
                let response =
                    match path.strip_prefix(SUB_PATH).and_then(|path| fs::read(site.join(path)).ok()) {
                        Some(body) => Response::from_data(body),
                        None => Response::from_data([]).with_status_code(404),
                    };
                let _ =
                    request.respond(response.with_header(Header::from_bytes("Content-Type", kind).unwrap()));
            }
        });
        let program = Engine::Chromium.locate(None).unwrap();
        let mut launch = Launch::new(&program, port);
        launch.native = false;
        let mut browser = Chromium::launch(&launch).unwrap();
        browser.open_tab(WATCH, deadline()).unwrap();
        let mut visitor = Self { browser, server, base: format!("http://127.0.0.1:{port}{SUB_PATH}") };
        visitor.resize(1280);
        visitor
    }

    pub fn command(&mut self, method: &str, params: Value) {
        self.browser.command(method, params, deadline()).unwrap();
    }

    pub fn resize(&mut self, width: u32) {
        let metrics = json!({"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": false});
        self.command("Emulation.setDeviceMetricsOverride", metrics);
    }

    pub fn open(&mut self, page: &str) {
        self.browser.navigate(&format!("{}{page}", self.base), deadline()).unwrap();
        self.arrive(page);
    }

    /// Waits until the page has loaded, and checks that it did so cleanly from the site alone.
    pub fn arrive(&mut self, page: &str) {
        let (limit, wanted) = (deadline(), format!("{}{page} complete", self.base));
        let mut found = None;
        while found.as_ref() != Some(&wanted) {
            assert!(Instant::now() < limit, "waited for {wanted}, found {found:?}");
            // It fails while one document gives way to the next.
            found = self.browser.evaluate("`${location} ${document.readyState}`", deadline()).ok();
        }
        assert_eq!(self.eval("problems"), json!([]), "{page}");
        let loaded = "performance.getEntriesByType('resource').map(entry => entry.name)";
        let outside = self.eval(&format!("{loaded}.filter(name => !name.startsWith({}))", json!(self.base)));
        assert_eq!(outside, json!([]), "{page}");
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        let script = format!("(async () => JSON.stringify(await ({expression}) ?? null))()");
        let answer = self.browser.evaluate(&script, deadline());
        serde_json::from_str(&answer.unwrap_or_else(|error| panic!("{expression}: {error}"))).unwrap()
    }

    /// `property` of each visible element that matches.
    pub fn all(&mut self, selector: &str, property: &str) -> Vec<String> {
        let visible =
            format!("[...document.querySelectorAll({})].filter(e => e.checkVisibility())", json!(selector));
        serde_json::from_value(self.eval(&format!("{visible}.map(e => e.{property})"))).unwrap()
    }

    pub fn text(&mut self, selector: &str) -> String {
        self.all(selector, "innerText").join("\n")
    }

    /// The ids of the cases that the matrix shows.
    pub fn cases(&mut self) -> Vec<String> {
        self.all(".case-row", "dataset.case")
    }

    /// Whatever on the page is too wide, cut off, tiny, sideways or broken inside a word.
    pub fn unreadable(&mut self) -> Value {
        self.eval(include_str!("unreadable.js").trim_end().trim_end_matches(';'))
    }

    pub fn wait_for(&mut self, condition: &str) {
        let limit = deadline();
        while self.eval(condition) != true {
            assert!(Instant::now() < limit, "waited for {condition}");
        }
    }

    pub fn click(&mut self, selector: &str) {
        let middle = "e => { e.scrollIntoView({block: 'center'}); const box = e.getClientRects()[0]; \
                      return [box.x + box.width / 2, box.y + box.height / 2] }";
        let point = self.eval(&format!("({middle})(document.querySelector({}))", json!(selector)));
        self.browser.click(point[0].as_f64().unwrap(), point[1].as_f64().unwrap(), deadline()).unwrap();
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|key| self.browser.press(&key.to_string(), deadline()).unwrap());
    }

    pub fn press(&mut self, key: &str) {
        let (code, modifiers) = match key {
            "Tab" => (9, 0),
            "Shift+Tab" => (9, 8),
            "ArrowUp" => (38, 0),
            _ => return self.browser.press(key, deadline()).unwrap(),
        };
        let key = key.trim_start_matches("Shift+");
        let event =
            json!({"type": "keyDown", "key": key, "windowsVirtualKeyCode": code, "modifiers": modifiers});
        self.command("Input.dispatchKeyEvent", event);
    }

    /// Picks an option of a filter by typing its label, as a keyboard user does.
    pub fn choose(&mut self, filter: &str, label: &str) {
        self.eval(&format!(
            "(document.activeElement.blur(), document.querySelector('[name={filter}]').focus())"
        ));
        self.type_text(label);
    }
}

impl Drop for Visitor {
    fn drop(&mut self) {
        self.server.unblock();
    }
}
