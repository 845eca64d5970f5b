//! Reads the markup of a Vue or Svelte component.
//!
//! It is not quite HTML: any tag may close itself, the case of a name tells a component from an
//! element, and code may hold quotes and angle brackets.

use std::marker::PhantomData;
use std::ops::Range;

use webmcp_conform_model::{MAX_DEPTH, Refusal};

use super::builder::{Attribute, Builder, Tag};
use super::scanning::{raw_text, run_of, through};
use super::translation::placeholder;
use super::{Translation, Unjudged, declares_tool};

const VOID_ELEMENTS: &[&str] =
    &["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"];
/// Stands for a block among the names of the open elements.
const BLOCK: &str = "";

/// What differs between the frameworks.
pub(super) trait Framework {
    /// Whether code may stand in and between attributes, and not only in text.
    const HAS_CODE_IN_TAGS: bool;

    /// The length and the meaning of the code that this text starts with, if it starts with any.
    fn code(text: &str) -> Option<(Option<usize>, Code)>;

    fn is_component(name: &str) -> bool;

    fn attribute(written: Written<'_>) -> Meaning;

    /// What to do with an element at the top of the file.
    fn top_level(_name: &str, _attributes: &[Written<'_>]) -> Result<TopLevel, Unjudged> {
        Ok(TopLevel::Markup)
    }
}

pub(super) enum Code {
    Text,
    Markup,
    Nothing,
    OpenBlock,
    NextBranch,
    CloseBlock,
}

#[derive(PartialEq)]
pub(super) enum TopLevel {
    Markup,
    Other,
}

/// An attribute as the source has it.
pub(super) struct Written<'s> {
    pub name: &'s str,
    /// Without its quotes.
    pub value: Option<&'s str>,
    pub span: Range<usize>,
}

pub(super) enum Meaning {
    Attribute(Attribute),
    /// The element may be left out or repeated. Rules may still want to see the attribute.
    Condition(Attribute),
    /// It gives the element its children.
    Content,
}

pub(super) fn translate<F: Framework>(source: &str) -> Result<Translation, Unjudged> {
    let mut reader =
        Reader { source, at: 0, builder: Builder::default(), open: Vec::new(), framework: PhantomData::<F> };
    while reader.at < source.len() {
        reader.read_next()?;
        if reader.open.len() > usize::from(MAX_DEPTH) {
            return Err(Refusal::TooDeep.into());
        }
    }
    Ok(reader.builder.finish())
}

struct Reader<'s, F> {
    source: &'s str,
    at: usize,
    builder: Builder,
    /// The name of each open element, and the builder's depth outside it.
    open: Vec<(&'s str, usize)>,
    framework: PhantomData<F>,
}

impl<'s, F: Framework> Reader<'s, F> {
    fn rest(&self) -> &'s str {
        &self.source[self.at..]
    }

