//! A page as a flat list of pieces that can be dropped or rewritten one at a time.

use std::fmt;

use webmcp_conform_model::{Document, Element};

/// A start tag.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tag {
    pub name: String,
    pub attributes: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Tag(Tag),
    /// Text, an end tag, a comment, or a tag that made no element of the page.
    Other(String),
}

impl Tag {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), attributes: Vec::new() }
    }

    pub fn of(element: Element<'_>) -> Self {
        let attributes = element.attributes().map(|(name, value)| (name.into(), value.into())).collect();
        Self { attributes, ..Self::new(element.local_name()) }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.attributes.retain(|(own, _)| own != name);
        self.attributes.push((name.into(), value.into()));
    }
}

/// Text as markup that gives it back, in content or in a quoted attribute.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;").replace('\r', "&#13;")
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}", self.name)?;
        let is_bare =
            |value: &str| value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte));
        // After an attribute with no value, a name that starts with `=` would read as its value.
        let needs_values = self.attributes.iter().any(|(name, _)| name.starts_with('='));
        for (name, value) in &self.attributes {
            match value.as_str() {
                "" if !needs_values => write!(f, " {name}")?,
                _ if !value.is_empty() && is_bare(value) => write!(f, " {name}={value}")?,
                _ => write!(f, " {name}=\"{}\"", escape(value))?,
            }
        }
        f.write_str(">")
    }
}

/// Splits a page where the parser saw its tags. Joined again, the pieces parse as the page did.
pub(crate) fn split(html: &str) -> Vec<Piece> {
    let document = Document::parse(html);
    let elements = document.iter().flat_map(|document| document.elements(true));
    let mut tags: Vec<_> = elements.map(|element| (element.start_tag(html), element)).collect();
    // Of the elements that one tag makes, the implied and the reopened come before its own.
    tags.sort_by_key(|(span, element)| (span.start, std::cmp::Reverse(element.id())));
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (span, element) in tags {
        let source = &html[span.clone()];
        let written = source
            .strip_prefix('<')
            .and_then(|rest| rest.split(['\t', '\n', '\x0c', '\r', ' ', '/', '>']).next());
        // `html` and `body` collect attributes from other tags, and foreign names are rewritten.
        let is_plain = element.html_name().is_some_and(|name| !["html", "body"].contains(&&**name));
        if span.start >= done
            && is_plain
            && written.is_some_and(|name| name.eq_ignore_ascii_case(element.local_name()))
        {
            pieces.extend(others(&html[done..span.start]));
            pieces.push(Piece::Tag(Tag::of(element)));
            done = span.end;
        }
    }
    pieces.extend(others(&html[done..]));
    pieces
}

/// Cut before each `<` and after each `>`.
fn others(text: &str) -> impl Iterator<Item = Piece> {
    let parts = text
        .split_inclusive('>')
        .flat_map(|part| <[&str; 2]>::from(part.split_at(part.rfind('<').unwrap_or(0))));
    parts.filter(|part| !part.is_empty()).map(|part| Piece::Other(part.into()))
}

pub(crate) fn tags(pieces: &[Piece]) -> impl Iterator<Item = &Tag> {
    pieces.iter().filter_map(|piece| if let Piece::Tag(tag) = piece { Some(tag) } else { None })
}

pub(crate) fn tags_mut(pieces: &mut [Piece]) -> impl Iterator<Item = &mut Tag> {
    pieces.iter_mut().filter_map(|piece| if let Piece::Tag(tag) = piece { Some(tag) } else { None })
}

pub(crate) fn join(pieces: &[Piece]) -> String {
    let text = |piece: &Piece| match piece {
        Piece::Tag(tag) => tag.to_string(),
        Piece::Other(text) => text.clone(),
    };
    pieces.iter().map(text).collect()
}
