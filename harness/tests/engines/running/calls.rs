//! What `call` shows.

use serde_json::json;

use super::server::Server;
use super::{each, json, run};
use crate::common::Scratch;

crate::trials!(arguments_must_be_an_object; with_chromium:
    a_review_waits_until_the_button_is_pressed,
    a_sent_navigation_is_followed_to_its_page,
    drawn_arguments_satisfy_the_form
);

const REVIEWED: &str = r#"<form toolname=order tooldescription=Orders>
    <input name=item><input type=checkbox name=gift><button id=go>Order</button>
</form><script src=/page.js></script>"#;
const ANSWERS: &str = r#"onsubmit = (event) => {
    event.preventDefault();
    event.respondWith(Promise.resolve(`ordered \x1b[2J${event.target.item.value}`));
}"#;
const ARGUMENTS: &str = r#"{"item":"tea","gift":true}"#;

fn arguments_must_be_an_object() {
    for (arguments, cause) in [("[1]", "it must be an object"), ("{", "it is not JSON")] {
        assert!(run(&["call", "page.html", "t", "--args", arguments], 2).stderr.contains(cause));
    }
    assert!(run(&["call", "missing.html", "t"], 2).stderr.contains("cannot read missing.html"));
}

fn a_review_waits_until_the_button_is_pressed() {
    let folder = Scratch::new().with("page.html", REVIEWED).with("page.js", ANSWERS);
    let page = folder.path("page.html");
    let order = ["call", page.to_str().unwrap(), "order", "--args", ARGUMENTS];
    let call = json(&order, 0);
    assert_eq!(call["result"], json!({ "outcome": "awaiting-review" }));
    assert_eq!(call["values"], json!({ "item": "tea", "gift": true }));
    assert_eq!(each(&call["events"], "type"), ["input", "change", "input", "change", "toolactivated"]);

    let text = run(&[&order[..], &["--press"]].concat(), 0).stdout;
    assert!(
        text.contains("click on #go\n") && text.contains("result    resolved: ordered \\u001b[2Jtea"),
        "{text}"
    );
    assert!(run(&["call", order[1], "other"], 2).stderr.contains("the page has `order`"));
}

pub fn a_call_works_under_a_strict_policy(options: &[&str]) {
    let policy = "Content-Security-Policy: default-src 'self'; require-trusted-types-for 'script'";
    let page =
        format!("HTTP/1.1 200 \r\nContent-Type: text/html\r\n{policy}\r\n\r\n<!doctype html>{REVIEWED}");
    let server = Server::http(&[("/", &page), ("/page.js", ANSWERS)]);
    let call = ["call", &server.origin, "order", "--args", ARGUMENTS, "--press"];
    let call = json(&[&call, options].concat(), 0);
    assert!(each(&call["events"], "type").ends_with(&["click".into(), "submit".into()]), "{call:#}");
    assert_eq!(call["values"], json!({ "item": "tea", "gift": true }));
    assert_eq!(
        json!([call["result"]["outcome"], call["requests"], call["errors"]]),
        json!(["resolved", [], []])
    );
}

fn a_sent_navigation_is_followed_to_its_page() {
    let server = Server::http(&[
        (
            "/",
            "<form toolname=t tooldescription=d toolautosubmit method=post action=/order><input name=q></form>",
        ),
        ("/order", "HTTP/1.1 303 \r\nLocation: /thanks\r\nContent-Length: 0\r\n\r\n"),
        ("/thanks", "Thank you"),
    ]);
    let call = json(&["call", &server.origin, "t", "--args", r#"{"q":"é&"}"#, "--send"], 0);
    assert_eq!(server.received(), ["GET /", "POST /order q=%C3%A9%26", "GET /thanks"]);
    assert_eq!(each(&call["requests"], "status"), ["303", "200"]);
    assert_eq!(call["requests"][1]["page"], "Thank you");
}

fn drawn_arguments_satisfy_the_form() {
    let controls = r#"<input type=email name=a required><input type=url name=b required>
        <input name=c pattern="[A-Z]{2}\d{3}" required><textarea name=d minlength=30 required></textarea>
        <input type=number name=e min=0.5 max=9 step=2 required><input type=date name=f max=2001-02-03 required>
        <select name=g required><option value="">Pick<option disabled>x<option>y</select>
        <input type=checkbox name=h required checked><input type=week name=i required><input type=range name=j>
        <input type=radio name=k value=1 checked><input type=radio name=k value=2><input name=__proto__ required>"#;
    let server = Server::http(&[("/", &super::form("t", controls))]);
    let call = json(&["call", &server.origin, "t"], 0);
    assert_eq!(each(&call["requests"], "kind"), ["navigation"], "{call:#}");
    assert_eq!(json!([call["values"]["g"], call["values"]["k"], call["diagnostics"]]), json!(["y", "2", []]));
}
