//! Svelte's blocks and expressions.

use super::builder::{Attribute, Value};
use super::component_markup::{Code, Framework, Meaning, Written};
use super::scanning::{bracketed, through};
use super::translation::placeholder;

pub(super) struct Svelte;

impl Framework for Svelte {
    const HAS_CODE_IN_TAGS: bool = true;

    fn code(text: &str) -> Option<(Option<usize>, Code)> {
        let inside = text.strip_prefix('{')?.trim_start();
        let code = match inside.as_bytes() {
            [b'#', ..] => Code::OpenBlock,
            [b':', ..] => Code::NextBranch,
            [b'/', b'a'..=b'z', ..] => Code::CloseBlock,
            _ if inside.starts_with("@html") || inside.starts_with("@render") => Code::Markup,
            [b'@', ..] => Code::Nothing,
            _ => Code::Text,
        };
        Some((bracketed(text), code))
    }

    fn is_component(name: &str) -> bool {
        name.starts_with(char::is_uppercase) || name.contains(['.', ':']) || name == "slot"
    }

    fn attribute(Written { name, value, span }: Written<'_>) -> Meaning {
        let text = value.unwrap_or_default();
        Meaning::Attribute(match expression(name).map(str::trim) {
            Some(code) if code.starts_with(['.', '@']) => Attribute::spread(span),
            // `{name}` is short for `name={name}`.
            Some(code) => Attribute::new(code, Value::Code(code.into()), span),
            None if matches!(name, "bind:innerHTML" | "bind:textContent") => return Meaning::Content,
            // An action gets the element, and may set any attribute.
            None if name.starts_with("use:") && name != "use:enhance" => Attribute::spread(span),
            None => match expression(text) {
                Some(code) => Attribute::new(name, Value::Code(code.into()), span),
                None => Attribute::new(name, Value::Markup(interpolated(text)), span),
            },
        })
    }
}

/// The code of text that is one `{…}` and nothing else.
fn expression(text: &str) -> Option<&str> {
    text.strip_prefix('{')?.strip_suffix('}').filter(|_| bracketed(text) == Some(text.len()))
}

fn interpolated(mut text: &str) -> String {
    let mut markup = String::new();
    while let Some(start) = text.find('{') {
        let (before, code) = text.split_at(start);
        let (code, after) = code.split_at(bracketed(code).unwrap_or_else(|| through(code, "}")));
        markup.extend([before, &placeholder(code)]);
        text = after;
    }
    markup + text
}
