//! A submission as the server receives it, and the answer as the agent does.

use encoding_rs::{Encoding, UTF_8};
use html5ever::local_name;
use serde_json::Value;
use url::{Position, Url, form_urlencoded};

use super::FormEntry;
use crate::{Document, Element};

/// Where the page is taken to be.
const PAGE_URL: &str = "http://127.0.0.1/page.html";

/// An HTTP request to the page's own server.
#[derive(Clone, Debug, PartialEq)]
pub struct FormRequest {
    /// `GET` or `POST`.
    pub method: &'static str,
    /// The path and query.
    pub url: String,
    /// The body's type, without parameters.
    pub content_type: Option<&'static str>,
    /// Its multipart boundary, if it has one, is `BOUNDARY`.
    pub body: String,
}

impl FormRequest {
    /// A form's `action`, `method` or `enctype`, unless the submitter has its own.
    pub(super) fn setting<'d>(form: Element<'d>, submitter: Option<Element<'d>>, name: &str) -> &'d str {
        submitter
            .and_then(|button| button.attribute(&format!("form{name}")))
            .or(form.attribute(name))
            .unwrap_or_default()
    }

    /// The first encoding in `accept-charset` that is known.
    pub(super) fn encoding(form: Element<'_>) -> &'static Encoding {
        let mut labels = form.attribute("accept-charset").unwrap_or_default().split_ascii_whitespace();
        labels
            .find_map(|label| Encoding::for_label(label.as_bytes()))
            .map_or(UTF_8, Encoding::output_encoding)
    }

    /// `None` if the submission goes nowhere, or to another server.
    pub(super) fn of(
        form: Element<'_>,
        submitter: Option<Element<'_>>,
        entries: &[FormEntry],
    ) -> Option<Self> {
        let setting = |name| Self::setting(form, submitter, name);
        let page = Url::parse(PAGE_URL).ok()?;
        let mut url = match setting("action").trim_ascii() {
            "" => page.clone(),
            action => base_url(form.document(), &page).join(action).ok()?,
        };
        let (method, content_type, body) = if setting("method").eq_ignore_ascii_case("post") {
            let (content_type, body) =
                encode(&setting("enctype").to_ascii_lowercase(), Self::encoding(form), entries);
            ("POST", Some(content_type), body)
        } else {
            url.set_query(Some(&encode("", Self::encoding(form), entries).1));
            ("GET", None, String::new())
        };
        // Chromium escapes one more character in a path than the URL standard does.
        let path_and_query = url.path().replace('|', "%7C") + &url[Position::AfterPath..Position::AfterQuery];
        (url.origin() == page.origin()).then_some(Self { method, url: path_and_query, content_type, body })
    }
}

fn base_url(document: &Document, page: &Url) -> Url {
    let mut bases = document.elements_below(Document::ROOT).filter(|element| element.is(local_name!("base")));
    bases
        .find_map(|base| base.attribute("href"))
        .and_then(|href| page.join(href).ok())
        .unwrap_or_else(|| page.clone())
}

fn encode(enctype: &str, encoding: &'static Encoding, entries: &[FormEntry]) -> (&'static str, String) {
    let crlf = |text: &str| text.replace("\r\n", "\n").replace(['\r', '\n'], "\r\n");
    let pairs = entries.iter().map(|entry| (crlf(&entry.name), crlf(&entry.value)));
    let as_received = |body: String| String::from_utf8_lossy(&encoding.encode(&body).0).into_owned();
    match enctype {
        "text/plain" => {
            ("text/plain", as_received(pairs.map(|(name, value)| format!("{name}={value}\r\n")).collect()))
        }
        "multipart/form-data" => {
            let part = |((name, value), entry): ((String, String), &FormEntry)| {
                let name = name.replace("\r\n", "%0D%0A").replace('"', "%22");
                let file = if entry.is_file {
                    "; filename=\"\"\r\nContent-Type: application/octet-stream"
                } else {
                    ""
                };
                format!(
                    "--BOUNDARY\r\nContent-Disposition: form-data; name=\"{name}\"{file}\r\n\r\n{value}\r\n"
                )
            };
            (
                "multipart/form-data",
                as_received(pairs.zip(entries).map(part).collect::<String>() + "--BOUNDARY--\r\n"),
            )
        }
        _ => (
            "application/x-www-form-urlencoded",
            form_urlencoded::Serializer::new(String::new())
                .encoding_override(Some(&|text| encoding.encode(text).0))
                .extend_pairs(pairs)
                .finish(),
        ),
    }
}

/// What the agent gets from the page that a submission leads to: each JSON-LD block that parses.
pub fn linked_data(document: &Document) -> Vec<Value> {
    let scripts = document.elements_below(Document::ROOT).filter(|element| element.is(local_name!("script")));
    let blocks = scripts.filter(|script| script.attribute("type") == Some("application/ld+json"));
    blocks.filter_map(|block| serde_json::from_str(&block.text()).ok()).collect()
}
