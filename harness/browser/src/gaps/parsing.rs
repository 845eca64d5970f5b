//! The gaps of a host's HTML parser.

use webmcp_conform_model::{Child, Element, FormIndex};

use super::Gap;
use super::usage::{Usage, is};

/// Parsers stop nesting at about 512 elements, each at a depth of its own.
const NEAR_DEPTH_LIMIT: usize = 500;

pub(super) const GAPS: &[Gap] = &[
    ("declarative-shadow-roots", "parses no declarative shadow roots", |page| {
        page.count("shadowrootmode") > 0
    }),
    ("reference-target", "has no reference targets for shadow roots", |page| {
        page.count("referencetarget") > 0
    }),
    ("parser-form-owner", "gives no form to a control that the parser puts outside it", has_owner_by_parser),
    ("stray-form-end-tag", "lets the end tag of a form that is no longer open close another", |page| {
        page.nests("form", "form")
    }),
    ("markup-in-select", "parses only options and their groups inside a select", |page| {
        let is_classic =
            |inner| ["option", "optgroup", "hr", "script", "template"].iter().any(|tag| is(inner, tag));
        page.all("select").any(|select| !select.descendants().all(is_classic))
    }),
    ("noscript", "parses the inside of a noscript element as markup", |page| {
        page.all("noscript").next().is_some()
    }),
    ("text-in-table", "misplaces text that is written directly inside a table", |page| {
        page.all("table").any(follows_text) && page.nests("table", "label")
    }),
    ("second-body-tag", "lets a second body tag replace the attributes of the first", |page| {
        page.count("<body") > 1
    }),
    ("depth-limit", "stops nesting elements at another depth", |page| {
        page.elements().any(|element| element.ancestors().nth(NEAR_DEPTH_LIMIT).is_some())
    }),
];

fn has_owner_by_parser(page: &Usage<'_>) -> bool {
    let index = FormIndex::around(page.all("form"));
    page.all("form").any(|form| {
        let is_inside =
            |control: Element<'_>| control.ancestors().find(|outer| is(*outer, "form")) == Some(form);
        index.controls(form).iter().any(|(control, _)| !control.has("form") && !is_inside(*control))
    })
}

/// The parser moves such text in front of the table.
fn follows_text(table: Element<'_>) -> bool {
    let siblings = table.parent().into_iter().flat_map(Element::children);
    let earlier = siblings.take_while(|child| !matches!(child, Child::Element(element) if *element == table));
    matches!(earlier.last(), Some(Child::Text(_)))
}
