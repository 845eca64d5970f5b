//! Faults that only a running page shows, placed in its markup beside those that the rules find.

use std::ops::Range;

use webmcp_conform_model::{Document, Element, FormIndex, Refusal};

use crate::diagnostic::Findings;
use crate::{CheckRule, Checked, Diagnostic, LineColumn, catalogue};

pub use crate::catalogue::{
    DEAD_LISTENER, HIDDEN_REVIEW_FORM, NEVER_SETTLES, NO_TOOL_FORMS, PREVENTED_WITHOUT_RESPONSE,
    SCRIPTS_NOT_RUN, VALUE_NOT_KEPT,
};
pub use crate::diagnostic::quoted;

/// The rules that guess from markup what a call would do.
const SETTLED_BY_A_CALL: [&CheckRule; 2] = [HIDDEN_REVIEW_FORM, PREVENTED_WITHOUT_RESPONSE];

/// A fault that has no place in any text yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observed {
    /// The rule that is broken.
    pub rule: &'static CheckRule,
    /// What is at fault.
    pub subject: Subject,
    /// What is wrong.
    pub message: String,
    /// How to fix it.
    pub help: String,
}

/// The part of a page that a fault is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// No one element.
    Page,
    /// The form of the tool with this name.
    Tool(String),
    /// A parameter's first control.
    Parameter {
        /// The tool's name.
        tool: String,
        /// The parameter's name.
        name: String,
    },
}

impl Observed {
    /// As a diagnostic of the whole page, whose span is empty.
    pub fn unplaced(self) -> Diagnostic {
        let (Self { rule, message, help, .. }, start) = (self, LineColumn { line: 1, column: 1 });
        Diagnostic { rule, message, help, span: 0..0, start, end: start, is_rendered: false }
    }
}

impl Checked {
    /// Adds what running showed to the diagnostics of `html`. It takes from `observed` the faults
    /// whose subjects are in the page. `called` names the tools whose calls came to a verdict.
    pub fn add_observed(
        &mut self,
        html: &str,
        observed: &mut Vec<Observed>,
        called: &[String],
    ) -> Result<(), Refusal> {
        let document = Document::parse(html)?;
        let guessed: Vec<_> = called
            .iter()
            .filter_map(|tool| form_of(&document, tool))
            .map(|form| form.start_tag(html))
            .collect();
        self.diagnostics.retain(|found| {
            !SETTLED_BY_A_CALL.contains(&found.rule)
                || !guessed.iter().any(|tag| tag.contains(&found.span.start))
        });
        let mut findings = Findings::new(html);
        observed.retain(|fault| {
            let span = span_of(&fault.subject, &document, html);
            span.map(|span| findings.add_at(fault.rule, span, fault.message.clone(), fault.help.clone()))
                .is_none()
        });
        self.diagnostics.extend(findings.finish()?);
        self.diagnostics.sort_by_key(|found| found.span.start);
        Ok(())
    }

    /// For a file, keeps the diagnostics that still hold once its scripts have run, and takes their
    /// counterparts out of `rendered`: a place in the file is of more use to its author.
    pub fn keep_confirmed(&mut self, rendered: &mut Vec<Diagnostic>) {
        self.diagnostics.retain(|found| {
            let same =
                rendered.iter().position(|other| other.rule == found.rule && other.message == found.message);
            same.map(|index| rendered.remove(index)).is_some() || found.rule == catalogue::MALFORMED_BYTES
        });
    }
}

fn form_of<'d>(document: &'d Document, tool: &str) -> Option<Element<'d>> {
    document.forms().find(|form| form.attribute("toolname") == Some(tool))
}

fn span_of(subject: &Subject, document: &Document, html: &str) -> Option<Range<usize>> {
    match subject {
        Subject::Page => Some(0..0),
        Subject::Tool(tool) => Some(form_of(document, tool)?.start_tag(html)),
        Subject::Parameter { tool, name } => {
            let form = form_of(document, tool)?;
            let forms = FormIndex::around([form]);
            let mut controls = forms.controls(form).iter().map(|(control, _)| *control);
            let named = controls.find(|control| control.attribute("name").map(str::trim) == Some(name));
            Some(named.unwrap_or(form).start_tag(html))
        }
    }
}
