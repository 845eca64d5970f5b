//! Tells a page's author what an agent will not see, and where the page departs from Chrome's guide.
//!
//! The reference model decides what registers and what becomes a parameter. This crate explains it.
//!
//! ```
//! let found = webmcp_conform_check::check("<form toolname='find books' tooldescription=Search toolautosubmit>")?;
//! assert_eq!((found[0].rule.name, found[0].start.column), ("invalid-name", 7));
//! # Ok::<(), webmcp_conform_model::Refusal>(())
//! ```

#![warn(missing_docs)]

mod catalogue;
mod diagnostic;
mod languages;
pub mod output;
mod rules;
pub mod running;
mod scripts;
mod source;
mod unknowns;
mod words;

use std::path::Path;

use webmcp_conform_model::{Decoded, Document, Refusal};

use crate::diagnostic::Findings;
use crate::languages::Translation;
use crate::unknowns::{Dialect, Unknowns};

pub use catalogue::{CheckRule, RULES, Severity};
pub use diagnostic::Diagnostic;
pub use languages::{Language, Unjudged, declares_tool};
pub use scripts::{PageScripts, speaks_of_tools};
pub use source::LineColumn;

/// What came of checking one page.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Checked {
    /// In the order of the source.
    pub diagnostics: Vec<Diagnostic>,
    /// How many forms are meant to be tools, whether or not they register.
    pub tool_forms: usize,
    /// The page's scripts, if it has any.
    pub scripts: Option<PageScripts>,
    /// Whether code or a component is given a `toolname`, so that there may be forms that were not judged.
    pub has_unjudged_forms: bool,
}

/// Everything that is wrong with a page's tool forms, in the order of the source.
pub fn check(page: &str) -> Result<Vec<Diagnostic>, Refusal> {
    Ok(judge(page, &languages::translate_page(page), None)?.diagnostics)
}

/// Checks a saved file, in the [language](Language::of) that its name says, or else as HTML.
pub fn check_file(name: &Path, file: &Decoded<'_>) -> Result<Checked, Unjudged> {
    let translation = Language::of(name).unwrap_or(Language::Html).translate(&file.text)?;
    Ok(judge(&file.text, &translation, file.warning())?)
}

/// Checks the DOM of a running page, serialized with its shadow roots as declarative ones.
pub fn check_rendered(html: &str) -> Result<Checked, Refusal> {
    judge(html, &Translation::verbatim(html, Dialect::Rendered), None)
}

fn judge(source: &str, translation: &Translation, malformed: Option<String>) -> Result<Checked, Refusal> {
    let document = Document::parse(&translation.html)?;
    let mut findings = Findings::new(&translation.html);
    let tool_forms =
        rules::apply(&document, &Unknowns::new(&document, translation.dialect, source), &mut findings);
    document.check_limits()?;
    let mut findings = findings.moved_to(source, |span| translation.span_in(source, span));
    if let Some((message, (start, mark))) = malformed.zip(source.match_indices('\u{fffd}').next()) {
        let help = "save the file in the encoding that it declares, or correct `<meta charset>`";
        findings.add_at(catalogue::MALFORMED_BYTES, start..start + mark.len(), message, help.into());
    }
    Ok(Checked {
        diagnostics: findings.finish()?,
        tool_forms,
        scripts: PageScripts::of(&document, source),
        has_unjudged_forms: translation.hides_tools,
    })
}
