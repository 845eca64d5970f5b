//! Page to tools, beside html5ever with a sink that builds nothing.

use std::borrow::Cow;
use std::cell::{Ref, RefCell};
use std::hint::black_box;

use html5ever::interface::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::tendril::{StrTendril, TendrilSink};
use html5ever::{Attribute, QualName};
use webmcp_conform::Reference;

use crate::{inputs, measure};

pub fn beside_the_parser() {
    measure::heading(&["Input", "html5ever alone", "Page to tools", "Ratio"]);
    let mut sets = vec![
        ("generated pages", inputs::generated(10_000)),
        ("shop listings", vec![inputs::listing(100); 100]),
        ("long shop listing", vec![inputs::listing(15_000)]),
        ("form of 30,000 labelled controls", vec![inputs::many(0, 30_000)]),
    ];
    sets.extend(inputs::own_pages().map(|pages| ("pages of BENCH_PAGES", pages)));
    for (name, pages) in sets {
        let parse = |page: &String| {
            html5ever::parse_document(Names::default(), Default::default()).one(page.as_str())
        };
        let tools = |page: &String| Reference::with_tools(page, |tools| _ = black_box(tools)).unwrap();
        let times =
            measure::medians(31, [&|| pages.iter().for_each(parse), &|| pages.iter().for_each(tools)]);
        let megabytes = pages.iter().map(String::len).sum::<usize>() as f64 / 1e6;
        measure::pair(&format!("{} {name}, {megabytes:.1} MB", pages.len()), times);
    }
}

/// Keeps only the names of elements, which the tree builder cannot do without.
#[derive(Default)]
struct Names(RefCell<Vec<QualName>>);

impl TreeSink for Names {
    type Handle = usize;
    type Output = ();
    type ElemName<'a> = Ref<'a, QualName>;

    fn elem_name<'a>(&'a self, target: &'a usize) -> Ref<'a, QualName> {
        Ref::map(self.0.borrow(), |names| &names[*target - 1])
    }

    fn create_element(&self, name: QualName, _: Vec<Attribute>, _: ElementFlags) -> usize {
        let mut names = self.0.borrow_mut();
        names.push(name);
        names.len()
    }

    fn get_document(&self) -> usize {
        0
    }
    fn create_comment(&self, _: StrTendril) -> usize {
        0
    }
    fn create_pi(&self, _: StrTendril, _: StrTendril) -> usize {
        0
    }
    fn get_template_contents(&self, target: &usize) -> usize {
        *target
    }
    fn same_node(&self, a: &usize, b: &usize) -> bool {
        a == b
    }
    fn finish(self) {}
    fn parse_error(&self, _: Cow<'static, str>) {}
    fn append(&self, _: &usize, _: NodeOrText<usize>) {}
    fn append_based_on_parent_node(&self, _: &usize, _: &usize, _: NodeOrText<usize>) {}
    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}
    fn set_quirks_mode(&self, _: QuirksMode) {}
    fn append_before_sibling(&self, _: &usize, _: NodeOrText<usize>) {}
    fn add_attrs_if_missing(&self, _: &usize, _: Vec<Attribute>) {}
    fn remove_from_parent(&self, _: &usize) {}
    fn reparent_children(&self, _: &usize, _: &usize) {}
}
