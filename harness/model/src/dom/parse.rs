//! Text to tree, within limits.

use std::cell::Cell;

use html5ever::interface::TreeSink;
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::{
    BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts,
};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{TokenizerResult, local_name};

use super::crowding::attributes_in_first_tag;
use super::sink::Sink;
use super::{Data, Document, NodeId, form_tags};

/// The largest page, in bytes.
pub const MAX_PAGE_BYTES: usize = 16 << 20;
/// The deepest nesting of elements. The parser's time for each tag grows with the depth.
pub const MAX_DEPTH: u16 = 2048;
/// The most nodes. Misnested markup can make far more nodes than it has tags.
pub const MAX_NODES: usize = 4_000_000;
/// The most attributes in a tag. The tokenizer compares each with all before it.
pub const MAX_ATTRIBUTES: usize = 1024;
/// The most memory for attributes. No page reaches it unless misnested markup has them copied.
pub(super) const MAX_ATTRIBUTE_BYTES: usize = 128 << 20;

/// The tokenizer gets this much at a time, so that a tag with no end in sight can be looked at.
const CHUNK: usize = 32 << 10;

/// Why the model will not read a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the page is larger than the limit of {} MiB", MAX_PAGE_BYTES >> 20)]
    TooLarge,
    #[error("elements are nested deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    #[error("the page makes more than the limit of {MAX_NODES} nodes")]
    TooManyNodes,
    #[error("a tag has more than the limit of {MAX_ATTRIBUTES} attributes")]
    TooManyAttributes,
    #[error("misnested markup copies attributes past the limit of {} MiB", MAX_ATTRIBUTE_BYTES >> 20)]
    TooManyCopies,
    #[error("the page is not UTF-8 and declares no other encoding; save it as UTF-8 or add <meta charset>")]
    UnknownEncoding,
}

impl Document {
    /// Parses a page as a browser with scripting enabled would, without running any script.
    pub fn parse(html: &str) -> Result<Self, Refusal> {
        if html.len() > MAX_PAGE_BYTES {
            return Err(Refusal::TooLarge);
        }
        let mut document = Self::with_capacity(16 + html.len() / 32);
        let builder = TreeBuilder::new(Sink::new(&mut document, Self::ROOT), TreeBuilderOpts::default());
        feed(builder, TokenizerOpts::default(), html)?;
        Ok(document)
    }

    /// The nodes that markup makes as the content of `parent`. They are not yet in the page.
    pub(crate) fn parse_fragment(&mut self, parent: NodeId, html: &str) -> Option<Vec<NodeId>> {
        let context = self.as_element(parent)?;
        let form =
            std::iter::once(context).chain(context.ancestors()).find(|outer| outer.is(local_name!("form")));
        let (form, quirks_mode) = (form.map(|form| form.id()), self.quirks);
        let top = self.create(Data::Fragment { template: None });
        let options = TreeBuilderOpts { quirks_mode, ..TreeBuilderOpts::default() };
        let builder = TreeBuilder::new_for_fragment(Sink::new(self, top), parent, form, options);
        let initial_state = Some(builder.tokenizer_state_for_context_elem(true));
        feed(builder, TokenizerOpts { initial_state, ..TokenizerOpts::default() }, html).ok()?;
        // The parser puts the nodes inside an `html` element of its own.
        Some(self.children(self.node(top).first_child?))
    }
}

fn feed(builder: TreeBuilder<NodeId, Sink<'_>>, options: TokenizerOpts, html: &str) -> Result<(), Refusal> {
    let (input, whole) = (BufferQueue::default(), StrTendril::from_slice(html));
    let start = html.len() - html.strip_prefix('\u{feff}').unwrap_or(html).len();
    let guard =
        Guard { builder, input: &input, fed: start.into(), heard: 0.into(), is_crowded: false.into() };
    // html5ever would drop a U+FEFF each time it resumes, such as after a script.
    let tokenizer = Tokenizer::new(guard, TokenizerOpts { discard_bom: false, ..options });
    let (guard, mut inspected) = (&tokenizer.sink, None);
    while guard.fed.get() < html.len() {
        let (from, heard) = (guard.fed.get(), guard.heard.get());
        guard.fed.set(html.floor_char_boundary(from + CHUNK));
        input.push_back(whole.subtendril(from as u32, (guard.fed.get() - from) as u32));
        while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {
            guard.check()?;
        }
        if guard.heard.get() == heard && inspected.replace(heard) != Some(heard) {
            let unread = &html[guard.builder.sink.source.get().1 as usize..];
            guard.is_crowded.set(attributes_in_first_tag(unread) > MAX_ATTRIBUTES);
            guard.check()?;
        }
    }
    tokenizer.end();
    guard.check()
}

/// Stands between the tokenizer and the tree builder, to stop at a limit and to note offsets.
struct Guard<'d, 'i> {
    builder: TreeBuilder<NodeId, Sink<'d>>,
    input: &'i BufferQueue,
    /// The bytes that have been put into `input`.
    fed: Cell<usize>,
    /// The tokens that have come out, errors aside.
    heard: Cell<usize>,
    is_crowded: Cell<bool>,
}

impl Guard<'_, '_> {
    fn check(&self) -> Result<(), Refusal> {
        let (sink, document) = (&self.builder.sink, self.builder.sink.document.borrow());
        if sink.deepest.get() > MAX_DEPTH {
            Err(Refusal::TooDeep)
        } else if document.nodes.len() > MAX_NODES {
            Err(Refusal::TooManyNodes)
        } else if document.attributes.bytes() > MAX_ATTRIBUTE_BYTES {
            Err(Refusal::TooManyCopies)
        } else if self.is_crowded.get() {
            Err(Refusal::TooManyAttributes)
        } else {
            Ok(())
        }
    }

    fn offset(&self) -> u32 {
        (self.fed.get() - self.input.peek_front_chunk_mut().map_or(0, |rest| rest.len())) as u32
    }
}

impl TokenSink for Guard<'_, '_> {
    type Handle = NodeId;

    fn process_token(&self, mut token: Token, line: u64) -> TokenSinkResult<NodeId> {
        self.heard.update(|heard| heard + usize::from(!matches!(token, Token::ParseError(_))));
        if matches!(token, Token::TagToken(_) | Token::CommentToken(_) | Token::DoctypeToken(_)) {
            self.builder.sink.source.update(|(_, last)| (last, self.offset()));
        }
        if let Token::TagToken(tag) = &mut token {
            self.is_crowded.set(tag.attrs.len() > MAX_ATTRIBUTES);
            if self.check().is_err() {
                // The only way to make the tokenizer return.
                return TokenSinkResult::Script(self.builder.sink.get_document());
            }
            lower_shadow_mode(tag);
        }
        match token {
            Token::TagToken(tag) if tag.name == local_name!("form") => {
                form_tags::process(&self.builder, tag, line)
            }
            token => self.builder.process_token(token, line),
        }
    }

    fn end(&self) {
        self.builder.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }
}

/// HTML reads `shadowrootmode` in any case, but html5ever only in lower case.
fn lower_shadow_mode(tag: &mut Tag) {
    if tag.kind == TagKind::StartTag && tag.name == local_name!("template") {
        for mode in tag.attrs.iter_mut().filter(|a| a.name.local == local_name!("shadowrootmode")) {
            mode.value = mode.value.to_ascii_lowercase().into();
        }
    }
}
