//! Selectors on the model's elements.

use webmcp_conform_core::{Selector, SelectorPart};
use webmcp_conform_model::page::{Exception, Page};
use webmcp_conform_model::{Element, NodeId};

/// The name of an element in a trace. It selects that element unless an earlier one shares it.
pub fn selector_of(element: Element<'_>) -> Selector {
    let id = element.non_empty("id").map(SelectorPart::Id);
    let name = || element.non_empty("name").map(SelectorPart::Name);
    id.or_else(name).unwrap_or(SelectorPart::Tag(element.local_name())).into()
}

/// Whether the selector fits the element.
pub fn selects(selector: &Selector, element: Element<'_>) -> bool {
    match selector.part() {
        SelectorPart::Id(id) => element.attribute("id") == Some(id),
        SelectorPart::Name(name) => element.attribute("name") == Some(name),
        SelectorPart::Tag(tag) => **element.local_name() == *tag,
    }
}

pub(crate) fn find(page: &Page, selector: &Selector) -> Result<NodeId, Exception> {
    let found = page.document().elements(false).find(|element| selects(selector, *element));
    found.map(Element::id).ok_or(Exception::NotFoundError)
}

pub(crate) fn label(element: Element<'_>) -> String {
    selector_of(element).as_str().into()
}
