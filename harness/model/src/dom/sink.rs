//! Builds a [`Document`] from html5ever's instructions.

use std::borrow::Cow;
use std::cell::{Cell, Ref, RefCell};

use html5ever::interface::{ElemName, ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::tendril::StrTendril;
use html5ever::{Attribute, LocalName, Namespace, QualName, expanded_name, local_name, ns};

use super::{Data, Document, ElementData, NodeId, Span};
use crate::limits::{MAX_ATTRIBUTE_BYTES, MAX_ATTRIBUTES};

/// Chromium's parser makes siblings of elements that would be nested deeper than this.
const FLATTENING_DEPTH: u16 = 512;

/// The built-in elements that can host a shadow root.
const SHADOW_HOSTS: &[&str] = &[
    "article",
    "aside",
    "blockquote",
    "body",
    "div",
    "footer",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "main",
    "nav",
    "p",
    "section",
    "span",
];

/// Hyphenated names that are not custom elements.
const RESERVED_NAMES: &[&str] = &[
    "annotation-xml",
    "color-profile",
    "font-face",
    "font-face-src",
    "font-face-uri",
    "font-face-format",
    "font-face-name",
    "missing-glyph",
];

pub(super) struct Sink<'d> {
    pub document: RefCell<&'d mut Document>,
    /// Stands for the document, so that a fragment can be parsed beside the page.
    top: NodeId,
    /// Where the last two tags or comments ended.
    pub source: Cell<(u32, u32)>,
    pub deepest: Cell<u16>,
}

impl<'d> Sink<'d> {
    pub fn new(document: &'d mut Document, top: NodeId) -> Self {
        Self { document: RefCell::new(document), top, source: Cell::default(), deepest: Cell::new(0) }
    }

    fn insert(&self, mut parent: NodeId, child: NodeOrText<NodeId>, next: Option<NodeId>) {
        let mut document = self.document.borrow_mut();
        let id = match child {
            NodeOrText::AppendText(text) => return document.link_text(parent, text, next),
            NodeOrText::AppendNode(id) => id,
        };
        let depth = depth_of(&document, parent).saturating_add(1);
        // An input is never left open, so it does not count towards the depth.
        let is_input = document.as_element(id).is_some_and(|element| element.is(local_name!("input")));
        let is_flattened = depth - u16::from(is_input) > FLATTENING_DEPTH + 1 && next.is_none();
        if let Data::Element(data) = &mut document.node_mut(id).data {
            data.depth = depth;
            // Chromium does not look for controls outside a form that is still open.
            data.parser_form.take_if(|_| is_flattened);
            self.deepest.set(self.deepest.get().max(depth));
        }
        if is_flattened {
            parent = document.node(parent).parent.unwrap_or(parent);
        }
        document.detach(id);
        document.link(parent, id, next);
    }
}

fn depth_of(document: &Document, id: NodeId) -> u16 {
    match &document.node(id).data {
        Data::Element(data) => data.depth,
        Data::ShadowRoot { host: outer, .. } | Data::Fragment { template: Some(outer) } => {
            depth_of(document, *outer)
        }
        _ => 0,
    }
}

fn can_host_shadow(name: &str) -> bool {
    SHADOW_HOSTS.contains(&name) || (name.contains('-') && !RESERVED_NAMES.contains(&name))
}

pub(super) struct Name<'a>(Ref<'a, ElementData>);

impl ElemName for Name<'_> {
    fn ns(&self) -> &Namespace {
        &self.0.namespace
    }

    fn local_name(&self) -> &LocalName {
        &self.0.name
    }
}

impl std::fmt::Debug for Name<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.expanded().fmt(f)
    }
}

