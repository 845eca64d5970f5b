//! Keeps what cases and implementations say as text in HTML, XML and Markdown.

use std::fmt::{self, Write};

use askama::filters::{Escaper, Html};
use webmcp_conform_system::text;

/// The text with only visible characters, which XML also allows.
pub fn visible(text: &str) -> String {
    text::printable(text).replace('\u{fffe}', "\\ufffe").replace('\u{ffff}', "\\uffff")
}

/// The text on one line, so that it cannot pose as a line of ours.
pub fn one_line(text: &str) -> String {
    visible(text).replace(['\n', '\t'], " ")
}

/// The escaper of every HTML and SVG template; see `askama.toml`.
#[derive(Clone, Copy)]
pub struct Markup;

impl Escaper for Markup {
    fn write_escaped_str<W: Write>(&self, out: W, text: &str) -> fmt::Result {
        if text.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic()) {
            return Html.write_escaped_str(out, text);
        }
        Html.write_escaped_str(out, &visible(text))
    }
}

pub fn html(text: &str) -> String {
    let mut escaped = String::new();
    Markup.write_escaped_str(&mut escaped, text).expect("a string takes any text");
    escaped
}

/// The text as Markdown code, where GitHub makes no link, mention or emoji of it. Safe in a table.
pub fn markdown(text: &str) -> String {
    let text = one_line(&text::shorten(text, 300));
    // Renderers differ on these inside backticks.
    if !text.trim().is_empty() && !text.contains(['`', '|', '\\', '<', '>']) {
        return format!("`{text}`");
    }
    let escaped = |c: char| if c.is_ascii_punctuation() { format!("&#{};", c as u32) } else { c.into() };
    format!("<code>{}</code>", text.chars().map(escaped).collect::<String>())
}

/// Like `markdown`, for text in which backticks mark code. All of it becomes code, so they go.
pub fn markdown_prose(text: &str) -> String {
    markdown(&text.replace('`', ""))
}

/// Lines of text as a fenced block that they cannot close.
pub fn markdown_block(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{}\n{fence}\n", visible(text).trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_cannot_leave_its_code_span() {
        assert_eq!(markdown("@a *b*\n# c"), "`@a *b* # c`");
        assert_eq!(markdown("`|<b>"), "<code>&#96;&#124;&#60;b&#62;</code>");
        assert_eq!(markdown(""), "<code></code>");
    }

    #[test]
    fn a_block_has_a_longer_fence_than_its_text() {
        assert_eq!(markdown_block("a\n```\n# b\n"), "````text\na\n```\n# b\n````\n");
    }

    #[test]
    fn markup_has_no_character_that_xml_forbids() {
        assert_eq!(html("<\0\u{ffff}é"), "&#60;\\u0000\\uffffé");
    }
}
