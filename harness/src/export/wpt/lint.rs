//! What `wpt lint` refuses in the text of a file. A case's HTML is exported verbatim, so it cannot be mended.

use std::sync::LazyLock;

use regex::Regex;

/// These may end in `/>`.
const VOID_ELEMENTS: [&str; 13] =
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"];

static REFUSED: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        // White space at the ends of a line.
        r"(?m:^\t|[ \t\r\x0B\x0C]$)",
        // Calls for which WPT has a function of its own, or none.
        r"(setTimeout|console\.[a-zA-Z]+|generate_tests|assert_throws|assert_precondition|promise_rejects)\s*\(",
        // One browser's test hooks, and WPT's own hosts.
        r"(eventSender|testRunner|internals)\.|SpecialPowers|\W/gen/|webidl2\.js|w3c-test\.org|web-platform\.test",
    ];
    Regex::new(&patterns.join("|")).expect("the patterns are valid")
});

static SELF_CLOSED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"<([a-z][a-z1-6]*)(?:[ \t][^>\n]*)?/>").expect("the pattern is valid"));

pub fn refuses(text: &str) -> bool {
    REFUSED.is_match(text) || SELF_CLOSED.captures_iter(text).any(|tag| !VOID_ELEMENTS.contains(&&tag[1]))
}
