//! The `pattern` attribute: an ECMAScript regular expression with the `v` flag.
//!
//! oxc judges its syntax. Matching is left to fancy-regex, which unlike the ECMAScript engines for
//! Rust has a limit on backtracking, so the syntax tree is rewritten in that crate's dialect.

use oxc_allocator::Allocator;
use oxc_regular_expression::ast::{
    self, BoundaryAssertionKind as Boundary, CharacterClassContents as Member,
    CharacterClassContentsKind as SetOperation, CharacterClassEscapeKind as Escape,
    LookAroundAssertionKind as LookAround, Modifier, Term,
};
use oxc_regular_expression::{LiteralParser, Options};

/// The parser recurses on groups and classes, so a deeper pattern counts as one that does not compile.
const MAX_NESTING: usize = 100;

const WORD: &str = "0-9A-Za-z_";
const SPACE: &str = r"\t-\r\p{Zs}\x{2028}\x{2029}\x{feff}";
const ANYTHING: &str = r"\x00-\x{10ffff}";

/// A `pattern`, ready to match whole values.
pub struct Pattern(fancy_regex::Regex);

impl Pattern {
    /// Why browsers ignore a pattern, if they do.
    pub fn error(source: &str) -> Option<String> {
        with_tree(source, |_| ()).err()
    }

    /// Whether browsers apply it.
    pub fn compiles(source: &str) -> bool {
        Self::error(source).is_none()
    }

    /// `None` if it does not compile, or uses what the model cannot match: classes of strings, the
    /// `m` and `s` modifiers, lone surrogates, or vast repetitions.
    pub fn new(source: &str) -> Option<Self> {
        let rewritten = with_tree(source, |pattern| disjunction(&pattern.body)).ok()??;
        fancy_regex::Regex::new(&format!(r"\A(?:{rewritten})\z")).ok().map(Self)
    }

    /// A value that needs too much backtracking does not match, as in Chromium.
    pub fn matches(&self, value: &str) -> bool {
        self.0.is_match(value).unwrap_or(false)
    }
}

fn with_tree<T>(source: &str, reader: impl FnOnce(&ast::Pattern<'_>) -> T) -> Result<T, String> {
    if nesting(source) > MAX_NESTING {
        return Err(format!("it is nested deeper than the limit of {MAX_NESTING}"));
    }
    // oxc lets this one pass.
    if source.bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1 {
        return Err("it ends in a lone backslash".into());
    }
    let arena = Allocator::default();
    let tree = LiteralParser::new(&arena, source, Some("v"), Options::default()).parse();
    tree.map(|tree| reader(&tree)).map_err(|error| error.to_string())
}

fn nesting(source: &str) -> usize {
    let (mut depth, mut deepest, mut bytes) = (0usize, 0, source.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

fn disjunction(tree: &ast::Disjunction<'_>) -> Option<String> {
    let alternatives = tree.body.iter().map(|alternative| alternative.body.iter().map(term).collect());
    Some(alternatives.collect::<Option<Vec<String>>>()?.join("|"))
}

fn term(tree: &Term<'_>) -> Option<String> {
    Some(match tree {
        Term::Character(c) => character(c),
        Term::Dot(_) => r"[^\n\r\x{2028}\x{2029}]".into(),
        Term::CharacterClassEscape(escape) => class_escape(escape.kind),
        Term::UnicodePropertyEscape(escape) => property(escape),
        Term::CharacterClass(members) => class(members)?,
        Term::BoundaryAssertion(assertion) => match assertion.kind {
            Boundary::Start => r"\A".into(),
            Boundary::End => r"\z".into(),
            Boundary::Boundary => format!("(?:(?<=[{WORD}])(?![{WORD}])|(?<![{WORD}])(?=[{WORD}]))"),
            Boundary::NegativeBoundary => format!("(?:(?<=[{WORD}])(?=[{WORD}])|(?<![{WORD}])(?![{WORD}]))"),
        },
        Term::LookAroundAssertion(assertion) => {
            let opening = match assertion.kind {
                LookAround::Lookahead => "=",
                LookAround::NegativeLookahead => "!",
                LookAround::Lookbehind => "<=",
                LookAround::NegativeLookbehind => "<!",
            };
            format!("(?{opening}{})", disjunction(&assertion.body)?)
        }
        // Greed cannot change whether a whole value matches, outside a lookaround that captures.
        Term::Quantifier(repeat) => {
            let most = repeat.max.map_or(String::new(), |most| most.to_string());
            format!("(?:{}){{{},{most}}}", term(&repeat.body)?, repeat.min)
        }
        Term::CapturingGroup(group) => {
            let name = group.name.map_or(String::new(), |name| format!("?<{name}>"));
            format!("({name}{})", disjunction(&group.body)?)
        }
        Term::IgnoreGroup(group) => {
            let flags = match group.modifiers.as_ref().map(|flags| (flags.enabling, flags.disabling)) {
                None => "",
                Some((Modifier::I, _)) => "i",
                Some((enabling, Modifier::I)) if enabling.is_empty() => "-i",
                Some(_) => return None,
            };
            format!("(?{flags}:{})", disjunction(&group.body)?)
        }
        // In ECMAScript a reference to a group that took no part matches the empty string.
        Term::IndexedReference(reference) => format!(r"(?({0})\k<{0}>|)", reference.index),
        Term::NamedReference(reference) => format!(r"(?(<{0}>)\k<{0}>|)", reference.name),
    })
}

fn character(tree: &ast::Character) -> String {
    format!(r"\x{{{:x}}}", tree.value)
}

fn class_escape(kind: Escape) -> String {
    let members = match kind {
        Escape::D | Escape::NegativeD => "0-9",
        Escape::S | Escape::NegativeS => SPACE,
        Escape::W | Escape::NegativeW => WORD,
    };
    bracket(!matches!(kind, Escape::D | Escape::S | Escape::W), members)
}

fn property(tree: &ast::UnicodePropertyEscape<'_>) -> String {
    let value = tree.value.map_or(String::new(), |value| format!("={value}"));
    bracket(tree.negative, &format!(r"\p{{{}{value}}}", tree.name))
}

fn class(tree: &ast::CharacterClass<'_>) -> Option<String> {
    if tree.body.is_empty() {
        return Some(bracket(!tree.negative, ANYTHING));
    }
    let member = |member: &Member<'_>| match member {
        Member::Character(c) => Some(character(c)),
        Member::CharacterClassRange(range) => {
            Some(format!("{}-{}", character(&range.min), character(&range.max)))
        }
        Member::CharacterClassEscape(escape) => Some(class_escape(escape.kind)),
        Member::UnicodePropertyEscape(escape) => Some(property(escape)),
        Member::NestedCharacterClass(nested) => class(nested),
        Member::ClassStringDisjunction(_) => None,
    };
    let operator = match tree.kind {
        SetOperation::Union => "",
        SetOperation::Intersection => "&&",
        SetOperation::Subtraction => "--",
    };
    Some(bracket(tree.negative, &tree.body.iter().map(member).collect::<Option<Vec<_>>>()?.join(operator)))
}

fn bracket(negated: bool, members: &str) -> String {
    format!("[{}{members}]", if negated { "^" } else { "" })
}
