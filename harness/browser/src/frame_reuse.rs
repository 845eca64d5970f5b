//! Which scenarios may be written into the reused frame, which costs far less than a navigation.

use url::Url;
use webmcp_conform_core::{Action, Capability, Scenario};
use webmcp_conform_model::Document;

/// Whether nothing in the scenario would go otherwise in a frame, or leave anything behind in it.
pub(crate) fn fits_reused_frame(scenario: &Scenario) -> bool {
    !scenario.needs.contains(&Capability::Script) && fits_but_for_script_steps(scenario)
}

/// The same, except that steps and handlers may be scripts. The page's own would not run in the frame.
pub(crate) fn fits_but_for_script_steps(scenario: &Scenario) -> bool {
    use Capability::{Input, Script, Steps, Tools};
    let markup =
        Markup { has_steps: !scenario.steps.is_empty(), runs_scripts: scenario.needs.contains(&Script) };
    scenario.needs.iter().all(|need| matches!(need, Tools | Steps | Input | Script))
        && scenario.pages.is_empty()
        // Only a page that is loaded loses its byte order mark.
        && !scenario.html.starts_with('\u{feff}')
        && markup.fits(&scenario.html)
        && scenario.actions().all(|action| match action {
            Action::Insert { html, .. } => markup.fits(html),
            Action::SetAttribute { name, value, .. } => markup.attribute_fits(&name.to_ascii_lowercase(), value),
            _ => true,
        })
}

/// Whether the scenario leaves something in its tab that a navigation would not clear.
pub(crate) fn spoils_tab(scenario: &Scenario) -> bool {
    let other_headers = scenario.pages.values().flat_map(|page| page.headers.keys());
    // A tab remembers how each origin was first keyed.
    scenario.headers.keys().chain(other_headers).any(|name| name.eq_ignore_ascii_case("Origin-Agent-Cluster"))
        || !scenario.steps.is_empty() && Document::parse(&scenario.html).is_ok_and(|page| opens_window(&page))
}

fn opens_window(page: &Document) -> bool {
    let mut attributes = page.elements(true).flat_map(|element| element.attributes());
    attributes.any(|(name, value)| is_target(name) && value.eq_ignore_ascii_case("_blank"))
}

fn is_target(attribute: &str) -> bool {
    matches!(attribute, "target" | "formtarget")
}

#[derive(Clone, Copy)]
struct Markup {
    has_steps: bool,
    runs_scripts: bool,
}

impl Markup {
    fn fits(self, html: &str) -> bool {
        Document::parse(html).is_ok_and(|page| {
            page.elements(true).all(|element| {
                self.element_fits(element.local_name())
                    && element.attributes().all(|(name, value)| self.attribute_fits(name, value))
            })
        })
    }

    fn element_fits(self, name: &str) -> bool {
        match name {
            // These load another document.
            "iframe" | "frame" | "frameset" | "embed" => false,
            // A style sheet that never comes holds back the focus and clicks.
            "link" => !self.has_steps,
            "script" => !self.runs_scripts,
            _ => true,
        }
    }

    fn attribute_fits(self, name: &str, value: &str) -> bool {
        match name {
            // Its effect outlasts the document.
            "http-equiv" => false,
            // The server keeps every other navigation from replacing the document.
            "action" | "formaction" | "href" | "data" => {
                !Url::parse(value).is_ok_and(|url| matches!(url.scheme(), "about" | "javascript"))
            }
            // These depend on whether the document is the top one.
            _ if name.starts_with("on") => !self.runs_scripts,
            _ if name == "autofocus" || is_target(name) => !self.has_steps,
            _ => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn scenario(html: &str, step: serde_json::Value) -> Scenario {
        serde_json::from_value(json!({ "html": html, "steps": [step], "needs": ["tools", "steps"] })).unwrap()
    }

    #[test]
    fn words_are_not_markup() {
        let html =
            "<form><input name=target value='<iframe> autofocus _blank'>about: http-equiv<!-- <embed> -->";
        let scenario = scenario(html, json!({ "do": "insert", "target": "form", "html": "a target" }));
        assert!(fits_reused_frame(&scenario) && !spoils_tab(&scenario));
    }

    #[test]
    fn markup_is_found_however_it_is_spelt() {
        for html in [
            "<IFRAME></IFRAME>",
            "<meta HTTP-EQUIV=refresh content=0>",
            "<form action=' &#x6a;ava\tscript:1'>",
            "<button formtarget=_top>",
            "<p><template shadowrootmode=closed><input autofocus></template>",
        ] {
            assert!(!fits_reused_frame(&scenario(html, json!({ "do": "read-values" }))), "{html}");
            let inserting = json!({ "do": "insert", "target": "p", "html": html });
            assert!(!fits_reused_frame(&scenario("<p>", inserting)), "{html}");
        }
        let setting = json!({ "do": "set-attribute", "target": "form", "name": "Target", "value": "_top" });
        assert!(!fits_reused_frame(&scenario("<form>", setting)));
        assert!(spoils_tab(&scenario("<form target=_BLANK>", json!({ "do": "submit", "target": "form" }))));
    }
}
