//! The `pattern` attribute: an ECMAScript regular expression with the `v` flag.

use regress::{Flags, backends};

/// regress needs `u` as well as `v` to refuse all that browsers refuse.
const FLAGS: &str = "uv";

/// A `pattern` that compiles.
pub struct Pattern;

impl Pattern {
    /// Why browsers ignore a pattern, if they do.
    pub fn error(source: &str) -> Option<String> {
        // Parsing finds every error, and costs a fraction of compiling.
        backends::try_parse(source.chars().map(u32::from), Flags::from(FLAGS)).err().map(|error| error.text)
    }

    pub fn compiles(source: &str) -> bool {
        Self::error(source).is_none()
    }
}
