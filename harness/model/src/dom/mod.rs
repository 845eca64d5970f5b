//! A document as an arena of nodes, with just what forms need.

mod attributes;
mod crowding;
mod decode;
mod edit;
mod element;
mod form_tags;
mod parse;
mod sink;

use std::num::NonZeroU32;
use std::rc::Rc;

use html5ever::tendril::StrTendril;
use html5ever::{LocalName, Namespace};

use self::attributes::{Attributes, Span};
pub use self::decode::{Decoded, decode};
pub use self::element::{Child, Element};
use crate::limits::{Budget, Refusal, Size};

/// A node of one document. Ids rise in the order that nodes were made, and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

/// A parsed page.
///
/// Reading it draws on a budget, and once that is spent it reads as empty. Whoever works out an
/// answer of their own from its elements asks [`Document::check_limits`] before they trust it.
pub struct Document {
    nodes: Vec<Node>,
    attributes: Attributes,
    /// FormIndex, in the order of their latest insertion, which is the order in which they register.
    forms: indexmap::IndexSet<NodeId, rustc_hash::FxBuildHasher>,
    has_frames: bool,
    has_shadow_roots: bool,
    quirks: html5ever::interface::QuirksMode,
    budget: Rc<Budget>,
}

struct Node {
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    previous: Option<NodeId>,
    next: Option<NodeId>,
    data: Data,
}

enum Data {
    Document,
    /// A template's contents, or markup that is about to be inserted.
    Fragment {
        template: Option<NodeId>,
    },
    ShadowRoot {
        host: NodeId,
        template: NodeId,
    },
    Element(ElementData),
    Text(StrTendril),
    Comment,
}

struct ElementData {
    name: LocalName,
    namespace: Namespace,
    attributes: Span,
    /// A template's contents, or a host's shadow root.
    inner: Option<NodeId>,
    /// The form that the parser's form pointer gave this control.
    parser_form: Option<NodeId>,
    /// The byte offsets at which the markup before its start tag ends, and at which that tag ends.
    source: (u32, u32),
    /// How many elements were open around it in the source.
    depth: u16,
    is_integration_point: bool,
}

impl Document {
    pub(crate) const ROOT: NodeId = NodeId(NonZeroU32::MIN);

    fn with_capacity(capacity: usize, budget: Rc<Budget>) -> Self {
        let mut document = Self {
            nodes: Vec::with_capacity(capacity),
            attributes: Attributes::with_capacity(capacity),
            forms: Default::default(),
            has_frames: false,
            has_shadow_roots: false,
            quirks: html5ever::interface::NoQuirks,
            budget,
        };
        document.create(Data::Document);
        document
    }

