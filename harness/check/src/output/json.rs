//! One line of JSON for each page.

use serde::Serialize;

use crate::Diagnostic;

#[derive(Serialize)]
struct Line<'a, T> {
    file: &'a str,
    diagnostics: &'a [&'a Diagnostic],
    #[serde(flatten)]
    more: T,
}

/// Appends a page's line, which ends with the fields of `more`.
pub fn write(out: &mut Vec<u8>, file: &str, diagnostics: &[&Diagnostic], more: impl Serialize) {
    serde_json::to_writer(&mut *out, &Line { file, diagnostics, more }).expect("diagnostics are plain data");
    out.push(b'\n');
}
