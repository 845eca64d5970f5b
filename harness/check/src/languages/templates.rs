//! Takes the comments out of a server's template, and puts placeholders for its other tags.
//!
//! An HTML parser would take the forms in a comment for real ones, and a quote or a `>` in code for
//! the end of an attribute or of a tag.

use super::scanning::{bracketed, raw_text, run_of, starts_with_word, through};
use super::template_tags::{TemplateTag, TemplateTags, first_word};
use super::translation::placeholder;
use super::{Language, Translation, declares_tool};
use crate::unknowns::{BRANCH, Dialect};

/// Words that start code after which some markup may be left out.
const BRANCH_WORDS: &[&str] = &[
    "if", "unless", "else", "elif", "elsif", "elseif", "case", "when", "switch", "empty", "isset", "auth",
    "guest", "can", "cannot", "with",
];

/// Where in the HTML a byte is.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Text,
    /// Among a start tag's attributes. It has the element's name if that holds no markup.
    Tag(Option<&'static str>),
    BeforeValue(Option<&'static str>),
    /// In a value that ends with this byte, or with a space.
    Value(Option<&'static str>, u8),
}

pub(super) fn translate(source: &str, language: Language) -> Translation {
    if language == Language::Html && !source.contains('{') && !source.contains("<%") && !source.contains("<?")
    {
        return Translation::verbatim(source, Dialect::Page);
    }
    let mut tags = TemplateTags::new(source, language == Language::DirectiveTemplate);
    let mut translation = Translation::default();
    let (mut state, mut at, mut copied) = (State::Text, 0, 0);
    // A bare `{…}` for a value is code in Astro, Lightning and others. It is read only if it is closed.
    let mut is_balanced = true;
    while at < source.len() {
        let is_braced =
            is_balanced && matches!(state, State::BeforeValue(_)) && source.as_bytes()[at] == b'{';
        let braced = || {
            let length = bracketed(&source[at..]);
            is_balanced = length.is_some();
            length.map(|length| TemplateTag { length, code: Some(&source[at..at + length]) })
        };
        let Some(TemplateTag { length, code }) = tags.at(at).or_else(|| is_braced.then(braced).flatten())
        else {
            let length;
            (state, length) = advance(state, source, at);
            at += length;
            continue;
        };
        translation.push_at(copied, &source[copied..at]);
        if let Some(code) = code {
            translation.hides_tools |= declares_tool(code);
            translation.html += &replacement(code, state);
            // Its last byte may be the last of an attribute.
            translation
                .html
                .pop()
                .into_iter()
                .for_each(|last| translation.push_at(at + length - 1, &last.to_string()));
            if let State::BeforeValue(element) = state {
                state = State::Value(element, b' ');
            }
        }
        at += length;
        copied = at;
    }
    translation.push_at(copied, &source[copied..]);
    translation.dialect =
        if language == Language::Html && copied == 0 { Dialect::Page } else { Dialect::Template };
    translation
}

fn replacement(code: &str, state: State) -> String {
    // Mustache's sections, and its partial.
    let text = if BRANCH_WORDS.contains(&first_word(code)) || code.starts_with(['#', '^']) {
        BRANCH.into()
    } else if code.starts_with('>') {
        placeholder("include")
    } else {
        placeholder(code)
    };
    if matches!(state, State::Tag(_)) { format!(" {text} ") } else { text }
}

/// The state after some bytes of plain HTML, and how many they are.
fn advance(state: State, source: &str, at: usize) -> (State, usize) {
    let bytes = &source.as_bytes()[at..];
    let next = match (state, bytes[0]) {
        (State::Text, b'<') if bytes.starts_with(b"<!--") => return (state, through(&source[at..], "-->")),
        (State::Text, b'<') if bytes.get(1).is_some_and(u8::is_ascii_alphabetic) => {
            let name = &source[at + 1..];
            let name = &name[..run_of(name, |byte| byte.is_ascii_alphanumeric() || byte == b'-')];
            State::Tag(
                ["script", "style"]
                    .into_iter()
                    .find(|raw| name.len() == raw.len() && starts_with_word(name, raw)),
            )
        }
        (State::Text, _) => {
            let plain = bytes[1..].iter().take_while(|byte| !matches!(byte, b'<' | b'{' | b'@')).count();
            return (state, 1 + plain);
        }
        (State::Tag(raw) | State::BeforeValue(raw) | State::Value(raw, b' '), b'>') => {
            return (State::Text, 1 + raw.map_or(0, |element| raw_text(&source[at + 1..], element)));
        }
        (State::Tag(raw), b'=') => State::BeforeValue(raw),
        (State::BeforeValue(raw), quote @ (b'"' | b'\'')) => State::Value(raw, quote),
        (State::BeforeValue(raw), byte) if !byte.is_ascii_whitespace() => State::Value(raw, b' '),
        (State::Value(raw, end), byte) if byte == end || (end == b' ' && byte.is_ascii_whitespace()) => {
            State::Tag(raw)
        }
        _ => state,
    };
    (next, 1)
}
