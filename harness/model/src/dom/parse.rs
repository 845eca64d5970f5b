//! Text to tree, within limits.

use html5ever::interface::TreeSink;
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::{
    BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts,
};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{TokenizerResult, local_name};

use super::sink::Sink;
use super::{Data, Document, NodeId};

/// The largest page, in bytes.
pub const MAX_PAGE_BYTES: usize = 16 << 20;
/// The deepest nesting of elements. The parser's time for each tag grows with the depth.
pub const MAX_DEPTH: u16 = 2048;
/// The most nodes. Misnested markup can make far more nodes than it has tags.
pub const MAX_NODES: usize = 4_000_000;

/// Why the model will not read a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the page is larger than the limit of {} MiB", MAX_PAGE_BYTES >> 20)]
    TooLarge,
    #[error("elements are nested deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    #[error("the page makes more than the limit of {MAX_NODES} nodes")]
    TooManyNodes,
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
    let input = BufferQueue::default();
    let offset = || (html.len() - input.peek_front_chunk_mut().map_or(0, |rest| rest.len())) as u32;
    // html5ever would drop a U+FEFF each time it resumes, such as after a script.
    let tokenizer = Tokenizer::new(Guard(builder, &offset), TokenizerOpts { discard_bom: false, ..options });
    input.push_back(StrTendril::from_slice(html.strip_prefix('\u{feff}').unwrap_or(html)));
    while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {
        tokenizer.sink.check()?;
    }
    tokenizer.end();
    tokenizer.sink.check()
}

/// Stands between the tokenizer and the tree builder, to stop at a limit and to note offsets.
struct Guard<'d, 'i>(TreeBuilder<NodeId, Sink<'d>>, &'i dyn Fn() -> u32);

impl Guard<'_, '_> {
    fn check(&self) -> Result<(), Refusal> {
        let sink = &self.0.sink;
        if sink.deepest.get() > MAX_DEPTH {
            Err(Refusal::TooDeep)
        } else if sink.document.borrow().nodes.len() > MAX_NODES {
            Err(Refusal::TooManyNodes)
        } else {
            Ok(())
        }
    }
}

impl TokenSink for Guard<'_, '_> {
    type Handle = NodeId;

    fn process_token(&self, mut token: Token, line: u64) -> TokenSinkResult<NodeId> {
        if matches!(token, Token::TagToken(_) | Token::CommentToken(_) | Token::DoctypeToken(_)) {
            self.0.sink.source.update(|(_, last)| (last, self.1()));
        }
        if let Token::TagToken(tag) = &mut token {
            if self.check().is_err() {
                // The only way to make the tokenizer return.
                return TokenSinkResult::Script(self.0.sink.get_document());
            }
            lower_shadow_mode(tag);
        }
        self.0.process_token(token, line)
    }

    fn end(&self) {
        self.0.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.0.adjusted_current_node_present_but_not_in_html_namespace()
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