impl TreeSink for Sink<'_> {
    type Handle = NodeId;
    type Output = ();
    type ElemName<'a>
        = Name<'a>
    where
        Self: 'a;

    fn finish(self) {}

    fn parse_error(&self, _: Cow<'static, str>) {}

    fn get_document(&self) -> NodeId {
        self.top
    }

    fn elem_name<'a>(&'a self, target: &'a NodeId) -> Name<'a> {
        Name(Ref::map(self.document.borrow(), |document| match &document.node(*target).data {
            Data::Element(data) => data,
            _ => unreachable!("the parser asks only for the names of elements"),
        }))
    }

    fn create_element(&self, name: QualName, attributes: Vec<Attribute>, flags: ElementFlags) -> NodeId {
        let mut document = self.document.borrow_mut();
        let is_form = name.expanded() == expanded_name!(html "form");
        document.has_frames |= name.local == local_name!("iframe");
        let mut span = Span::default();
        // The parser copies misnested elements, attributes and all. Past the limit the page is refused.
        if document.attributes.bytes() <= MAX_ATTRIBUTE_BYTES {
            for attribute in &attributes {
                document.attributes.push(&mut span, &attribute.name.local, &attribute.value);
            }
        }
        let id = document.create(Data::Element(ElementData {
            name: name.local,
            namespace: name.ns,
            attributes: span,
            inner: None,
            parser_form: None,
            source: self.source.get(),
            depth: 0,
            is_integration_point: flags.mathml_annotation_xml_integration_point,
        }));
        if is_form {
            document.forms.insert(id);
        }
        if flags.template {
            document.data_mut(id).inner = Some(document.create(Data::Fragment { template: Some(id) }));
        }
        id
    }

    fn create_comment(&self, _: StrTendril) -> NodeId {
        self.document.borrow_mut().create(Data::Comment)
    }

    fn create_pi(&self, _: StrTendril, data: StrTendril) -> NodeId {
        self.create_comment(data)
    }

    fn append(&self, parent: &NodeId, child: NodeOrText<NodeId>) {
        self.insert(*parent, child, None);
    }

    fn append_before_sibling(&self, sibling: &NodeId, child: NodeOrText<NodeId>) {
        let parent = self.document.borrow().node(*sibling).parent;
        self.insert(parent.expect("the parser checks that the sibling has a parent"), child, Some(*sibling));
    }

    fn append_based_on_parent_node(&self, table: &NodeId, fallback: &NodeId, child: NodeOrText<NodeId>) {
        let has_parent = self.document.borrow().node(*table).parent.is_some();
        if has_parent { self.append_before_sibling(table, child) } else { self.append(fallback, child) }
    }

    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}

    fn get_template_contents(&self, template: &NodeId) -> NodeId {
        self.document.borrow_mut().data_mut(*template).inner.expect("a template has contents")
    }

    fn same_node(&self, a: &NodeId, b: &NodeId) -> bool {
        a == b
    }

    fn set_quirks_mode(&self, mode: QuirksMode) {
        self.document.borrow_mut().quirks = mode;
    }

    fn add_attrs_if_missing(&self, target: &NodeId, attributes: Vec<Attribute>) {
        self.document.borrow_mut().edit_attributes(*target, |all, span| {
            for Attribute { name, value } in attributes {
                // `html` and `body` collect the attributes of any number of tags.
                if usize::from(span.length) < MAX_ATTRIBUTES && all.get(*span, &name.local).is_none() {
                    all.push(span, &name.local, &value);
                }
            }
        });
    }

    fn associate_with_form(&self, control: &NodeId, form: &NodeId, _: (&NodeId, Option<&NodeId>)) {
        self.document.borrow_mut().data_mut(*control).parser_form = Some(*form);
    }

    fn remove_from_parent(&self, target: &NodeId) {
        self.document.borrow_mut().detach(*target);
    }

    fn reparent_children(&self, from: &NodeId, to: &NodeId) {
        let mut document = self.document.borrow_mut();
        for child in document.children(*from) {
            document.detach(child);
            document.link(*to, child, None);
        }
    }

    fn is_mathml_annotation_xml_integration_point(&self, id: &NodeId) -> bool {
        matches!(&self.document.borrow().node(*id).data, Data::Element(data) if data.is_integration_point)
    }

    fn allow_declarative_shadow_roots(&self, _: &NodeId) -> bool {
        self.top == Document::ROOT
    }

    fn attach_declarative_shadow(&self, host: &NodeId, template: &NodeId, _: &[Attribute]) -> bool {
        let mut document = self.document.borrow_mut();
        let element = document.element(*host);
        if element.shadow_root(true).is_some()
            || !element.html_name().is_some_and(|name| can_host_shadow(name))
        {
            return false;
        }
        document.has_shadow_roots = true;
        let root = Some(document.create(Data::ShadowRoot { host: *host, template: *template }));
        document.data_mut(*host).inner = root;
        document.data_mut(*template).inner = root;
        true
    }
}
