//! A script's changes to the tree, and what follows from them.

use html5ever::local_name;

use super::{Exception, Page};
use crate::{ControlType, Element, NodeId};

/// Where `insertAdjacentHTML` puts its markup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertPosition {
    /// Before the element.
    BeforeBegin,
    /// Before its first child.
    AfterBegin,
    /// After its last child.
    BeforeEnd,
    /// After the element.
    AfterEnd,
}

/// The `type` as a script reads it, which tells the kinds of text field apart.
fn input_type(element: Element<'_>) -> (Option<ControlType>, Option<&'static str>) {
    let text_type = ["search", "tel", "password"].into_iter().find(|name| element.has_keyword("type", name));
    (ControlType::of(element), text_type)
}

impl Page {
    /// `setAttribute`, or with no value `removeAttribute`.
    pub fn set_attribute(&mut self, id: NodeId, name: &str, value: Option<&str>) {
        let (name, old_value) = (name.to_ascii_lowercase(), self.own_value(id));
        let (old_type, is_toggled) =
            (input_type(self.element(id)), self.element(id).has(&name) != value.is_some());
        self.change(id, |page| page.document.set_attribute(id, &name, value));
        self.carry_value(id, &name, old_value);
        match name.as_str() {
            "checked" if is_toggled => self.follow_markup(id),
            "selected" if is_toggled => {
                self.follow_markup(id);
                self.mend_select_around(id, &[id]);
            }
            "multiple" | "size" => self.mend_select_around(id, &[]),
            // What the user typed is never announced.
            "type" if input_type(self.element(id)) != old_type => self.state(id).before_edits = None,
            _ => {}
        }
        // It may have joined another group.
        self.uncheck_rivals(id);
    }

    /// `element.textContent = text`
    pub fn set_text(&mut self, id: NodeId, text: &str) {
        self.document.children(id).into_iter().for_each(|child| self.blur_within(child));
        self.change(id, |page| page.document.set_text(id, text));
        if !self.outward(id).any(|outer| outer.is(local_name!("option"))) {
            self.mend_select_around(id, &[]);
        }
    }

    /// `element.remove()`
    pub fn remove(&mut self, id: NodeId) {
        self.blur_within(id);
        let parent = self.element(id).parent().map(Element::id);
        self.change(id, |page| page.document.detach(id));
        parent.inspect(|parent| self.mend_select_around(*parent, &[]));
    }

    /// `parent.append(element)`
    pub fn append(&mut self, parent: NodeId, id: NodeId) -> Result<(), Exception> {
        if self.document.path_to_root(parent).any(|outer| outer == id) {
            return Err(Exception::HierarchyRequestError);
        }
        self.remove(id);
        for element in self.place(parent, &[id], None) {
            self.uncheck_rivals(element);
        }
        Ok(())
    }

    /// `element.insertAdjacentHTML(position, html)`
    pub fn insert(&mut self, id: NodeId, position: InsertPosition, html: &str) {
        let outside = self.document.parent_of(id);
        let (parent, next) = match position {
            InsertPosition::BeforeBegin => (outside, Some(id)),
            InsertPosition::AfterBegin => (Some(id), self.document.children(id).first().copied()),
            InsertPosition::BeforeEnd => (Some(id), None),
            InsertPosition::AfterEnd => (outside, self.document.next_sibling(id)),
        };
        let nodes = parent.and_then(|parent| self.document.parse_fragment(parent, html));
        match parent.zip(nodes) {
            Some((parent, nodes)) => {
                let elements = self.document.elements_within(&nodes);
                self.adopt(elements);
                for element in self.place(parent, &nodes, next) {
                    self.uncheck_rivals(element);
                }
            }
            None => self.give_up("the model cannot insert this markup there"),
        }
    }

    /// Links nodes into the tree, and returns the elements among and inside them.
    fn place(&mut self, parent: NodeId, nodes: &[NodeId], next: Option<NodeId>) -> Vec<NodeId> {
        self.change(parent, |page| page.document.insert_nodes(parent, nodes, next));
        let elements = self.document.elements_within(nodes);
        let forms = elements.iter().filter_map(|id| {
            if self.element(*id).is(local_name!("form")) { Some(*id) } else { self.owner(*id) }
        });
        self.review_forms(forms.collect());
        self.mend_select_around(parent, &elements);
        elements
    }

    /// Makes a change at a node, and has the forms that it touches looked at again.
    fn change(&mut self, at: NodeId, edit: impl FnOnce(&mut Self)) {
        let forms = self.outward(at).filter(|outer| outer.is(local_name!("form"))).map(Element::id);
        let mut touched: Vec<_> = forms.chain(self.owner(at)).collect();
        edit(self);
        self.ownership.take();
        self.changes += 1;
        touched.extend(self.owner(at));
        self.review_forms(touched);
    }

    /// Mends the selection of the select that a node is or is in. A selected newcomer wins.
    fn mend_select_around(&mut self, id: NodeId, newcomers: &[NodeId]) {
        let Some(select) = self.outward(id).find(|outer| outer.is(local_name!("select"))) else { return };
        let newcomer = self
            .selected_options(select.id())
            .map(Element::id)
            .filter(|option| newcomers.contains(option))
            .last();
        match newcomer.filter(|_| !select.has("multiple")) {
            Some(option) => self.keep_only(select.id(), Some(option)),
            None => self.mend_selection(select.id()),
        }
    }
}