    /// Fails if reading the page has cost more work or text than a page may.
    pub fn check_limits(&self) -> Result<(), Refusal> {
        self.budget.check()
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    pub(crate) fn size(&self) -> Size {
        Size { nodes: self.nodes.len(), attribute_bytes: self.attributes.bytes() }
    }

    fn create(&mut self, data: Data) -> NodeId {
        self.nodes.push(Node {
            parent: None,
            first_child: None,
            last_child: None,
            previous: None,
            next: None,
            data,
        });
        self.newest()
    }

    fn newest(&self) -> NodeId {
        NodeId(NonZeroU32::new(self.nodes.len() as u32).expect("a document has a node"))
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0.get() as usize - 1]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0.get() as usize - 1]
    }

    fn data_mut(&mut self, id: NodeId) -> &mut ElementData {
        match &mut self.node_mut(id).data {
            Data::Element(data) => data,
            _ => unreachable!("only elements are edited"),
        }
    }

    /// Changes an element's attributes.
    fn edit_attributes(&mut self, id: NodeId, edit: impl FnOnce(&mut Attributes, &mut Span)) {
        let mut span = self.data_mut(id).attributes;
        edit(&mut self.attributes, &mut span);
        self.data_mut(id).attributes = span;
    }

    /// The element with this id. Panics if the node is not an element.
    pub fn element(&self, id: NodeId) -> Element<'_> {
        self.as_element(id).expect("the node is an element")
    }

    pub(crate) fn as_element(&self, id: NodeId) -> Option<Element<'_>> {
        match &self.node(id).data {
            Data::Element(data) => Some(Element::new(self, id, data)),
            _ => None,
        }
    }

    /// The node after `id` in tree order, staying below `top`.
    fn following(&self, mut id: NodeId, top: NodeId, enter: bool) -> Option<NodeId> {
        if enter && let Some(child) = self.node(id).first_child {
            return Some(child);
        }
        while id != top {
            let node = self.node(id);
            if node.next.is_some() {
                return node.next;
            }
            id = node.parent?;
        }
        None
    }

    /// The nodes below `top` in tree order, without the insides of elements that `enter` refuses.
    fn nodes_below<'d>(
        &'d self,
        top: NodeId,
        enter: impl Fn(Element<'d>) -> bool,
    ) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.node(top).first_child, move |&id| {
            self.following(id, top, self.as_element(id).is_some_and(&enter))
        })
        .take_while(|_| self.budget.read_nodes(1))
    }

    /// The elements of one tree below `top`, in tree order.
    pub fn elements_below(&self, top: NodeId) -> impl Iterator<Item = Element<'_>> {
        self.nodes_below(top, |_| true).filter_map(|id| self.as_element(id))
    }

    /// `top`, then each shadow root inside it, depth first.
    pub(crate) fn roots_within(&self, top: NodeId, closed_too: bool) -> Vec<NodeId> {
        if !self.has_shadow_roots {
            return vec![top];
        }
        let (mut roots, mut waiting) = (Vec::new(), vec![top]);
        while let Some(root) = waiting.pop() {
            roots.push(root);
            let elements = self.as_element(root).into_iter().chain(self.elements_below(root));
            let inner: Vec<_> = elements.filter_map(|element| element.shadow_root(closed_too)).collect();
            waiting.extend(inner.into_iter().rev());
        }
        roots
    }

    /// Every element of the page: the document's, then those of each shadow root.
    pub fn elements(&self, closed_too: bool) -> impl Iterator<Item = Element<'_>> {
        self.roots_within(Self::ROOT, closed_too).into_iter().flat_map(|root| self.elements_below(root))
    }

    /// The top of the tree that a node is in: the document, a shadow root or a detached node.
    pub(crate) fn root_of(&self, id: NodeId) -> NodeId {
        std::iter::successors(Some(id), |&id| self.node(id).parent).inspect(self.pay()).last().unwrap_or(id)
    }

    /// Pays for each node of a walk that must not be cut short, since the tree's shape relies on it.
    fn pay(&self) -> impl Fn(&NodeId) {
        |_| _ = self.budget.read_nodes(1)
    }

    /// The node, then its ancestors and their shadow hosts.
    pub(crate) fn path_to_root(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| match self.node(id) {
            Node { data: Data::ShadowRoot { host, .. }, .. } => Some(*host),
            node => node.parent,
        })
        .inspect(self.pay())
    }

    /// Sorts nodes in tree order, with a shadow root before its host's children.
    pub(crate) fn position(&self, id: NodeId) -> Vec<usize> {
        let rank = |id| {
            let siblings = std::iter::successors(Some(id), |&id| self.node(id).previous);
            if self.node(id).parent.is_some() {
                siblings.take_while(|_| self.budget.read_nodes(1)).count()
            } else {
                0
            }
        };
        let mut ranks: Vec<_> = self.path_to_root(id).map(rank).collect();
        ranks.reverse();
        ranks
    }

    /// The forms that are in the page, in the order in which they register.
    pub fn forms(&self) -> impl Iterator<Item = Element<'_>> {
        self.all_forms().filter(|form| form.is_connected())
    }

    /// Also those that have been removed, or are in templates.
    pub(crate) fn all_forms(&self) -> impl Iterator<Item = Element<'_>> {
        self.forms.iter().take_while(|_| self.budget.read_nodes(1)).map(|&id| self.element(id))
    }

    /// The elements among and inside these nodes, shadow roots included.
    pub(crate) fn elements_within(&self, nodes: &[NodeId]) -> Vec<NodeId> {
        let within = |&node| {
            let inside = self.roots_within(node, true).into_iter().flat_map(|root| self.elements_below(root));
            self.as_element(node).into_iter().chain(inside)
        };
        nodes.iter().flat_map(within).map(Element::id).collect()
    }

    pub(crate) fn parent_of(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).parent
    }

    pub(crate) fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).next
    }

    pub(crate) fn has_frames(&self) -> bool {
        self.has_frames
    }
}
