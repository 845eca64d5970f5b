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
pub mod output;
mod rules;
pub mod running;
mod scripts;
mod source;
mod template;
mod words;

use std::path::Path;

use webmcp_conform_model::{Decoded, Document, Refusal};

pub use catalogue::{CheckRule, RULES, Severity};
pub use diagnostic::Diagnostic;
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
}

/// Everything that is wrong with a page's tool forms, in the order of the source.
pub fn check(page: &str) -> Result<Vec<Diagnostic>, Refusal> {
    Ok(judge(page, None)?.diagnostics)
}

/// Checks a saved file.
pub fn check_file(_name: &Path, file: &Decoded<'_>) -> Result<Checked, Refusal> {
    judge(&file.text, file.warning())
}

/// Checks the DOM of a running page, serialized with its shadow roots as declarative ones.
pub fn check_rendered(html: &str) -> Result<Checked, Refusal> {
    judge(html, None)
}

fn judge(page: &str, malformed: Option<String>) -> Result<Checked, Refusal> {
    let document = Document::parse(page)?;
    let mut findings = diagnostic::Findings::new(page);
    if let Some((message, (start, mark))) = malformed.zip(page.match_indices('\u{fffd}').next()) {
        let help = "save the file in the encoding that it declares, or correct `<meta charset>`";
        findings.add_at(catalogue::MALFORMED_BYTES, start..start + mark.len(), message, help.into());
    }
    let tool_forms = rules::apply(&document, &mut findings);
    document.check_limits()?;
    Ok(Checked { diagnostics: findings.finish()?, tool_forms, scripts: PageScripts::of(&document, page) })
}
