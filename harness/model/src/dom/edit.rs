//! Changing the tree.

use html5ever::local_name;
use html5ever::tendril::StrTendril;

use super::{Data, Document, NodeId};

impl Document {
    /// Puts a node that has no parent into `parent`, before `next` or at the end.
    pub(super) fn link(&mut self, parent: NodeId, id: NodeId, next: Option<NodeId>) {
        let previous = self.before(parent, next);
        let node = self.node_mut(id);
        (node.parent, node.previous, node.next) = (Some(parent), previous, next);
        *self.forward_link(parent, previous) = Some(id);
        *self.backward_link(parent, next) = Some(id);
    }

    pub(super) fn link_text(&mut self, parent: NodeId, text: StrTendril, next: Option<NodeId>) {
        if let Some(previous) = self.before(parent, next)
            && let Data::Text(existing) = &mut self.node_mut(previous).data
        {
            return existing.push_tendril(&text);
        }
        let id = self.create(Data::Text(text));
        self.link(parent, id, next);
    }

    fn before(&self, parent: NodeId, next: Option<NodeId>) -> Option<NodeId> {
        next.map_or(self.node(parent).last_child, |next| self.node(next).previous)
    }

    fn forward_link(&mut self, parent: NodeId, from: Option<NodeId>) -> &mut Option<NodeId> {
        match from {
            Some(from) => &mut self.node_mut(from).next,
            None => &mut self.node_mut(parent).first_child,
        }
    }

    fn backward_link(&mut self, parent: NodeId, from: Option<NodeId>) -> &mut Option<NodeId> {
        match from {
            Some(from) => &mut self.node_mut(from).previous,
            None => &mut self.node_mut(parent).last_child,
        }
    }

    /// Takes a node out of its parent. A control that is parted from the form that the parser gave
    /// it loses that form, and a form inside goes to the back of the queue to register.
    pub(crate) fn detach(&mut self, id: NodeId) {
        let node = self.node_mut(id);
        let (Some(parent), previous, next) = (node.parent.take(), node.previous.take(), node.next.take())
        else {
            return;
        };
        *self.forward_link(parent, previous) = next;
        *self.backward_link(parent, next) = previous;

        let (mut forms, mut parted) = (Vec::new(), Vec::new());
        for element in self.elements_within(&[id]).into_iter().map(|id| self.element(id)) {
            if element.is(local_name!("form")) {
                forms.push(element.id());
            } else if element.parser_form().is_some_and(|form| self.root_of(form) != element.root()) {
                parted.push(element.id());
            }
        }
        if !forms.is_empty() {
            let left_behind = self.elements_below(self.root_of(parent));
            parted.extend(
                left_behind
                    .filter(|e| e.parser_form().is_some_and(|form| self.root_of(form) == id))
                    .map(|e| e.id()),
            );
            let moved: rustc_hash::FxHashSet<_> = forms.iter().collect();
            self.budget.read_nodes(self.forms.len());
            self.forms.retain(|form| !moved.contains(form));
            self.forms.extend(forms);
        }
        for control in parted {
            self.data_mut(control).parser_form = None;
        }
    }

    /// Puts nodes that are not in the page into `parent`, before `next` or at the end.
    pub(crate) fn insert_nodes(&mut self, parent: NodeId, nodes: &[NodeId], next: Option<NodeId>) {
        for &node in nodes {
            self.detach(node);
            self.link(parent, node, next);
        }
    }

    pub(crate) fn set_text(&mut self, id: NodeId, text: &str) {
        self.children(id).into_iter().for_each(|child| self.detach(child));
        self.link_text(id, text.into(), None);
    }

    pub(crate) fn set_attribute(&mut self, id: NodeId, name: &str, value: Option<&str>) {
        self.data_mut(id).parser_form.take_if(|_| name == "form");
        self.edit_attributes(id, |attributes, span| {
            attributes.remove(span, name);
            value.inspect(|value| attributes.push(span, name, value));
        });
    }

    pub(crate) fn children(&self, id: NodeId) -> Vec<NodeId> {
        std::iter::successors(self.node(id).first_child, |&child| self.node(child).next).collect()
    }
}
