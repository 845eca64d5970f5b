//! What the fuzzer reports.

use crate::{Input, Signature};

/// One cause, with the smallest input found that shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Made from the signature alone, so it is the same in every run.
    pub id: String,
    /// The fault, what the input needs in order to show it, and how the result is wrong.
    pub signature: Signature,
    /// The reduced input.
    pub input: Input,
    /// Expected and actual.
    pub message: String,
    /// A case file that stands alone, marked as unreviewed.
    pub case_file: String,
    /// A case of the suite that fails in the same way.
    pub suite_case: Option<String>,
    /// Other symptoms that seem to have the same cause.
    pub related: Vec<Finding>,
}
