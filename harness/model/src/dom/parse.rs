//! Text to tree, within limits.

use std::cell::Cell;
use std::rc::Rc;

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
use crate::limits::{Budget, MAX_ATTRIBUTES, MAX_DEPTH, MAX_PAGE_BYTES, Refusal};

/// The tokenizer gets this much at a time, so that a tag with no end in sight can be looked at.
const CHUNK: usize = 32 << 10;

impl Document {
    /// Parses a page as a browser with scripting enabled would, without running any script.
    pub fn parse(html: &str) -> Result<Self, Refusal> {
        Self::parse_within(html, Rc::new(Budget::for_page(html.len())))
    }

    /// Parses the document of one of this page's frames, which draws on the same budget.
    pub(crate) fn parse_frame(&self, html: &str) -> Result<Self, Refusal> {
        Self::parse_within(html, self.budget.clone())
    }

    fn parse_within(html: &str, budget: Rc<Budget>) -> Result<Self, Refusal> {
        if html.len() > MAX_PAGE_BYTES {
            return Err(Refusal::TooLarge);
        }
        let mut document = Self::with_capacity(16 + html.len() / 32, budget);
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
        } else if self.is_crowded.get() {
            Err(Refusal::TooManyAttributes)
        } else {
            document.size().check().and(document.check_limits())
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
