//! Classic WebDriver has no preload script, so the script is served at the start of every document.

use std::collections::BTreeMap;

use webmcp_conform_core::{Capability, Resource, Scenario};

use crate::server::NO_PAGE_SCRIPTS;

const SCRIPT_PATH: &str = "/webmcp-conform-preload.js";
/// Lets this one script run where the page's own may not.
const NONCE: &str = "webmcp-conform";
const XHTML: &str = "http://www.w3.org/1999/xhtml";

/// The scenario with a tag for the script in each of its documents. The script removes its tag.
pub(super) fn with_script(scenario: &Scenario, script: &str) -> Scenario {
    let mut served = scenario.clone();
    // This takes the place of the server's own policy, which has no exception for our script.
    let bars_scripts = served.needs.insert(Capability::Script);
    let others = served.pages.values_mut().map(|page| (&mut page.html, &mut page.headers));
    for (html, headers) in others.chain([(&mut served.html, &mut served.headers)]) {
        let kind = header(headers, "Content-Type").map(|kind| kind.to_ascii_lowercase());
        let attributes = format!(r#"nonce="{NONCE}" src="{SCRIPT_PATH}""#);
        match kind.as_deref().map_or("text/html", |kind| kind.split(';').next().unwrap_or(kind).trim()) {
            "text/html" => html.insert_str(end_of_doctype(html), &format!("<script {attributes}></script>")),
            "application/xhtml+xml" | "application/xml" | "text/xml" | "image/svg+xml" => {
                html.insert_str(end_of_root_tag(html), &format!(r#"<script xmlns="{XHTML}" {attributes}/>"#));
            }
            _ => {}
        }
        if bars_scripts {
            let ours = format!("{NO_PAGE_SCRIPTS} 'nonce-{NONCE}'");
            match header(headers, "Content-Security-Policy") {
                Some(policies) => *policies += &format!(", {ours}"),
                None => drop(headers.insert("Content-Security-Policy".into(), ours)),
            }
        }
    }
    let headers = [("Content-Type".into(), "text/javascript; charset=utf-8".into())].into();
    served.pages.insert(SCRIPT_PATH.into(), Resource { html: script.into(), file: None, headers });
    served
}

fn header<'a>(headers: &'a mut BTreeMap<String, String>, wanted: &str) -> Option<&'a mut String> {
    headers.iter_mut().find_map(|(name, value)| name.eq_ignore_ascii_case(wanted).then_some(value))
}

/// The first place where a tag would neither hide a byte order mark nor put the page in quirks mode.
pub fn end_of_doctype(html: &str) -> usize {
    let unmarked = html.strip_prefix('\u{feff}').unwrap_or(html);
    let mut rest = unmarked.trim_ascii_start();
    while rest.starts_with("<!") || rest.starts_with("<?") {
        let Some((declaration, after)) = rest.split_once(if rest.starts_with("<!--") { "-->" } else { ">" })
        else {
            break;
        };
        if declaration.to_ascii_lowercase().starts_with("<!doctype") {
            return html.len() - after.len();
        }
        rest = after.trim_ascii_start();
    }
    html.len() - unmarked.len()
}

/// XML allows no element before its root.
fn end_of_root_tag(xml: &str) -> usize {
    let mut starts = xml.match_indices('<').map(|(start, _)| start);
    let root = starts.find(|start| !xml[start + 1..].starts_with(['?', '!']));
    root.and_then(|start| Some(start + xml[start..].find('>')? + 1)).unwrap_or(xml.len())
}

#[cfg(test)]
mod tests {
    use super::end_of_doctype;

    #[test]
    fn the_tag_goes_after_a_doctype_that_counts() {
        for (before, after) in [
            ("<!doctype html>", "<p>"),
            ("\u{feff}\r\n<?xml?><!-- a > b -->\n<!DOCTYPE html>", "\n<!-- c -->"),
            ("\u{feff}", "<p><!doctype html>"),
            ("", "<!-- <!doctype html>"),
        ] {
            assert_eq!(end_of_doctype(&format!("{before}{after}")), before.len(), "{before}{after}");
        }
    }
}
