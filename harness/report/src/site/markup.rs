//! Users' text as HTML. Templates mark what these functions return as safe, and nothing else.

use crate::escape::html;

/// Text in which backticks mark code.
pub fn prose(text: &str) -> String {
    if text.matches('`').count() % 2 == 1 {
        return breakable(text);
    }
    text.split('`')
        .enumerate()
        .map(|(index, part)| if index % 2 == 1 { code(part) } else { breakable(part) })
        .collect()
}

pub fn code(text: &str) -> String {
    format!("<code>{}</code>", breakable(text))
}

/// Text whose paths and compact JSON may wrap between their parts, and so need not break inside one.
pub fn breakable(text: &str) -> String {
    let mut out = String::new();
    for part in text.split_inclusive(['/', ',', '&']) {
        if !out.is_empty() && !part.starts_with(char::is_whitespace) {
            out += "<wbr>";
        }
        out += &html(part);
    }
    out
}

/// Lines of code, without the indentation that they share.
pub fn block(text: &str) -> String {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let indent = lines().map(|line| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0);
    format!("<pre>{}</pre>", code(&lines().map(|line| &line[indent..]).collect::<Vec<_>>().join("\n")))
}

/// A rule's source: a link with its note if it starts with a web address, and otherwise text.
pub fn source(source: &str) -> String {
    let (address, note) = source.split_once(' ').unwrap_or((source, ""));
    match address.strip_prefix("https://").or(address.strip_prefix("http://")) {
        Some(place) => {
            let (address, place) = (html(address), breakable(&abridged(place)));
            format!(r#"<a href="{address}" rel="noreferrer">{place}</a> {}"#, prose(note))
        }
        None => prose(source),
    }
}

/// An address with the hashes of commits cut short, as Git shows them.
fn abridged(address: &str) -> String {
    let is_commit = |part: &str| part.len() == 40 && part.bytes().all(|byte| byte.is_ascii_hexdigit());
    address
        .split('/')
        .map(|part| if is_commit(part) { &part[..7] } else { part })
        .collect::<Vec<_>>()
        .join("/")
}

/// A document's source with its tags tinted and the API's attributes marked. It is no parser: a
/// wrong guess changes a colour, never the text.
pub fn tinted(mut source: &str) -> String {
    let mut out = String::new();
    while let Some(start) = source.find('<') {
        let end = source[start..].find('>').map_or(source.len(), |end| start + end + 1);
        out += &html(&source[..start]);
        out += &tag(&source[start..end]);
        source = &source[end..];
    }
    out + &html(source)
}

fn tag(tag: &str) -> String {
    let (name, attributes) = tag.split_at(tag.find(char::is_whitespace).unwrap_or(tag.len()));
    let (attributes, close) = attributes.split_at(attributes.trim_end_matches('>').len());
    let mut out = format!("<b>{}</b>", html(name));
    for (index, part) in attributes.split_inclusive('"').enumerate() {
        if index % 2 == 1 {
            out += &html(part);
            continue;
        }
        for word in part.split_inclusive([' ', '\n', '=']) {
            let (name, rest) = word.split_at(word.trim_end_matches([' ', '\n', '=']).len());
            out +=
                &if name.starts_with("tool") { format!("<mark>{}</mark>", html(name)) } else { html(name) };
            out += rest;
        }
    }
    if close.is_empty() { out } else { format!("{out}<b>{}</b>", html(close)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tinting_keeps_every_character_as_text() {
        for source in ["<form toolname=\"a toolb>\" c>é</form>", "a < b <", "<é\u{a0}x=\"", "<a\n tool=>>"]
        {
            let ours = ["<b>", "</b>", "<mark>", "</mark>"];
            assert_eq!(ours.iter().fold(tinted(source), |out, tag| out.replace(tag, "")), html(source));
        }
        assert_eq!(tinted("<a toolname=\"x toolb\">").matches("<mark>").count(), 1);
    }

    #[test]
    fn only_web_addresses_become_links() {
        assert_eq!(source("javascript:x() `a`"), "javascript:x() <code>a</code>");
        assert!(source("https://a.test/\"x b").starts_with("<a href=\"https://a.test/&#34;x\""));
    }
}
