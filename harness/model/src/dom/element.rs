//! Reading an element and its surroundings.

use std::borrow::Cow;
use std::ops::Range;

use html5ever::{LocalName, ns};

use super::{Data, Document, ElementData, NodeId};

/// An element, borrowed from its document.
#[derive(Clone, Copy)]
pub struct Element<'d> {
    document: &'d Document,
    id: NodeId,
    data: &'d ElementData,
}

/// What an element holds, comments aside.
pub enum Child<'d> {
    /// A child element.
    Element(Element<'d>),
    /// A text node.
    Text(&'d str),
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<'d> Element<'d> {
    pub(super) fn new(document: &'d Document, id: NodeId, data: &'d ElementData) -> Self {
        Self { document, id, data }
    }

    /// Its id among its document's nodes, which is not its `id` attribute.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// The document that it was made in.
    pub fn document(self) -> &'d Document {
        self.document
    }

    /// Where its start tag is in `page`, the text that it was parsed from.
    pub fn start_tag(self, page: &str) -> Range<usize> {
        let (after, end) = (self.data.source.0 as usize, self.data.source.1 as usize);
        self.document.budget.read_text(end - after);
        // Only text lies between the markup before and this tag, and text cannot hold what opens a tag.
        let opens_tag = |pair: &[u8]| pair[0] == b'<' && pair[1].is_ascii_alphabetic();
        after + page.as_bytes()[after..end].windows(2).position(opens_tag).unwrap_or(0)..end
    }

    /// Its name, in any namespace.
    pub fn local_name(self) -> &'d LocalName {
        &self.data.name
    }

    /// Its name, unless it is SVG or MathML.
    pub fn html_name(self) -> Option<&'d LocalName> {
        (self.data.namespace == ns!(html)).then_some(&self.data.name)
    }

    /// Whether it is the HTML element of this name.
    pub fn is(self, name: LocalName) -> bool {
        self.html_name() == Some(&name)
    }

    /// Names and values, in source order.
    pub fn attributes(self) -> impl Iterator<Item = (&'d str, &'d str)> {
        let attributes = self.document.attributes.of(self.data.attributes);
        attributes.take_while(move |(name, value)| self.document.budget.read_text(name.len() + value.len()))
    }

    /// The value of an attribute, whose name is given in lower case.
    #[inline]
    pub fn attribute(self, name: &str) -> Option<&'d str> {
        let value = self.document.attributes.get(self.data.attributes, name);
        let cost = usize::from(self.data.attributes.length) + value.map_or(0, str::len);
        let is_paid = self.document.budget.read_text(cost);
        value.filter(|_| is_paid)
    }

    /// Whether it has this attribute.
    #[inline]
    pub fn has(self, name: &str) -> bool {
        self.document.budget.read_text(self.data.attributes.length.into())
            && self.document.attributes.get(self.data.attributes, name).is_some()
    }

    /// An attribute's value, unless it is missing or empty.
    pub fn non_empty(self, name: &str) -> Option<&'d str> {
        self.attribute(name).filter(|value| !value.is_empty())
    }

    /// Whether an enumerated attribute has this keyword, in any case.
    pub fn has_keyword(self, name: &str, keyword: &str) -> bool {
        self.attribute(name).is_some_and(|value| value.eq_ignore_ascii_case(keyword))
    }

    /// `parentElement`
    pub fn parent(self) -> Option<Self> {
        self.document.as_element(self.document.node(self.id).parent?)
    }

    /// Nearest first, within its own tree.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |element| element.parent())
            .take_while(move |_| self.document.budget.read_nodes(1))
    }

    /// Nearest first.
    pub fn earlier_siblings(self) -> impl Iterator<Item = Self> {
        let previous = move |id: &NodeId| self.document.node(*id).previous;
        std::iter::successors(previous(&self.id), previous)
            .take_while(move |_| self.document.budget.read_nodes(1))
            .filter_map(move |id| self.document.as_element(id))
    }

    /// In tree order.
    pub fn children(self) -> impl Iterator<Item = Child<'d>> {
        self.document.nodes_below(self.id, |_| false).filter_map(move |id| {
            match &self.document.node(id).data {
                Data::Text(text) => Some(Child::Text(text)),
                _ => self.document.as_element(id).map(Child::Element),
            }
        })
    }

    /// In tree order, within its own tree.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.descendants_entering(|_| true)
    }

    /// In tree order, without the insides of elements that `enter` refuses.
    pub fn descendants_entering(self, enter: impl Fn(Self) -> bool) -> impl Iterator<Item = Self> {
        self.document.nodes_below(self.id, enter).filter_map(move |id| self.document.as_element(id))
    }

    /// `textContent`
    pub fn text(self) -> Cow<'d, str> {
        self.text_entering(|_| true)
    }

    /// Its text, without that of elements that `enter` refuses.
    pub fn text_entering(self, enter: impl Fn(Self) -> bool) -> Cow<'d, str> {
        let mut text = Cow::Borrowed("");
        for id in self.document.nodes_below(self.id, enter) {
            if let Data::Text(part) = &self.document.node(id).data
                && self.document.budget.read_text(part.len())
            {
                text += &**part;
            }
        }
        text
    }

    /// Whether it is in the page, in a shadow root or not.
    pub fn is_connected(self) -> bool {
        self.document.path_to_root(self.id).last() == Some(Document::ROOT)
    }

    /// Whether a script could find it: it is in the page, and in no closed shadow root.
    pub fn is_reachable(self) -> bool {
        let is_shut = |id| match self.document.node(id).data {
            Data::ShadowRoot { host, .. } => self.document.element(host).shadow_root(false).is_none(),
            _ => false,
        };
        self.is_connected() && !self.document.path_to_root(self.id).any(is_shut)
    }

    pub(crate) fn root(self) -> NodeId {
        self.document.root_of(self.id)
    }

    /// Its shadow root, and the template that declared it.
    fn shadow(self) -> Option<(NodeId, Self)> {
        let root = self.data.inner?;
        match self.document.node(root).data {
            Data::ShadowRoot { template, .. } => Some((root, self.document.element(template))),
            _ => None,
        }
    }

    pub(super) fn shadow_root(self, closed_too: bool) -> Option<NodeId> {
        self.shadow()
            .filter(|(_, template)| closed_too || template.has_keyword("shadowrootmode", "open"))
            .map(|(root, _)| root)
    }

    /// What a label or a `form` attribute means by this element: itself, unless its shadow root
    /// has a reference target.
    pub(crate) fn referent(mut self) -> Option<Self> {
        while let Some((root, template)) = self.shadow()
            && let Some(id) = template.attribute("shadowrootreferencetarget")
        {
            self = self.document.elements_below(root).find(|inner| inner.non_empty("id") == Some(id))?;
        }
        Some(self)
    }

    pub(crate) fn parser_form(self) -> Option<NodeId> {
        self.data.parser_form
    }
}
