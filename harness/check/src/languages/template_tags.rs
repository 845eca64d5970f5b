//! Recognises the tags of template engines.

use super::scanning::{bracketed, run_of};

/// A piece of a template that the server replaces.
pub(super) struct TemplateTag<'s> {
    pub length: usize,
    /// `None` for a comment.
    pub code: Option<&'s str>,
}

struct Delimiters {
    opening: &'static str,
    closing: &'static str,
    is_comment: bool,
}

const fn comment(opening: &'static str, closing: &'static str) -> Delimiters {
    Delimiters { opening, closing, is_comment: true }
}

const fn code(opening: &'static str, closing: &'static str) -> Delimiters {
    Delimiters { opening, closing, is_comment: false }
}

/// An opening that starts with another comes before it.
const DELIMITERS: [Delimiters; 20] = [
    comment("{{--", "--}}"),
    comment("{{!--", "--}}"),
    comment("{{~!--", "}}"),
    comment("{{! ", "}}"),
    comment("{{/*", "}}"),
    comment("{{- /*", "}}"),
    comment("{#", "#}"),
    comment("<%--", "--%>"),
    comment("<%!--", "--%>"),
    comment("<%#", "%>"),
    comment("@*", "*@"),
    code("{{{", "}}}"),
    code("{{", "}}"),
    code("{!!", "!!}"),
    code("{%", "%}"),
    code("<%", "%>"),
    code("<?php", "?>"),
    code("<?=", "?>"),
    code("<? ", "?>"),
    code("@php\n", "@endphp"),
];

/// Finds the tags of one file, at offsets that rise.
pub(super) struct TemplateTags<'s> {
    source: &'s str,
    has_directives: bool,
    /// Where each closing delimiter was last found, so that no text is searched twice for it.
    closings: [usize; DELIMITERS.len()],
    /// Whether a search that reads to the end of the file has failed, and would again.
    is_unbalanced: bool,
}

impl<'s> TemplateTags<'s> {
    pub fn new(source: &'s str, has_directives: bool) -> Self {
        Self { source, has_directives, closings: Default::default(), is_unbalanced: false }
    }

    /// The tag that starts here, if one does.
    pub fn at(&mut self, offset: usize) -> Option<TemplateTag<'s>> {
        match self.source.as_bytes()[offset..] {
            [b'@', ..] if self.has_directives => self.delimited(offset).or_else(|| self.directive(offset)),
            [b'{', ..] | [b'<', b'%' | b'?', ..] => self.delimited(offset),
            _ => None,
        }
    }

    fn delimited(&mut self, offset: usize) -> Option<TemplateTag<'s>> {
        let (source, rest) = (self.source, &self.source[offset..]);
        // A line break may stand for the space in an opening, and the other way round.
        let opens = |opening: &str| match opening.strip_suffix([' ', '\n']) {
            Some(word) => rest.strip_prefix(word).is_some_and(|after| after.starts_with(char::is_whitespace)),
            None => rest.starts_with(opening),
        };
        let index = DELIMITERS.iter().position(|delimiters| opens(delimiters.opening))?;
        let Delimiters { opening, closing, is_comment } = DELIMITERS[index];
        let start = offset + opening.trim_end().len();
        if self.closings[index] < start {
            self.closings[index] = source[start..].find(closing).map_or(source.len(), |found| start + found);
        }
        let (code, end) = (&source[start..self.closings[index]], self.closings[index] + closing.len());
        // PHP may leave its last tag open. In a page, stray braces are no reason to pass over markup.
        let is_stray = opening.starts_with('{') && !is_comment && has_markup(code);
        if (end > source.len() && opening != "<?php") || is_stray {
            return None;
        }
        let end = end.min(source.len());
        if opening == "{%" && first_word(code) == "comment" {
            return self.comment_block(offset, end);
        }
        let is_comment =
            is_comment || (opening == "{%" && code.trim_start_matches(['-', ' ']).starts_with('#'));
        Some(TemplateTag { length: end - offset, code: (!is_comment).then_some(code) })
    }

    /// Django's and Liquid's `{% comment %}…{% endcomment %}`.
    fn comment_block(&mut self, offset: usize, inside: usize) -> Option<TemplateTag<'s>> {
        let source = self.source;
        let end = self.unless_unbalanced(|| {
            let last_tag = inside + source[inside..].find("endcomment")?;
            Some(last_tag + source[last_tag..].find("%}")? + 2)
        })?;
        Some(TemplateTag { length: end - offset, code: None })
    }

    /// Blade's `@name(…)`, and Razor's `@value`, `@(…)` and `@{…}`.
    fn directive(&mut self, offset: usize) -> Option<TemplateTag<'s>> {
        let rest = &self.source[offset + 1..];
        let name = run_of(rest, |byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte));
        let is_address = self.source[..offset].ends_with(char::is_alphanumeric) && rest[..name].contains('.');
        // Alpine's and Vue's `@click="…"`.
        if is_address || rest[name..].starts_with(['=', ':', '-']) {
            return None;
        }
        let arguments = rest[name..].strip_prefix(' ').filter(|_| name > 0).unwrap_or(&rest[name..]);
        let length = if arguments.starts_with('(') || rest.starts_with('{') {
            rest.len() - arguments.len() + self.unless_unbalanced(|| bracketed(arguments))?
        } else {
            name
        };
        (length > 0).then(|| TemplateTag { length: length + 1, code: Some(&rest[..length]) })
    }

    fn unless_unbalanced(&mut self, search: impl FnOnce() -> Option<usize>) -> Option<usize> {
        let found = (!self.is_unbalanced).then(search).flatten();
        self.is_unbalanced = found.is_none();
        found
    }
}

/// Whether code holds the start of another template tag or of a form, and so is none.
fn has_markup(code: &str) -> bool {
    code.match_indices(['{', '<'])
        .any(|(index, _)| ["{{", "{%", "{!!", "<form"].iter().any(|mark| code[index..].starts_with(mark)))
}

pub(super) fn first_word(code: &str) -> &str {
    let word = code.trim_start_matches(|c: char| !c.is_ascii_alphabetic());
    &word[..run_of(word, |byte| byte.is_ascii_alphabetic())]
}
