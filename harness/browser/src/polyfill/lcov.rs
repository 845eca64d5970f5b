//! Which lines of a polyfill's sources ran, in the format that coverage tools read.

use std::collections::BTreeMap;
use std::path::Path;

use webmcp_conform_core::Executed;

use super::origins::in_current_folder;
use super::{Origins, Polyfill};

/// For each file and each of its lines, the line's first column of code and where that is in the script.
type LineStarts<'a> = BTreeMap<&'a Path, BTreeMap<u32, (u32, u32)>>;

impl Polyfill {
    /// An lcov tracefile. A line's count is how often the code at its start ran, summed over `executed`.
    pub fn lcov<'a>(&self, executed: impl IntoIterator<Item = &'a Executed>) -> String {
        let (origins, totals) = (Origins::of(self), totals(executed));
        let count_at = |offset: u32| totals.range(..=offset).next_back().map_or(0, |(_, count)| *count);
        let record = |(file, lines): (&Path, BTreeMap<u32, (u32, u32)>)| {
            let counts: Vec<_> =
                lines.into_iter().map(|(line, (_, offset))| (line + 1, count_at(offset))).collect();
            let data: String = counts.iter().map(|(line, count)| format!("DA:{line},{count}\n")).collect();
            let hit = counts.iter().filter(|(_, count)| *count > 0).count();
            // A line break in a name would start another record.
            let name = in_current_folder(file).unwrap_or(file).to_string_lossy().replace(['\n', '\r'], " ");
            format!("TN:\nSF:{name}\n{data}LF:{}\nLH:{hit}\nend_of_record\n", counts.len())
        };
        line_starts(&self.source, &origins).into_iter().map(record).collect()
    }
}

/// The summed count from each offset up to the next.
fn totals<'a>(executed: impl IntoIterator<Item = &'a Executed>) -> BTreeMap<u32, i64> {
    let mut steps = BTreeMap::new();
    for Executed { range, count } in executed {
        *steps.entry(range.start).or_default() += i64::from(*count);
        *steps.entry(range.end).or_default() -= i64::from(*count);
    }
    let mut total = 0;
    for step in steps.values_mut() {
        total += *step;
        *step = total;
    }
    steps
}

/// V8 and source maps both count in UTF-16 code units.
fn line_starts<'a>(script: &str, origins: &'a Origins) -> LineStarts<'a> {
    let length = |text: &str| text.encode_utf16().count() as u32;
    let mut end = 0;
    let lines = script.split_inclusive('\n').map(|text| {
        let start = end;
        end += length(text);
        (start, text)
    });
    let lines: Vec<_> = lines.collect();
    let Some(map) = &origins.map else {
        let code = lines.iter().zip(0..).filter(|((_, text), _)| !text.trim().is_empty());
        let starts = code.map(|((start, text), line)| {
            let indent = length(text) - length(text.trim_start());
            (line, (indent, start + indent))
        });
        return [(origins.script.as_path(), starts.collect())].into();
    };
    let mut starts = LineStarts::new();
    for token in map.tokens() {
        let line = lines.get(token.get_dst_line() as usize);
        let Some((file, (start, _))) = token.get_source().zip(line) else { continue };
        let here = (token.get_src_col(), start.saturating_add(token.get_dst_col()));
        let first = starts.entry(Path::new(file)).or_default().entry(token.get_src_line()).or_insert(here);
        *first = here.min(*first);
    }
    starts
}
