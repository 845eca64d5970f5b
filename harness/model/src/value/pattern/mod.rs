//! The `pattern` attribute: an ECMAScript regular expression with the `v` flag.
//!
//! oxc judges its syntax. The matcher is our own, because Rust's ECMAScript engines cannot stop a
//! pattern that backtracks for ever, and the other engines treat captures and classes differently.

mod characters;
mod matcher;
mod program;
mod syntax;

use self::matcher::Matcher;
use self::program::Program;
use self::syntax::with_tree;
use crate::limits::{MAX_PATTERN_GROUPS, MAX_PATTERN_NESTING};
use crate::{Element, Refusal};

/// Browsers fail to run a pattern of a few times this many bytes, and then match nothing.
const LONGEST_MATCHED: usize = 8192;

/// A control's `pattern`, if it compiles.
#[derive(Clone, Copy)]
pub struct Pattern<'d> {
    control: Element<'d>,
    source: &'d str,
}

impl<'d> Pattern<'d> {
    /// A control's pattern, or why browsers ignore it. `None` if it has no such attribute.
    pub fn of(control: Element<'d>) -> Option<Result<Self, String>> {
        let source = control.attribute("pattern")?;
        let pattern = is_within_limits(source).then(|| with_tree(source, |_| Self { control, source }));
        // oxc refuses a count past 2^53, which browsers take.
        let has_vast_number = || source.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > 15);
        let judged = pattern.filter(|pattern| pattern.is_ok() || !has_vast_number());
        if judged.is_none() {
            control.document().budget().refuse(Refusal::PatternTooComplex);
        }
        judged
    }

    /// The attribute's text.
    pub fn source(self) -> &'d str {
        self.source
    }

    /// Whether the whole value matches, or `None` if browsers may differ: when it takes so much
    /// backtracking that they give up, or depends on their version of Unicode.
    pub fn matches(self, value: &str) -> Option<bool> {
        let budget = self.control.document().budget();
        if self.source.len() > LONGEST_MATCHED || !budget.read_nodes(self.source.len()) {
            return None;
        }
        let text: Vec<_> = value.chars().collect();
        with_tree(self.source, |tree| Matcher::new(&Program::of(tree), &text, budget).matches()).ok()?
    }
}

fn is_within_limits(source: &str) -> bool {
    let (mut depth, mut deepest, mut groups, mut bytes) = (0usize, 0, 0, source.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
        groups += usize::from(byte == b'(');
    }
    // oxc compares the names of groups without decoding their escapes.
    let has_escape = |rest: &str| {
        rest.trim_start_matches(|c: char| c.is_alphanumeric() || "_$".contains(c)).starts_with(r"\u")
    };
    let has_escaped_name =
        ["(?<", r"\k<"].iter().any(|opening| source.split(opening).skip(1).any(has_escape));
    deepest <= MAX_PATTERN_NESTING && groups <= MAX_PATTERN_GROUPS && !has_escaped_name
}
