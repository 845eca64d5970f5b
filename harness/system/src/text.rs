//! Keeps users' text as text on a terminal and in a command.

use std::borrow::Cow;

/// The text with everything escaped that could move the cursor or reorder what is shown.
/// The escapes are those of JSON, so JSON keeps its meaning.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        (c.is_control() && c != '\n' && c != '\t')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    // No early exit, so that the compiler can test many bytes at once.
    let is_plain = text.bytes().fold(true, |all, byte| all & (matches!(byte, b' '..=b'~') | (byte == b'\n')));
    if is_plain || !text.contains(is_unsafe) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) { escaped += &format!("\\u{:04x}", c as u32) } else { escaped.push(c) }
    }
    escaped.into()
}

/// Lines that start at a column, with a label before the first. No lines give nothing.
pub fn labelled<'t>(label: &str, column: usize, lines: impl IntoIterator<Item = &'t str>) -> String {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels.zip(lines).map(|(label, line)| format!("{label:<column$}{line}\n")).collect()
}

/// At most `limit` characters, and an ellipsis if there were more.
pub fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Words as one command line for a POSIX shell.
pub fn command_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let quoted = words.into_iter().map(|word| {
        // No shell can pass a NUL, so it is the one thing that cannot be quoted.
        shlex::try_quote(&word.replace('\0', "\u{fffd}")).expect("no NUL is left").into_owned()
    });
    quoted.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_cannot_reach_the_terminal() {
        assert_eq!(printable("a\x1b[2J\r\u{202e}é\n"), "a\\u001b[2J\\u000d\\u202eé\n");
    }

    #[test]
    fn a_command_splits_back_into_its_words() {
        let words = ["run", "--exec", "a 'b' $(c); d"];
        assert_eq!(shlex::split(&command_line(words)).unwrap(), words);
    }
}
