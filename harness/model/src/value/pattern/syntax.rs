//! Parses a pattern with oxc, and mends the few places where it departs from ECMAScript.

use oxc_allocator::Allocator;
use oxc_regular_expression::ast::{Disjunction, Pattern, Term};
use oxc_regular_expression::{LiteralParser, Options};

/// Reads a pattern's syntax tree, or says why it has none.
pub(super) fn with_tree<T>(source: &str, reader: impl FnOnce(&Pattern<'_>) -> T) -> Result<T, String> {
    if source.bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1 {
        return Err("it ends in a lone backslash".into());
    }
    let source = source.replace(r"\p{WSpace}", r"\p{White_Space}").replace(r"\P{WSpace}", r"\P{White_Space}");
    let arena = Allocator::default();
    let parser = LiteralParser::new(&arena, &source, Some("v"), Options::default());
    let tree = parser.parse().map_err(|error| error.to_string())?;
    let mut groups = Groups::default();
    groups.names_in_disjunction(&tree.body)?;
    if groups.highest_reference > groups.count {
        return Err("it refers to a group that does not exist".into());
    }
    Ok(reader(&tree))
}

/// oxc counts `(?i:…)` as a group that captures, and misses some clashes of names.
#[derive(Default)]
struct Groups {
    count: u32,
    highest_reference: u32,
}

type Names<'t> = Result<Vec<&'t str>, &'static str>;

impl Groups {
    fn names_in_disjunction<'t>(&mut self, disjunction: &Disjunction<'t>) -> Names<'t> {
        let mut names = Vec::new();
        for alternative in &disjunction.body {
            let mut terms = alternative.body.iter();
            names.extend(terms.try_fold(Vec::new(), |before, term| together(before, self.names_in(term)?))?);
        }
        Ok(names)
    }

    fn names_in<'t>(&mut self, term: &Term<'t>) -> Names<'t> {
        match term {
            Term::Quantifier(quantifier) => self.names_in(&quantifier.body),
            Term::IgnoreGroup(group) => self.names_in_disjunction(&group.body),
            Term::LookAroundAssertion(assertion) => self.names_in_disjunction(&assertion.body),
            Term::CapturingGroup(group) => {
                self.count += 1;
                together(
                    self.names_in_disjunction(&group.body)?,
                    Vec::from_iter(group.name.map(|name| name.as_str())),
                )
            }
            Term::IndexedReference(reference) => {
                self.highest_reference = self.highest_reference.max(reference.index);
                Ok(Vec::new())
            }
            _ => Ok(Vec::new()),
        }
    }
}

/// The names of groups that can take part in one match.
fn together<'t>(mut first: Vec<&'t str>, second: Vec<&'t str>) -> Names<'t> {
    if second.iter().any(|name| first.contains(name)) {
        return Err("two groups in the same alternative have one name");
    }
    first.extend(second);
    Ok(first)
}
