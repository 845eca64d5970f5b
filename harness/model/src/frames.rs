//! Frames whose tools a page lists along with its own.

use html5ever::local_name;

use crate::{Document, Element, MAX_PAGE_BYTES, Refusal};

/// An empty document holds as much memory as this many nodes do.
const NODES_PER_FRAME: usize = 32;

/// The `srcdoc` documents inside a page, at any depth, that may register tools.
pub fn framed_documents(page: &Document) -> Result<Vec<Document>, Refusal> {
    let mut documents: Vec<Document> = Vec::new();
    let (mut waiting, mut bytes, mut size) = (sources(page), 0, page.size());
    while let Some(source) = waiting.pop() {
        // Each level is parsed again, so together they count as one page.
        bytes += source.len();
        if bytes > MAX_PAGE_BYTES {
            return Err(Refusal::TooLarge);
        }
        let document = page.parse_frame(&source)?;
        size.nodes += document.size().nodes + NODES_PER_FRAME;
        size.attribute_bytes += document.size().attribute_bytes;
        size.check()?;
        waiting.extend(sources(&document));
        documents.push(document);
    }
    page.check_limits().map(|()| documents)
}

fn sources(document: &Document) -> Vec<String> {
    if !document.has_frames() {
        return Vec::new();
    }
    let frames =
        document.elements(true).filter(|element| element.is(local_name!("iframe")) && allows_tools(*element));
    frames.filter_map(|frame| frame.attribute("srcdoc")).map(String::from).collect()
}

fn allows_tools(frame: Element<'_>) -> bool {
    let sandbox_allows = |flag: &str| {
        frame
            .attribute("sandbox")
            .is_none_or(|flags| flags.split_ascii_whitespace().any(|f| f.eq_ignore_ascii_case(flag)))
    };
    let policy = frame.attribute("allow").unwrap_or_default();
    let mut directives =
        policy.split(';').map(|directive| directive.split_ascii_whitespace().collect::<Vec<_>>());
    let policy_allows = directives.find(|words| words.first() == Some(&"tools")).is_none_or(|words| {
        words.len() == 1 || words.iter().any(|origin| matches!(*origin, "*" | "'self'" | "'src'"))
    });
    sandbox_allows("allow-scripts") && sandbox_allows("allow-same-origin") && policy_allows
}
