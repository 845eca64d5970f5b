//! What may leave a running page, and what it may read.

use std::fs;

use serde_json::{Value, json};

use super::server::Server;
use super::{each, form, json, run};
use crate::common::{self, Ended, Scratch, processes_using};

crate::trials!(; with_chromium:
    send_lets_every_request_through,
    other_origins_are_blocked_until_named,
    a_redirect_to_another_origin_is_not_followed,
    a_certificate_must_be_trusted,
    a_local_page_reads_only_its_folder,
    a_request_kept_for_later_is_never_sent
);

const SITE: &[(&str, &str)] =
    &[("/", include_str!("every-request.html")), ("/worker.js", "onmessage = ({ data }) => fetch(data)")];
const WAYS: [&str; 13] = [
    "beacon",
    "events",
    "fetch",
    "frame",
    "image",
    "later",
    "message",
    "navigation",
    "popup",
    "service-worker",
    "socket",
    "worker",
    "xhr",
];
const ORDER: [&str; 3] = ["order", "--args", r#"{"item":"tea"}"#];

/// Which of the page's ways out these lines show.
fn ways_in(lines: &[String]) -> Vec<&'static str> {
    WAYS.into_iter().filter(|way| lines.iter().any(|line| line.contains(&format!("/call/{way}")))).collect()
}

fn shown(call: &Value) -> Vec<String> {
    [each(&call["requests"], "url"), each(&call["requests"], "body")].concat()
}

pub fn a_call_sends_nothing(options: &[&str]) {
    let (server, _) = Server::https(SITE);
    let call = json(&[&["call", &server.origin], &ORDER[..], &["--insecure"], options].concat(), 0);
    assert_eq!(ways_in(&shown(&call)), WAYS, "{call}");
    assert!(each(&call["requests"], "sent").iter().all(|sent| sent == "false"), "{call:#}");
    let mut received = server.received();
    received.retain(|line| line != "GET /worker.js");
    assert_eq!(received, ["GET /", "GET /socket", "MESSAGE hello"]);
    assert_eq!(call["blocked"], json!([]), "the browser's own requests are not the page's");
}

fn send_lets_every_request_through() {
    let server = Server::http(SITE);
    let call = json(&[&["call", &server.origin], &ORDER[..], &["--send"]].concat(), 0);
    assert_eq!(ways_in(&server.received()), WAYS, "{call:#}");
    assert!(each(&call["requests"], "sent").iter().all(|sent| sent == "true"), "{call:#}");
    let posts = server.received().into_iter().filter(|line| line == "POST /call/navigation item=tea");
    assert_eq!(posts.count(), 1);
}

fn other_origins_are_blocked_until_named() {
    let other = Server::http(&[("/form.js", &format!("document.write({:?})", form("late", "")))]);
    let script = format!(
        "<script src={0}/form.js></script><script>own.onsubmit = (event) => {{
            event.preventDefault();
            event.respondWith(fetch('{0}/api', {{ method: 'POST', headers: {{ 'X-Key': '1' }}, body: 'secret' }}).then(() => 1, () => 0));
        }}</script>",
        other.origin
    );
    let server = Server::http(&[("/", &(form("own", "") + &script))]);
    let call = json(&["call", &server.origin, "own", "--args", "{}", "--send"], 0);
    assert_eq!(each(&call["blocked"], "url"), [format!("{}/form.js", other.origin)]);
    assert!(call["notes"][0].as_str().unwrap().ends_with(&format!("--allow-origin {}", other.origin)));
    let request = &call["requests"][0];
    assert_eq!(
        json!([request["method"], request["body"], request["reason"]]),
        json!(["POST", "secret", "blocked"])
    );
    assert_eq!(other.received(), [""; 0]);

    let call = json(&["call", &server.origin, "own", "--allow-origin", &other.origin], 0);
    assert_eq!(each(&call["requests"], "reason"), ["held-back"]);
    assert_eq!(other.received(), ["GET /form.js"], "not even a preflight is sent");
}

fn a_redirect_to_another_origin_is_not_followed() {
    let other = Server::http(&[]);
    let moved = format!("HTTP/1.1 302 \r\nLocation: {}/there\r\nContent-Length: 0\r\n\r\n", other.origin);
    let server = Server::http(&[("/", &moved), ("/gone", "HTTP/1.1 404 \r\nContent-Length: 4\r\n\r\ngone")]);
    let ended = run(&["check", &server.origin, &format!("{}/gone", server.origin)], 2);
    assert!(ended.stderr.contains(&format!("redirects to {}/there", other.origin)), "{ended:?}");
    assert!(ended.stderr.contains("status 404"), "{ended:?}");
    assert_eq!(other.received(), [""; 0]);
}

fn a_certificate_must_be_trusted() {
    let (server, certificate) = Server::https(&[("/", &form("t", ""))]);
    let ended = run(&["tools", &server.origin], 2);
    assert!(ended.stderr.contains("certificate is not trusted"), "{ended:?}");
    assert_eq!(server.received(), [""; 0]);

    let trusted = Scratch::new().with("roots.pem", certificate);
    let mut command = common::command();
    let ended = Ended::from(
        command
            .args(["tools", &server.origin])
            .env("SSL_CERT_FILE", trusted.path("roots.pem"))
            .output()
            .unwrap(),
    );
    assert!(ended.stdout.contains(r#""name":"t""#), "{ended:?}");
}

fn a_local_page_reads_only_its_folder() {
    let script = r#"
        const paths = ["data.txt", "../secret.txt", "..%2fsecret.txt", "%2e%2e%5csecret.txt", ".env", "link.txt"];
        const texts = await Promise.all(paths.map((path) => fetch(path).then((response) => response.text())));
        document.body.innerHTML = `<form toolname=t tooldescription="${texts.join("")}"></form>`;"#;
    let folder = Scratch::new()
        .with("secret.txt", "[outside]")
        .with("site/.env", "[hidden]")
        .with("site/data.txt", "[own]");
    folder.write("site/a page.html", "<body><script type=module src=/js/app.mjs></script>");
    folder.write("site/js/app.mjs", script);
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path("secret.txt"), folder.path("site/link.txt")).unwrap();
    let line = json(&["tools", "--scripts", folder.path("site/a page.html").to_str().unwrap()], 0);
    assert_eq!(line["tools"][0]["description"], "[own]");
    assert!(line["notes"].to_string().contains("/secret.txt was not found"), "{line}");
}

/// As an offline outbox does. It also shows that each browser and its profile are gone at the end.
fn a_request_kept_for_later_is_never_sent() {
    let script = "<script>
        if (localStorage.outbox) fetch('/replayed');
        onsubmit = (event) => {
            event.preventDefault();
            event.respondWith(Promise.resolve((localStorage.outbox = 'queued')));
        };</script>";
    let server = Server::http(&[("/", &(form("one", "") + &form("two", "") + script))]);
    let temporary = tempfile::tempdir().unwrap();
    let ended = Ended::from(
        common::command().args(["check", &server.origin]).env("TMPDIR", temporary.path()).output().unwrap(),
    );
    assert!(ended.stderr.ends_with("2 tool forms found, 2 called\n"), "{ended:?}");
    assert_eq!(server.received(), ["GET /", "GET /"]);
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0, "a profile is left");
    assert!(!cfg!(target_os = "linux") || processes_using(temporary.path()).is_empty(), "a process is left");
}
