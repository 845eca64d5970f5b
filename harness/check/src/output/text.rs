//! Diagnostics as a compiler prints them.

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use webmcp_conform_system::text::{printable, shorten};

use crate::{Diagnostic, Severity};

/// The characters shown on each side of a span. A minified page is one long line.
const CONTEXT: usize = 40;
const LONGEST_SPAN: usize = 400;

/// Appends a page's diagnostics, each with its source and a blank line.
pub fn write(out: &mut Vec<u8>, file: &str, page: &str, diagnostics: &[Diagnostic], colour: bool) {
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    let file = printable(file);
    for Diagnostic { rule, message, help, span, start, .. } in diagnostics {
        let is_in_line = |c: &char| !matches!(c, '\n' | '\r' | '\u{feff}');
        let before: Vec<_> =
            page[..span.start].chars().rev().take_while(is_in_line).take(CONTEXT + 1).collect();
        let before: String = shorten(&String::from_iter(before), CONTEXT).chars().rev().collect();
        let after: String = page[span.end..].chars().take_while(is_in_line).take(CONTEXT + 1).collect();
        let marked = shorten(&page[span.clone()], LONGEST_SPAN).replace("\r\n", "\n").replace('\r', "\n");
        let after = shorten(&after, CONTEXT);
        let [before, marked, after] = [&before, &marked, &after].map(|part| printable(part));
        let snippet = Snippet::source([&*before, &marked, &after].concat())
            .path(&*file)
            .line_start(start.line)
            .annotation(AnnotationKind::Primary.span(before.len()..before.len() + marked.len()));
        let level = match rule.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Advice => Level::NOTE.with_name("advice"),
        };
        let title = level.primary_title(message).id(rule.name);
        let group =
            if span.is_empty() { title.element(Origin::path(&*file)) } else { title.element(snippet) };
        let group = group.element(Level::HELP.message(help));
        // The renderer counts columns from the start of the excerpt.
        let place = |column| format!("{file}:{}:{column}", start.line);
        let rendered =
            renderer.render(&[group]).replacen(&place(before.chars().count() + 1), &place(start.column), 1);
        out.extend(rendered.bytes().chain(*b"\n\n"));
    }
}
