//! Where Chromium's parser departs from HTML's: form tags in a shadow root, and in nested forms.

use std::cell::RefCell;

use html5ever::interface::{NodeOrText, Tracer, TreeSink, create_element};
use html5ever::tokenizer::{Tag, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::TreeBuilder;
use html5ever::{LocalName, QualName, local_name, ns};

use super::NodeId;
use super::sink::Sink;

type Builder<'d> = TreeBuilder<NodeId, Sink<'d>>;

/// Processes `<form>` or `</form>`.
pub(super) fn process(builder: &Builder<'_>, tag: Tag, line: u64) -> TokenSinkResult<NodeId> {
    let document = &builder.sink.document;
    let in_template = |open: Vec<NodeId>| {
        let template = open.iter().rposition(|id| is(builder, *id, local_name!("template")))?;
        Some(open[template..].to_vec())
    };
    // Any other template is inert, whatever is parsed into it.
    let has_shadow_roots = document.borrow().has_shadow_roots;
    match (has_shadow_roots.then(|| open_elements(builder)).and_then(in_template), tag.kind) {
        (Some(_), TagKind::StartTag) => open_in_template(builder, tag, line),
        (Some(open), TagKind::EndTag) => close_as_unknown(builder, &open, tag, line),
        (None, TagKind::EndTag) if is_newest_form_nested(builder) => close_nested(builder, tag, line),
        (None, _) => builder.process_token(Token::TagToken(tag), line),
    }
}

fn is(builder: &Builder<'_>, id: NodeId, name: LocalName) -> bool {
    builder.sink.document.borrow().as_element(id).is_some_and(|element| *element.local_name() == name)
}

fn is_newest_form_nested(builder: &Builder<'_>) -> bool {
    let document = builder.sink.document.borrow();
    let form = document.forms.last().filter(|_| document.forms.len() > 1).map(|id| document.element(*id));
    form.is_some_and(|form| form.ancestors().any(|outer| outer.is(local_name!("form"))))
}

/// A tag that closes one form goes on to close the next.
fn close_nested(builder: &Builder<'_>, tag: Tag, line: u64) -> TokenSinkResult<NodeId> {
    let before = open_elements(builder);
    let result = builder.process_token(Token::TagToken(tag.clone()), line);
    let after = open_elements(builder);
    let was_closed = before.iter().any(|id| is(builder, *id, local_name!("form")) && !after.contains(id));
    if was_closed { close_as_unknown(builder, &after, tag, line) } else { result }
}

/// In a table HTML ignores the tag, and Chromium makes an empty form.
fn open_in_template(builder: &Builder<'_>, tag: Tag, line: u64) -> TokenSinkResult<NodeId> {
    let (sink, attributes) = (&builder.sink, tag.attrs.clone());
    let newest = || sink.document.borrow().newest();
    let before = newest();
    let result = builder.process_token(Token::TagToken(tag), line);
    if newest() == before || !is(builder, newest(), local_name!("form")) {
        // A comment goes where the form would.
        let _ = builder.process_token(Token::CommentToken(Default::default()), line);
        let comment = newest();
        let form = create_element(sink, QualName::new(None, ns!(html), local_name!("form")), attributes);
        sink.append_before_sibling(&comment, NodeOrText::AppendNode(form));
    }
    result
}

/// Chromium closes the form as it would an unknown element, so not past an open `div`.
fn close_as_unknown(builder: &Builder<'_>, open: &[NodeId], tag: Tag, line: u64) -> TokenSinkResult<NodeId> {
    let document = &builder.sink.document;
    let is_form = |id: &&NodeId| is(builder, **id, local_name!("form"));
    let Some(&form) = open.iter().rfind(is_form) else { return TokenSinkResult::Continue };
    let unknown = LocalName::from("a form");
    document.borrow_mut().data_mut(form).name = unknown.clone();
    let result = builder.process_token(Token::TagToken(Tag { name: unknown, ..tag }), line);
    document.borrow_mut().data_mut(form).name = local_name!("form");
    result
}

/// The stack of open elements, with the formatting elements after it.
fn open_elements(builder: &Builder<'_>) -> Vec<NodeId> {
    struct Handles(RefCell<Vec<NodeId>>);

    impl Tracer for Handles {
        type Handle = NodeId;

        fn trace_handle(&self, node: &NodeId) {
            self.0.borrow_mut().push(*node);
        }
    }

    let handles = Handles(RefCell::default());
    builder.trace_handles(&handles);
    let mut handles = handles.0.into_inner();
    // From the head on come the builder's other pointers. A fragment has no head, and is left alone.
    handles.truncate(handles.iter().rposition(|id| is(builder, *id, local_name!("head"))).unwrap_or(0));
    handles
}
