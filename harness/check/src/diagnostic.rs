//! What a rule has to say, and where.

use std::ops::Range;

use serde::ser::{Serialize, SerializeStruct, Serializer};
use webmcp_conform_model::{Element, MAX_DIAGNOSTICS, Refusal};
use webmcp_conform_system::text;

use crate::{CheckRule, LineColumn, source};

/// One fault of a page.
#[derive(Debug)]
pub struct Diagnostic {
    /// The rule that is broken.
    pub rule: &'static CheckRule,
    /// What is wrong.
    pub message: String,
    /// How to fix it.
    pub help: String,
    /// The bytes of the tag or attribute at fault. It is empty if the fault is the whole page's.
    pub span: Range<usize>,
    /// The span's first character.
    pub start: LineColumn,
    /// Just after the last character.
    pub end: LineColumn,
    /// Whether the span is in the markup that a browser rendered, and so in no file.
    pub is_rendered: bool,
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Diagnostic", 8 + usize::from(self.is_rendered))?;
        fields.serialize_field("rule", self.rule.name)?;
        fields.serialize_field("severity", &self.rule.severity)?;
        fields.serialize_field("line", &self.start.line)?;
        fields.serialize_field("column", &self.start.column)?;
        fields.serialize_field("endLine", &self.end.line)?;
        fields.serialize_field("endColumn", &self.end.column)?;
        fields.serialize_field("message", &self.message)?;
        fields.serialize_field("help", &self.help)?;
        if self.is_rendered {
            fields.serialize_field("rendered", &true)?;
        }
        fields.end()
    }
}

/// An element's start tag, or one attribute of it.
pub(crate) struct Place<'a>(Element<'a>, Option<&'a str>);

impl<'a> From<Element<'a>> for Place<'a> {
    fn from(element: Element<'a>) -> Self {
        Self(element, None)
    }
}

impl<'a> From<(Element<'a>, &'a str)> for Place<'a> {
    fn from((element, attribute): (Element<'a>, &'a str)) -> Self {
        Self(element, Some(attribute))
    }
}

/// The diagnostics of one page, as the rules find them.
pub(crate) struct Findings<'p> {
    page: &'p str,
    found: Vec<Diagnostic>,
}

impl<'p> Findings<'p> {
    pub fn new(page: &'p str) -> Self {
        Self { page, found: Vec::new() }
    }

    pub fn add<'a>(
        &mut self,
        rule: &'static CheckRule,
        place: impl Into<Place<'a>>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        let Place(element, attribute) = place.into();
        if self.is_full() || element.document().check_limits().is_err() {
            return;
        }
        let tag = element.start_tag(self.page);
        let span = attribute.and_then(|name| source::attribute(self.page, tag.clone(), name)).unwrap_or(tag);
        self.add_at(rule, span, message.into(), help.into());
    }

    pub fn add_at(&mut self, rule: &'static CheckRule, span: Range<usize>, message: String, help: String) {
        let (start, end) = Default::default();
        self.found.push(Diagnostic { rule, message, help, span, start, end, is_rendered: false });
    }

    fn is_full(&self) -> bool {
        self.found.len() > MAX_DIAGNOSTICS
    }

    /// The source from one start tag to a later one.
    pub fn source_between(&self, first: Element<'_>, second: Element<'_>) -> &'p str {
        self.page.get(first.start_tag(self.page).end..second.start_tag(self.page).start).unwrap_or_default()
    }

    /// The same findings, placed in the text that the page was made from.
    pub fn moved_to(mut self, source: &str, span_in: impl Fn(Range<usize>) -> Range<usize>) -> Findings<'_> {
        self.found.iter_mut().for_each(|found| found.span = span_in(found.span.clone()));
        Findings { page: source, found: self.found }
    }

    /// Sorts the diagnostics and gives them their positions.
    pub fn finish(mut self) -> Result<Vec<Diagnostic>, Refusal> {
        if self.is_full() {
            return Err(Refusal::TooManyDiagnostics);
        }
        self.found.sort_by_key(|found| (found.span.start, found.rule.severity));
        let ends = self
            .found
            .iter_mut()
            .flat_map(|found| [(found.span.start, &mut found.start), (found.span.end, &mut found.end)]);
        source::locate(self.page, ends.collect());
        Ok(self.found)
    }
}

/// The page's own text as part of a message: short, on one line, and harmless on a terminal.
pub fn quoted(own: &str) -> String {
    format!("`{}`", text::printable(&text::shorten(own, 60)).replace('\n', "\\n"))
}
