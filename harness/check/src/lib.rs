//! Tells a page's author what an agent will not see, and where the page departs from Chrome's guide.
//!
//! The reference model decides what registers and what becomes a parameter. This crate explains it.
//!
//! ```
//! let found = webmcp_conform_check::check("<form toolname='find books' tooldescription=Search toolautosubmit>")?;
//! assert_eq!((found[0].rule.name, found[0].start.column), ("invalid-name", 7));
//! # Ok::<(), webmcp_conform_model::Refusal>(())
//! ```

mod catalogue;
mod diagnostic;
pub mod output;
mod rules;
mod source;
mod template;
mod words;

use webmcp_conform_model::{Document, Refusal};

pub use catalogue::{RULES, Rule, Severity};
pub use diagnostic::Diagnostic;
pub use source::Position;

/// Everything that is wrong with a page's tool forms, in the order of the source.
pub fn check(page: &str) -> Result<Vec<Diagnostic>, Refusal> {
    let document = Document::parse(page)?;
    let mut findings = diagnostic::Findings::new(page);
    rules::apply(&document, &mut findings);
    Ok(findings.finish())
}
