//! How large a page may be, and how much it may cost once it is parsed.

use std::cell::Cell;

/// The largest page, in bytes.
pub const MAX_PAGE_BYTES: usize = 16 << 20;
/// The deepest nesting of elements. The parser's time for each tag grows with the depth.
pub const MAX_DEPTH: u16 = 2048;
/// The most nodes. Misnested markup can make far more nodes than it has tags.
pub const MAX_NODES: usize = 4_000_000;
/// The most attributes in a tag. The tokenizer compares each with all before it.
pub const MAX_ATTRIBUTES: usize = 1024;
/// The most text that a page may expand to, counted as JSON.
pub const MAX_EXPANSION_BYTES: usize = 64 << 20;
/// The most diagnostics that `check` gives for one page.
pub const MAX_DIAGNOSTICS: usize = 100_000;
/// The deepest nesting of groups and classes in a `pattern`. Its parser recurses on them.
pub(crate) const MAX_PATTERN_NESTING: usize = 100;
/// The most groups in a `pattern`. Browsers have limits of their own above this.
pub(crate) const MAX_PATTERN_GROUPS: usize = 1000;
/// The most memory for attributes. No page reaches it unless misnested markup has them copied.
pub(crate) const MAX_ATTRIBUTE_BYTES: usize = 128 << 20;

/// The reads that any page is allowed, and those that each of its bytes adds.
const BASE_READS: usize = 128_000_000;
const READS_PER_BYTE: usize = 32;
/// So much text costs as much to go through as one node does.
const BYTES_PER_READ: usize = 4;

/// Why the model will not read a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It is past [`MAX_PAGE_BYTES`].
    #[error("the page is larger than the limit of {} MiB", MAX_PAGE_BYTES >> 20)]
    TooLarge,
    /// It is past [`MAX_DEPTH`].
    #[error("elements are nested deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    /// It is past [`MAX_NODES`].
    #[error("the page makes more than the limit of {MAX_NODES} nodes")]
    TooManyNodes,
    /// A tag is past [`MAX_ATTRIBUTES`].
    #[error("a tag has more than the limit of {MAX_ATTRIBUTES} attributes")]
    TooManyAttributes,
    /// The parser copies too much while it mends misnested tags.
    #[error("misnested markup copies attributes past the limit of {} MiB", MAX_ATTRIBUTE_BYTES >> 20)]
    TooManyCopies,
    /// It is past [`MAX_EXPANSION_BYTES`].
    #[error(
        "the page expands past the limit of {} MiB, as when many controls repeat a long label or description",
        MAX_EXPANSION_BYTES >> 20
    )]
    TooMuchText,
    /// The same parts of it would have to be read too many times.
    #[error(
        "the page is past the limit on work, as when many labels or controls share the same large content"
    )]
    TooMuchWork,
    /// The model cannot tell whether a browser would compile one of its patterns.
    #[error(
        "a pattern is past the limit of {MAX_PATTERN_GROUPS} groups, nested {MAX_PATTERN_NESTING} deep, with counts \
         of 15 digits and no escapes in their names"
    )]
    PatternTooComplex,
    /// It is past [`MAX_DIAGNOSTICS`].
    #[error("the page has more than the limit of {MAX_DIAGNOSTICS} diagnostics")]
    TooManyDiagnostics,
    /// Its bytes are no text that a browser could read the same way everywhere.
    #[error("the page is not UTF-8 and declares no other encoding; save it as UTF-8 or add <meta charset>")]
    UnknownEncoding,
    /// A browser would find no tags in it.
    #[error("the page's tags hold NUL characters, as in UTF-16 with no byte order mark; save it as UTF-8")]
    NulCharacters,
}

/// The memory that some documents hold.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub nodes: usize,
    pub attribute_bytes: usize,
}

impl Size {
    pub fn check(self) -> Result<(), Refusal> {
        if self.nodes > MAX_NODES {
            Err(Refusal::TooManyNodes)
        } else if self.attribute_bytes > MAX_ATTRIBUTE_BYTES {
            Err(Refusal::TooManyCopies)
        } else {
            Ok(())
        }
    }
}

/// What is left of the work and the text that one answer about a page may cost.
///
/// Every read of a document draws on it, so no caller needs a limit of its own. Once it is spent the
/// document reads as empty, which ends whatever is under way, and [`Budget::check`] refuses the answer.
pub(crate) struct Budget {
    allowed_reads: usize,
    reads: Cell<usize>,
    text: Cell<usize>,
    refusal: Cell<Option<Refusal>>,
}

impl Budget {
    pub fn for_page(bytes: usize) -> Self {
        let allowed_reads = BASE_READS + bytes * READS_PER_BYTE;
        Self {
            allowed_reads,
            reads: allowed_reads.into(),
            text: MAX_EXPANSION_BYTES.into(),
            refusal: None.into(),
        }
    }

    /// Starts on another answer. A page that has been refused stays so.
    pub fn renew(&self) {
        if self.refusal.get().is_none() {
            self.reads.set(self.allowed_reads);
            self.text.set(MAX_EXPANSION_BYTES);
        }
    }

    /// Pays for going through some nodes, and says whether they may be read.
    #[inline]
    pub fn read_nodes(&self, count: usize) -> bool {
        self.take(&self.reads, count, Refusal::TooMuchWork)
    }

    /// Pays for going through some text, and says whether it may be read.
    #[inline]
    pub fn read_text(&self, bytes: usize) -> bool {
        self.read_nodes(1 + bytes / BYTES_PER_READ)
    }

    /// Pays for bytes of the answer.
    pub fn write(&self, bytes: usize) {
        self.take(&self.text, bytes, Refusal::TooMuchText);
    }

    /// Pays for a string of the answer, in which a control character takes up to six bytes.
    pub fn write_text(&self, text: &str) {
        self.write(text.len() + 5 * text.bytes().filter(|byte| *byte < b' ').count());
    }

    #[inline]
    fn take(&self, account: &Cell<usize>, amount: usize, refusal: Refusal) -> bool {
        let left = account.get().checked_sub(amount);
        match left {
            Some(left) => account.set(left),
            None => self.refuse(refusal),
        }
        left.is_some()
    }

    #[cold]
    pub fn refuse(&self, refusal: Refusal) {
        self.refusal.update(|first| first.or(Some(refusal)));
        self.reads.set(0);
    }

    pub fn check(&self) -> Result<(), Refusal> {
        self.refusal.get().map_or(Ok(()), Err)
    }
}
