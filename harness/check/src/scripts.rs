//! What a page's markup says of its scripts.

use webmcp_conform_model::{Document, Element};

/// A page's scripts, which may add to its forms or change what they do.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct PageScripts {
    /// The `src` of each script that has one.
    pub files: Vec<String>,
    /// Whether a script in the page itself [speaks of tools](speaks_of_tools).
    pub speak_of_tools: bool,
    /// Whether the page shows nothing until they have run.
    pub fill_empty_page: bool,
    /// Whether a server must complete the page before it can run.
    pub are_in_template: bool,
}

/// Whether a script has a word of the declarative API in it.
pub fn speaks_of_tools(script: &str) -> bool {
    let script = script.to_ascii_lowercase();
    ["toolname", "toolactivated", "toolcancel", "respondwith"].iter().any(|word| script.contains(word))
}

impl PageScripts {
    /// `None` if the page has no script that a browser would run.
    pub(crate) fn of(document: &Document, page: &str) -> Option<Self> {
        let scripts = scripts_of(document);
        scripts.first()?;
        let is_shown =
            |element: Element<'_>| !matches!(&**element.local_name(), "script" | "style" | "noscript");
        let body = document.elements(true).find(|element| element.local_name() == "body");
        let is_bare = body.is_none_or(|body| body.text_entering(is_shown).trim().is_empty());
        let in_code: usize = document
            .elements(true)
            .filter(|inner| !is_shown(*inner))
            .map(|code| template_tags(&code.text()))
            .sum();
        Some(Self {
            files: scripts.iter().filter_map(|script| script.attribute("src")).map(Into::into).collect(),
            speak_of_tools: scripts.iter().any(|script| speaks_of_tools(&script.text())),
            fill_empty_page: is_bare && document.forms().next().is_none(),
            are_in_template: template_tags(page) > in_code,
        })
    }
}

pub(crate) fn scripts_of(document: &Document) -> Vec<Element<'_>> {
    document.elements(true).filter(|element| is_script(*element)).collect()
}

/// Not a block of data, such as JSON-LD or an import map.
fn is_script(element: Element<'_>) -> bool {
    let is_code = |kind: String| {
        kind.is_empty() || kind == "module" || kind.ends_with("javascript") || kind.ends_with("ecmascript")
    };
    element.local_name() == "script"
        && is_code(element.attribute("type").unwrap_or_default().trim().to_ascii_lowercase())
}

fn template_tags(text: &str) -> usize {
    ["{{", "{%", "<%", "<?php", "<?=", "xmlns:th="].iter().map(|mark| text.matches(mark).count()).sum()
}
