//! One line of JSON for each page.

use serde::Serialize;

use crate::Diagnostic;

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    diagnostics: &'a [Diagnostic],
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

/// Appends a page's line. `error` says why it could not be checked.
pub fn write(out: &mut Vec<u8>, file: &str, diagnostics: &[Diagnostic], error: Option<&str>) {
    serde_json::to_writer(&mut *out, &Line { file, diagnostics, error }).expect("diagnostics are plain data");
    out.push(b'\n');
}
