//! Counts the attributes of a tag that is too long to give to the tokenizer unseen.

/// Counts without the tokenizer's cost, and may count an unquoted value too.
pub(super) fn attributes_in_first_tag(markup: &str) -> usize {
    let opens = |pair: &[u8]| pair[0] == b'<' && (pair[1].is_ascii_alphabetic() || b"/!?".contains(&pair[1]));
    let tag = &markup[markup.as_bytes().windows(2).position(opens).unwrap_or(markup.len())..];
    if tag.starts_with("<!") || tag.starts_with("<?") {
        return 0;
    }
    let (mut bytes, mut count) = (tag.bytes(), 0);
    let (mut is_between, mut awaits_value) = (false, false);
    while let Some(byte) = bytes.next().filter(|byte| *byte != b'>') {
        match byte {
            b'"' | b'\'' if awaits_value => {
                bytes.find(|closing| *closing == byte);
                (is_between, awaits_value) = (true, false);
            }
            b'=' => awaits_value = true,
            _ if byte == b'/' || byte.is_ascii_whitespace() => is_between = true,
            _ => {
                count += usize::from(is_between);
                (is_between, awaits_value) = (false, false);
            }
        }
    }
    count
}
