//! Writes a component's elements as HTML that parses back into the same tree.

use std::ops::Range;

use super::translation::{Translation, placeholder};
use crate::unknowns::{CONDITIONAL, Dialect, SPREAD, UNKNOWN_CONTENT};

/// The elements that a rule knows by name. The parser moves or drops many others, such as a `tr`
/// outside a table, so they all become `div`.
const KNOWN_ELEMENTS: &[&str] = &[
    "form", "input", "select", "textarea", "button", "label", "fieldset", "legend", "option", "optgroup",
    "datalist", "output", "a", "canvas",
];
/// An expression inside one of these gives text, where elsewhere it may give any element.
const HOLD_TEXT: &[&str] = &[
    "label", "legend", "option", "button", "a", "textarea", "p", "span", "small", "strong", "em", "b", "h1",
    "h2", "h3", "h4", "h5", "h6", "style", "title",
];
/// These act by being present, so they cannot have a placeholder for a value.
const FLAGS: &[&str] =
    &["disabled", "readonly", "required", "hidden", "multiple", "toolautosubmit", "contenteditable"];

/// A start tag in a component's source.
pub(super) struct Tag {
    /// In lower case, or `None` for a component.
    pub name: Option<String>,
    pub attributes: Vec<Attribute>,
    pub span: Range<usize>,
}

pub(super) struct Attribute {
    pub name: String,
    pub value: Value,
    pub span: Range<usize>,
}

pub(super) enum Value {
    /// As HTML, with character references. It may hold placeholders.
    Markup(String),
    /// The source of an expression.
    Code(String),
}

impl Attribute {
    pub fn new(name: &str, value: Value, span: Range<usize>) -> Self {
        Self { name: name.to_ascii_lowercase(), value, span }
    }

    /// Something that may supply any attribute that the tag lacks.
    pub fn spread(span: Range<usize>) -> Self {
        Self::new(SPREAD, Value::Markup(String::new()), span)
    }

    /// A handler that does nothing but prevent the submission.
    pub fn preventing_submission(span: Range<usize>) -> Self {
        Self::new("onsubmit", Value::Markup("event.preventDefault()".into()), span)
    }
}

struct Open {
    written: String,
    holds_text: bool,
}

#[derive(Default)]
pub(super) struct Builder {
    current: Translation,
    /// What was being written when each open form began. HTML would drop a form inside another, such
    /// as that of a dialog, so an inner form is written apart.
    outside_forms: Vec<Translation>,
    inner_forms: Translation,
    open: Vec<Open>,
    pub hides_tools: bool,
}

impl Builder {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn open(&mut self, Tag { name, mut attributes, span }: Tag) {
        let has_tool_attribute = attributes.iter().any(|attribute| attribute.name.starts_with("tool"));
        let written = match name.as_deref() {
            None => UNKNOWN_CONTENT,
            Some(name) if KNOWN_ELEMENTS.contains(&name) || name.contains('-') || has_tool_attribute => name,
            Some(_) => "div",
        };
        if name.is_none() {
            self.hides_tools |= attributes.iter().any(|attribute| attribute.name == "toolname");
            // It may hand these on to a label or a button.
            attributes.retain(|attribute| matches!(&*attribute.name, "for" | "form"));
        } else if written == "form" {
            self.outside_forms.push(std::mem::take(&mut self.current));
        }
        self.current.push_at(span.start, &format!("<{written}"));
        if written == "form" && self.outside_forms.len() > 1 {
            self.current.html += &format!(" {CONDITIONAL}");
        }
        attributes.into_iter().for_each(|attribute| self.add_attribute(attribute));
        self.current.push_at(span.end - 1, ">");
        if name.is_none() {
            self.text(&placeholder(""));
        }
        let holds_text = name.as_deref().is_some_and(|name| HOLD_TEXT.contains(&name));
        self.open.push(Open { written: written.into(), holds_text });
    }

    fn add_attribute(&mut self, Attribute { name, value, span }: Attribute) {
        if name.is_empty() || name.contains(|c: char| c.is_whitespace() || "\"'<>/=".contains(c)) {
            return;
        }
        let (prefix, value) = match value {
            Value::Code(_) if FLAGS.contains(&&*name) => (":", String::new()),
            Value::Code(code) => ("", placeholder(&code)),
            Value::Markup(markup) => ("", markup.replace('"', "&quot;")),
        };
        self.current.html.push(' ');
        self.current.push_at(span.start, &format!("{prefix}{name}=\"{value}"));
        self.current.push_at(span.end - 1, "\"");
    }

    /// Opens a part that a condition or a loop may leave out of the page.
    pub fn open_conditional(&mut self) {
        self.current.html += &format!("<div {CONDITIONAL}>");
        self.open.push(Open { written: "div".into(), holds_text: self.holds_text() });
    }

    /// Opens a part that code fills with any elements that it likes.
    pub fn open_unknown(&mut self) {
        self.current.html += &format!("<{UNKNOWN_CONTENT}>{}", placeholder(""));
        self.open.push(Open { written: UNKNOWN_CONTENT.into(), holds_text: false });
    }

    pub fn unknown_content(&mut self) {
        self.open_unknown();
        self.close();
    }

    pub fn holds_text(&self) -> bool {
        self.open.last().is_some_and(|open| open.holds_text)
    }

    /// Adds text that may have character references and placeholders.
    pub fn text(&mut self, markup: &str) {
        self.current.html += &markup.replace('<', "&lt;");
    }

    pub fn close(&mut self) {
        let Some(Open { written, .. }) = self.open.pop() else { return };
        self.current.html += &format!("</{written}>");
        if written == "form" {
            let form = std::mem::replace(&mut self.current, self.outside_forms.pop().unwrap_or_default());
            if self.outside_forms.is_empty() { &mut self.current } else { &mut self.inner_forms }
                .append(form);
        }
    }

    /// Closes elements until only so many are open.
    pub fn close_to(&mut self, depth: usize) {
        (depth..self.depth()).for_each(|_| self.close());
    }

    pub fn finish(mut self) -> Translation {
        self.close_to(0);
        self.current.append(self.inner_forms);
        (self.current.dialect, self.current.hides_tools) = (Dialect::Component, self.hides_tools);
        self.current
    }
}
