//! Which characters, or strings, a part of a pattern stands for.
//!
//! Throughout, `None` means that the model cannot be sure of a browser's answer.

use std::ops::RangeInclusive;

use oxc_regular_expression::ast::{
    CharacterClass, CharacterClassContents as Member, CharacterClassContentsKind as Operation,
    CharacterClassEscapeKind as Escape, Modifier, Term, UnicodePropertyEscape,
};

use crate::value::unicode::Unicode;

/// More characters than any emoji has.
const LONGEST_EMOJI: usize = 16;

pub(super) fn is_line_terminator(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

/// How many characters a term may consume.
pub(super) fn lengths(term: &Term<'_>) -> RangeInclusive<usize> {
    match term {
        Term::UnicodePropertyEscape(property) if property.strings => 1..=LONGEST_EMOJI,
        Term::CharacterClass(class) if class.strings => 0..=LONGEST_EMOJI.max(class.span.size() as usize),
        _ => 1..=1,
    }
}

#[derive(Default)]
pub(super) struct Characters(Unicode);

impl Characters {
    /// The steps that it takes to test a term.
    pub fn cost(term: &Term<'_>) -> usize {
        if let Term::CharacterClass(class) = term { class.span.size() as usize / 8 } else { 0 }
    }

    /// Whether the term stands for exactly this text.
    pub fn matches(&self, term: &Term<'_>, text: &[char], flags: Modifier) -> Option<bool> {
        match term {
            Term::Character(wanted) => self.spells([wanted.value], text, flags),
            Term::CharacterClassEscape(escape) => self.in_escape(escape.kind, text, flags),
            Term::UnicodePropertyEscape(property) => self.has_property(property, text, flags),
            Term::CharacterClass(class) => self.in_class(class, text, flags),
            _ => Some(matches!(text, [c] if flags.contains(Modifier::S) || !is_line_terminator(*c))),
        }
    }

    /// Whether the text is these code points.
    pub fn spells(
        &self,
        wanted: impl IntoIterator<Item = u32, IntoIter: ExactSizeIterator>,
        text: &[char],
        flags: Modifier,
    ) -> Option<bool> {
        let wanted = wanted.into_iter();
        let is_as_long = wanted.len() == text.len();
        wanted.zip(text).try_fold(is_as_long, |is_same, (wanted, c)| {
            Some(is_same && self.is_one(&[*c], flags, |c| Some(u32::from(c) == wanted))?)
        })
    }

    pub fn is_word(&self, c: char, flags: Modifier) -> Option<bool> {
        self.in_escape(Escape::W, &[c], flags)
    }

    /// Whether the text is one character that passes a test, in any case if case is ignored.
    fn is_one(&self, text: &[char], flags: Modifier, test: impl Fn(char) -> Option<bool>) -> Option<bool> {
        match *text {
            [c] if flags.contains(Modifier::I) => any(self.0.cases_of(c)?.into_iter().map(test)),
            [c] => test(c),
            _ => Some(false),
        }
    }

    fn in_escape(&self, kind: Escape, text: &[char], flags: Modifier) -> Option<bool> {
        let is_member = |c: char| match kind {
            Escape::D | Escape::NegativeD => c.is_ascii_digit(),
            Escape::S | Escape::NegativeS => c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}'),
            Escape::W | Escape::NegativeW => c == '_' || c.is_ascii_alphanumeric(),
        };
        let is_negated = !matches!(kind, Escape::D | Escape::S | Escape::W);
        Some(complement(is_negated, text, self.is_one(text, flags, |c| Some(is_member(c)))?))
    }

    fn has_property(
        &self,
        property: &UnicodePropertyEscape<'_>,
        text: &[char],
        flags: Modifier,
    ) -> Option<bool> {
        if property.strings {
            // The model has no list of emoji, but knows that none is ASCII alone.
            return text.iter().all(char::is_ascii).then_some(false);
        }
        let has = |c| self.0.has(c, property.name.as_str(), property.value.map(|value| value.as_str()));
        let has_in_any_case = self.is_one(text, flags, has)?;
        // Chromium forgets that two letters outside ASCII have another case inside it.
        let is_disputed = property.name == "ASCII" && has_in_any_case && !text[0].is_ascii();
        (!is_disputed).then(|| complement(property.negative, text, has_in_any_case))
    }

    fn in_class(&self, class: &CharacterClass<'_>, text: &[char], flags: Modifier) -> Option<bool> {
        let mut members = class.body.iter().map(|member| self.in_member(member, text, flags));
        let is_in = match class.kind {
            Operation::Union => any(members)?,
            Operation::Intersection => !any(members.map(|is_in| is_in.map(|is_in| !is_in)))?,
            Operation::Subtraction => members.next()?? && !any(members)?,
        };
        Some(complement(class.negative, text, is_in))
    }

    fn in_member(&self, member: &Member<'_>, text: &[char], flags: Modifier) -> Option<bool> {
        match member {
            Member::Character(wanted) => self.spells([wanted.value], text, flags),
            Member::CharacterClassRange(range) => {
                self.is_one(text, flags, |c| Some((range.min.value..=range.max.value).contains(&c.into())))
            }
            Member::CharacterClassEscape(escape) => self.in_escape(escape.kind, text, flags),
            Member::UnicodePropertyEscape(property) => self.has_property(property, text, flags),
            Member::NestedCharacterClass(class) => self.in_class(class, text, flags),
            Member::ClassStringDisjunction(strings) => any(strings
                .body
                .iter()
                .map(|string| self.spells(string.body.iter().map(|c| c.value), text, flags))),
        }
    }
}

/// A negated set holds only single characters.
fn complement(is_negated: bool, text: &[char], is_in: bool) -> bool {
    if is_negated { text.len() == 1 && !is_in } else { is_in }
}

/// The first answer that is not "no".
fn any(mut answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    answers.find(|answer| *answer != Some(false)).unwrap_or(Some(false))
}
