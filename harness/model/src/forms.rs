//! Which controls belong to which form, and which labels to which control.

use html5ever::local_name;
use rustc_hash::FxHashMap;

use crate::{ControlType, Document, Element, NodeId};

/// The relations between a document's elements, worked out in one pass over each tree.
#[derive(Default)]
pub struct FormIndex<'d> {
    controls: FxHashMap<NodeId, Vec<(Element<'d>, ControlType)>>,
    /// Each control with one of its labels, sorted by control and then in tree order.
    labels: Vec<(NodeId, Element<'d>)>,
}

impl<'d> FormIndex<'d> {
    /// The relations in the trees that these elements are in, shadow roots included.
    pub fn around(elements: impl IntoIterator<Item = Element<'d>>) -> Self {
        let (mut forms, mut seen) = (Self::default(), rustc_hash::FxHashSet::default());
        for element in elements {
            let document = element.document();
            if let Some(top) = document.path_to_root(element.id()).last().filter(|top| seen.insert(*top)) {
                for root in document.roots_within(top, true) {
                    forms.add_tree(document, root, top == Document::ROOT);
                }
            }
        }
        forms.labels.sort_by_key(|(control, _)| *control);
        for labels in forms.labels.chunk_by_mut(|a, b| a.0 == b.0) {
            // A reference target lets labels in several trees be for one control.
            if labels.windows(2).any(|pair| pair[0].1.root() != pair[1].1.root()) {
                labels.sort_by_cached_key(|(_, label)| label.document().position(label.id()));
            }
        }
        forms
    }

    fn add_tree(&mut self, document: &'d Document, root: NodeId, is_connected: bool) {
        let ids = std::cell::LazyCell::new(|| {
            let elements = document.elements_below(root);
            let ids: Vec<_> =
                elements.filter_map(|element| Some((element.non_empty("id")?, element.id()))).collect();
            // Backwards, so that the first element with an id is the one that stays.
            FxHashMap::from_iter(ids.into_iter().rev())
        });
        let referent_of = |id: &str| document.element(*ids.get(id)?).referent();
        let is_form = |element: &Element<'_>| element.is(local_name!("form"));
        for element in document.elements_below(root) {
            if let Some(kind) = ControlType::of(element) {
                let owner = element.parser_form().or_else(|| match element.attribute("form") {
                    Some(id) if is_connected => referent_of(id).filter(is_form).map(Element::id),
                    _ => element.ancestors().find(is_form).map(Element::id),
                });
                if let Some(owner) = owner {
                    self.controls.entry(owner).or_default().push((element, kind));
                }
            } else if element.is(local_name!("label")) {
                let control = match element.attribute("for") {
                    Some(id) => referent_of(id).filter(|target| target.is_labelable()),
                    None => {
                        element.descendants().filter_map(Element::referent).find(|inner| inner.is_labelable())
                    }
                };
                self.labels.extend(control.map(|control| (control.id(), element)));
            }
        }
    }

    /// The elements that a form lists, in tree order.
    pub fn controls(&self, form: Element<'_>) -> &[(Element<'d>, ControlType)] {
        self.controls.get(&form.id()).map_or(&[], Vec::as_slice)
    }

    /// The form that lists a control.
    pub fn owner(&self, control: Element<'d>) -> Option<Element<'d>> {
        let lists =
            |controls: &[(Element<'d>, ControlType)]| controls.iter().any(|listed| listed.0 == control);
        self.controls
            .iter()
            .find(|(_, controls)| lists(controls))
            .map(|(form, _)| control.document().element(*form))
    }

    /// A control's labels, in tree order.
    pub fn labels(&self, control: Element<'_>) -> impl Iterator<Item = Element<'d>> {
        let id = control.id();
        let first = self.labels.partition_point(|(labelled, _)| *labelled < id);
        self.labels[first..].iter().take_while(move |(labelled, _)| *labelled == id).map(|(_, label)| *label)
    }

    /// The control that a label is for.
    pub(crate) fn labelled_by(&self, label: Element<'d>) -> Option<NodeId> {
        self.labels.iter().find(|(_, own)| *own == label).map(|(control, _)| *control)
    }

    /// The button that a call submits with: the first enabled submit button.
    pub fn submit_button(&self, form: Element<'_>) -> Option<Element<'d>> {
        let usable =
            |(control, kind): &&(Element<'d>, ControlType)| kind.is_submit_button() && !control.is_disabled();
        self.controls(form).iter().find(usable).map(|(control, _)| *control)
    }
}
