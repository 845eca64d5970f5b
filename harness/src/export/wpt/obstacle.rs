//! What keeps a case from meaning in WPT what it means here.

use serde_json::json;
use webmcp_conform_core::{Capability, Case, Level, Rule};

use super::addresses::{ORIGINS, SUBSTITUTION, flag};
use super::lint;
use crate::export::description::documents;

/// Why the case must be left out, if it must.
pub fn obstacle(case: &Case, rule: &Rule) -> Option<&'static str> {
    let scenario = &case.scenario;
    let needs = |capability| scenario.needs.contains(&capability);
    let written = json!(scenario).to_string();
    let lowercase = written.to_ascii_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| has_word(&lowercase, word));
    let own_page = json!([scenario.html, scenario.headers]).to_string().to_ascii_lowercase();

    let texts = ORIGINS.iter().fold(written.clone(), |text, (placeholder, _)| text.replace(placeholder, ""))
        + &json!([case.title, case.expect, case.schema, rule]).to_string();
    let is_substituted =
        texts.contains(SUBSTITUTION) || !scenario.pages.is_empty() || !flag(scenario, &written).is_empty();

    let in_test =
        json!([case.title, scenario.handlers, scenario.steps, case.expect, case.schema]).to_string();
    let files = documents(scenario).into_iter().map(|document| document.html);

    let obstacles = [
        (
            rule.level == Level::Disputed,
            "its sources conflict, and a test in WPT must hold for every browser",
        ),
        (needs(Capability::Agent), "testdriver.js cannot call a tool as the browser's own agent"),
        (
            needs(Capability::Frames) && written.contains("{{insecure-origin}}"),
            "a page that is served over HTTPS cannot frame an insecure origin",
        ),
        (
            mentions(&["_top", "_parent"])
                || needs(Capability::Script) && mentions(&["top.", "frameelement"]),
            "it depends on being the top-level page, and in WPT it is in a frame",
        ),
        (
            ["content-security-policy", "x-frame-options"].iter().any(|header| own_page.contains(header)),
            "its own security policy may keep the test from framing or reaching it",
        ),
        (
            needs(Capability::Requests) && mentions(&["accept-charset"]),
            "the exported tests encode a submission in UTF-8 only",
        ),
        (
            is_substituted && texts.contains("{{"),
            "wptserve would take the `{{` in its text for a substitution",
        ),
        (
            files.chain([&*in_test, &rule.text]).any(lint::refuses),
            "WPT's lint refuses its text, such as white space at the end of a line",
        ),
    ];
    obstacles.into_iter().find_map(|(stands, reason)| stands.then_some(reason))
}

/// Whether the word occurs with no letter or digit before it. In JSON, `\n` is no letter.
fn has_word(json: &str, word: &str) -> bool {
    json.match_indices(word).any(|(start, _)| {
        let before = &json[..start];
        before.ends_with("\\n") || !before.ends_with(|c: char| c.is_ascii_alphanumeric())
    })
}
