//! Finding things in a page's text.

use std::ops::Range;

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineColumn {
    /// A line ends at LF, CR or both.
    pub line: usize,
    /// A byte order mark takes none.
    pub column: usize,
}

/// Fills in the position of each byte offset, in one pass however long the lines are.
pub(crate) fn locate(page: &str, mut wanted: Vec<(usize, &mut LineColumn)>) {
    wanted.sort_by_key(|(offset, _)| *offset);
    let mut characters = page.char_indices().peekable();
    characters.next_if(|(_, first)| *first == '\u{feff}');
    let (mut here, mut previous) = (LineColumn { line: 1, column: 1 }, '\0');
    for (offset, position) in wanted {
        while let Some((_, character)) = characters.next_if(|(index, _)| *index < offset) {
            match character {
                '\n' if previous == '\r' => {}
                '\n' | '\r' => here = LineColumn { line: here.line + 1, column: 1 },
                _ => here.column += 1,
            }
            previous = character;
        }
        *position = here;
    }
}

/// The first attribute of this name in a start tag, with its value. The parser keeps no offsets for them.
pub(crate) fn attribute(page: &str, tag: Range<usize>, name: &str) -> Option<Range<usize>> {
    let bytes = &page.as_bytes()[..tag.end];
    let skip = |from: usize, skipped: &dyn Fn(u8) -> bool| {
        from + bytes.iter().skip(from).take_while(|&&byte| skipped(byte)).count()
    };
    let is_space = |byte: u8| byte.is_ascii_whitespace();
    let is_in_name = |byte| !is_space(byte) && byte != b'/' && byte != b'>';
    let mut end = skip(tag.start, &is_in_name);
    loop {
        let start = skip(end, &|byte| is_space(byte) || byte == b'/');
        bytes.get(start).filter(|&&byte| byte != b'>')?;
        let name_end = skip(start + 1, &|byte| is_in_name(byte) && byte != b'=');
        let equals = skip(name_end, &is_space);
        end = name_end;
        if bytes.get(equals) == Some(&b'=') {
            let value = skip(equals + 1, &is_space);
            end = match *bytes.get(value)? {
                quote @ (b'"' | b'\'') => (skip(value + 1, &|byte| byte != quote) + 1).min(tag.end),
                _ => skip(value, &|byte| !is_space(byte) && byte != b'>'),
            };
        }
        if bytes[start..name_end].eq_ignore_ascii_case(name.as_bytes()) {
            return Some(start..end);
        }
    }
}
