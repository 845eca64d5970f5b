//! HTML made from a source file, with the way back to that file.

use std::ops::Range;

use crate::unknowns::Dialect;

/// What the rules read in place of a source file.
#[derive(Default)]
pub(crate) struct Translation {
    pub html: String,
    pub dialect: Dialect,
    /// Whether code or a component is given a `toolname`, and so may make a form that is not here.
    pub hides_tools: bool,
    /// Rising offsets in `html`, each with its offset in the source. The bytes after one follow it.
    anchors: Vec<(usize, usize)>,
}

impl Translation {
    pub fn verbatim(html: &str, dialect: Dialect) -> Self {
        Self { html: html.into(), dialect, ..Self::default() }
    }

    /// Adds HTML whose first byte stands for this offset of the source.
    pub(super) fn push_at(&mut self, offset: usize, html: &str) {
        self.anchors.push((self.html.len(), offset));
        self.html += html;
    }

    pub(super) fn append(&mut self, other: Self) {
        let shift = self.html.len();
        self.anchors.extend(other.anchors.into_iter().map(|(own, source)| (own + shift, source)));
        self.html += &other.html;
    }

    /// The part of the source that a tag or an attribute was made from.
    pub fn span_in(&self, source: &str, span: Range<usize>) -> Range<usize> {
        let in_source = |offset: usize| {
            let anchor = self.anchors[..self.anchors.partition_point(|anchor| anchor.0 <= offset)].last();
            anchor.map_or(offset, |(own, source)| source + (offset - own))
        };
        let start = source.floor_char_boundary(in_source(span.start));
        start..source.ceil_char_boundary(in_source(span.end.saturating_sub(1)) + 1).max(start)
    }
}

/// What stands for a piece of code. It keeps the code's words, for messages and as signs.
pub(super) fn placeholder(code: &str) -> String {
    let harmless = |c: char| if c.is_alphanumeric() || ".$".contains(c) { c } else { '_' };
    let words: String = code.chars().map(harmless).collect();
    format!("{{{{{}}}}}", words.trim_matches('_'))
}
