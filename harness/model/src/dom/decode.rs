//! A saved page's bytes as text, by HTML's order of byte order mark, then `<meta charset>`.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use html5ever::TokenizerResult;
use html5ever::tendril::StrTendril;

use super::Document;
use super::sink::Sink;
use crate::limits::{Budget, Refusal};

/// How far into a page a declaration is looked for. Browsers also obey one that comes late.
const DECLARATION_WINDOW: usize = 16 << 10;
const CHUNK: usize = 512;

/// A saved page as text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded<'b> {
    /// What a browser would read.
    pub text: Cow<'b, str>,
    /// The encoding that the page marks or declares, if some of its bytes are not valid in it. They
    /// are U+FFFD in the text.
    pub malformed: Option<&'static str>,
}

impl Decoded<'_> {
    /// The same, no longer borrowed from the bytes.
    pub fn into_owned(self) -> Decoded<'static> {
        Decoded { text: self.text.into_owned().into(), malformed: self.malformed }
    }

    /// What to tell the page's author, if some bytes were malformed.
    pub fn warning(&self) -> Option<String> {
        let encoding = self.malformed?;
        Some(format!(
            "the page's encoding is {encoding}, but some bytes are not valid in it and read as U+FFFD"
        ))
    }
}

/// The page's text. With no mark and no declaration it must be UTF-8.
pub fn decode(bytes: &[u8]) -> Result<Decoded<'_>, Refusal> {
    // Every encoding that a page can declare reads plain ASCII alike; ISO-2022-JP needs an escape.
    let is_plain = bytes.is_ascii() && !bytes.contains(&0x1b);
    let declared = if is_plain { None } else { declared_encoding(bytes) };
    let (text, used, is_malformed) = declared.unwrap_or(UTF_8).decode(bytes);
    if text.contains('\0') && text.contains("<\0") {
        Err(Refusal::NulCharacters)
    } else if is_malformed && declared.is_none() && Encoding::for_bom(bytes).is_none() {
        Err(Refusal::UnknownEncoding)
    } else {
        Ok(Decoded { text, malformed: is_malformed.then(|| used.name()) })
    }
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut scratch = Document::with_capacity(16, Budget::for_page(0).into());
    let parser = html5ever::parse_document(Sink::new(&mut scratch, Document::ROOT), Default::default());
    let window = &bytes[..bytes.len().min(DECLARATION_WINDOW)];
    // Most pages that declare nothing are then not parsed twice.
    let mention = window.windows(7).rposition(|word| word.eq_ignore_ascii_case(b"charset"))?;
    for chunk in window.chunks(CHUNK).take(mention / CHUNK + 2) {
        let text = WINDOWS_1252.decode_without_bom_handling(chunk).0;
        parser.input_buffer.push_back(StrTendril::from_slice(&text));
        loop {
            match parser.tokenizer.feed(&parser.input_buffer) {
                TokenizerResult::Done => break,
                // A declaration that could be read as ASCII cannot truly be UTF-16.
                TokenizerResult::EncodingIndicator(label)
                    if let Some(encoding) = Encoding::for_label(label.as_bytes()) =>
                {
                    return Some(encoding.output_encoding());
                }
                _ => {}
            }
        }
    }
    None
}