    fn take(&mut self, length: usize) -> &'s str {
        let taken = &self.rest()[..length];
        self.at += length;
        taken
    }

    fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &'s str {
        self.take(run_of(self.rest(), is_wanted))
    }

    fn unclosed(&self, what: &str) -> Unjudged {
        Unjudged::syntax(self.source, self.at, format!("{what} is not closed"))
    }

    fn take_code(&mut self) -> Result<Option<Code>, Unjudged> {
        let Some((length, code)) = F::code(self.rest()) else { return Ok(None) };
        self.take(length.ok_or_else(|| self.unclosed("an expression"))?);
        Ok(Some(code))
    }

    fn read_next(&mut self) -> Result<(), Unjudged> {
        let rest = self.rest();
        if let Some(code) = self.take_code()? {
            self.obey(code);
        } else if rest.starts_with("<!--") {
            self.take(through(rest, "-->"));
        } else if rest.starts_with("</") {
            let tag = self.take(through(rest, ">"));
            self.close(tag[2..].trim_end_matches('>').trim());
        } else if rest.strip_prefix('<').is_some_and(|name| name.starts_with(char::is_alphabetic)) {
            self.start_tag()?;
        } else {
            let first = rest.ceil_char_boundary(1);
            let text = self.take(first + run_of(&rest[first..], |byte| byte != b'<' && byte != b'{'));
            self.builder.text(text);
        }
        Ok(())
    }

    fn obey(&mut self, code: Code) {
        if matches!(code, Code::NextBranch | Code::CloseBlock) {
            self.close(BLOCK);
        }
        match code {
            Code::Text => self.builder.text(&placeholder("")),
            Code::Markup => self.builder.unknown_content(),
            Code::OpenBlock | Code::NextBranch => {
                self.open.push((BLOCK, self.builder.depth()));
                self.builder.open_conditional();
            }
            Code::Nothing | Code::CloseBlock => {}
        }
    }

    /// Closes an element, and any inside it whose end tags were left out.
    fn close(&mut self, name: &str) {
        if let Some(index) = self.open.iter().rposition(|open| open.0 == name) {
            self.builder.close_to(self.open[index].1);
            self.open.truncate(index);
        }
    }

    fn start_tag(&mut self) -> Result<(), Unjudged> {
        let start = self.at;
        let name = &self.take_while(|byte| !byte.is_ascii_whitespace() && !b"/>".contains(&byte))[1..];
        let written = self.attributes()?;
        let closes_itself = self.source[..self.at].ends_with("/>") || VOID_ELEMENTS.contains(&name);
        let is_other_block = self.open.is_empty() && F::top_level(name, &written)? == TopLevel::Other;
        if is_other_block || matches!(name, "script" | "style") {
            let code = self.take(if closes_itself { 0 } else { raw_text(self.rest(), name) });
            self.builder.hides_tools |= declares_tool(code);
            return Ok(());
        }
        self.open.push((name, self.builder.depth()));
        let (mut attributes, mut has_content) = (Vec::new(), false);
        for meaning in written.into_iter().map(F::attribute) {
            match meaning {
                Meaning::Attribute(attribute) => attributes.push(attribute),
                Meaning::Condition(attribute) => {
                    self.builder.open_conditional();
                    attributes.push(attribute);
                }
                Meaning::Content => has_content = true,
            }
        }
        let element = (!F::is_component(name)).then(|| name.to_ascii_lowercase());
        self.builder.open(Tag { name: element, attributes, span: start..self.at });
        if has_content {
            self.builder.unknown_content();
        }
        if closes_itself {
            self.close(name);
        }
        Ok(())
    }

    /// Reads to the end of a start tag.
    fn attributes(&mut self) -> Result<Vec<Written<'s>>, Unjudged> {
        let mut attributes = Vec::new();
        loop {
            self.take_while(|byte| byte.is_ascii_whitespace() || byte == b'/');
            let start = self.at;
            if self.rest().starts_with('>') {
                self.take(1);
                return Ok(attributes);
            }
            let name = self.take_until(|rest| ends_word(rest) || rest.starts_with('='))?;
            let value = match self.rest().trim_ascii_start().strip_prefix('=') {
                Some(after) => {
                    self.at = self.source.len() - after.trim_ascii_start().len();
                    Some(self.value()?)
                }
                None => None,
            };
            attributes.push(Written { name, value, span: start..self.at });
        }
    }

    fn value(&mut self) -> Result<&'s str, Unjudged> {
        let Some(quote) = self.rest().chars().next().filter(|c| matches!(c, '"' | '\'')) else {
            return self.take_until(ends_word);
        };
        self.take(1);
        let value = self.take_until(|rest| rest.starts_with(quote))?;
        self.take(1);
        Ok(value)
    }

    /// Part of a tag, passing over any code in it.
    fn take_until(&mut self, is_end: impl Fn(&str) -> bool) -> Result<&'s str, Unjudged> {
        let start = self.at;
        while !is_end(self.rest()) {
            if !F::HAS_CODE_IN_TAGS || self.take_code()?.is_none() {
                let next = self.rest().chars().next().ok_or_else(|| self.unclosed("a tag"))?;
                self.take(next.len_utf8());
            }
        }
        Ok(&self.source[start..self.at])
    }
}

fn ends_word(rest: &str) -> bool {
    rest.starts_with(|c: char| c.is_ascii_whitespace() || c == '>') || rest.starts_with("/>")
}
