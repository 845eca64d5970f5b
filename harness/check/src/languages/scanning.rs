//! Finding where code ends in the middle of markup.

/// Whether the text starts with this ASCII word, in any case.
pub(super) fn starts_with_word(text: &str, word: &str) -> bool {
    text.as_bytes().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
}

/// The length of the start of the text whose bytes are all wanted.
pub(super) fn run_of(text: &str, is_wanted: impl Fn(u8) -> bool) -> usize {
    text.bytes().position(|byte| !is_wanted(byte)).unwrap_or(text.len())
}

/// The length of the text up to the end tag of an element that holds no markup, such as a script.
pub(super) fn raw_text(text: &str, element: &str) -> usize {
    let mut tags = text.match_indices("</").map(|(index, _)| index);
    tags.find(|index| starts_with_word(&text[index + 2..], element)).unwrap_or(text.len())
}

/// The length of the text up to and including `end`, or all of it.
pub(super) fn through(text: &str, end: &str) -> usize {
    text.find(end).map_or(text.len(), |index| index + end.len())
}

/// The length of the code in the `(…)` or `{…}` that the text starts with, brackets included.
pub(super) fn bracketed(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let (opening, closing) = if text.starts_with('(') { (b'(', b')') } else { (b'{', b'}') };
    let (mut index, mut depth) = (0, 0);
    loop {
        index += match (*bytes.get(index)?, bytes.get(index + 1)) {
            (b'\\', _) => 2,
            (b'/', Some(b'*')) => through(&text[index..], "*/"),
            (b'/', Some(b'/')) if bytes[index - 1].is_ascii_whitespace() => through(&text[index..], "\n"),
            (b'"' | b'\'' | b'`', _) => quoted(&bytes[index..]).unwrap_or(1),
            (byte, _) => {
                depth += i32::from(byte == opening) - i32::from(byte == closing);
                if depth == 0 {
                    return Some(index + 1);
                }
                1
            }
        };
    }
}

/// The length of a string. `None` for a stray quote, such as one in a regular expression.
fn quoted(bytes: &[u8]) -> Option<usize> {
    let mut index = 1;
    loop {
        match *bytes.get(index)? {
            b'\\' => index += 2,
            b'\n' if bytes[0] != b'`' => return None,
            byte if byte == bytes[0] => return Some(index + 1),
            _ => index += 1,
        }
    }
}
