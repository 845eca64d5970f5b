//! The two kinds of white space that forms care about.

use std::borrow::Cow;

/// What Chromium trims from names and labels: ASCII space and Unicode's bidirectional class WS.
/// A no-break space is not among them.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|c| {
        matches!(c, ' ' | '\t'..='\r' | '\u{1680}' | '\u{2000}'..='\u{200a}' | '\u{2028}' | '\u{205f}' | '\u{3000}')
    })
}

/// HTML's "strip and collapse ASCII whitespace".
pub(crate) fn collapse(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains(|c: char| c.is_ascii_whitespace()) {
        return text;
    }
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ").into()
}
