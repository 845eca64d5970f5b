//! Leads from a place in the script that a page runs to the author's own file.

use std::path::{Path, PathBuf};

use sourcemap::SourceMap;
use webmcp_conform_core::LogLine;

use super::Polyfill;

/// The files that a polyfill's script was made from, or the script's own file if it has no source map.
pub struct Origins {
    pub(super) map: Option<SourceMap>,
    pub(super) script: PathBuf,
}

impl Origins {
    /// Reads the polyfill's source map. One that cannot be read counts as none.
    pub fn of(polyfill: &Polyfill) -> Self {
        let map = polyfill.source_map.as_ref().and_then(|json| SourceMap::from_slice(json.as_bytes()).ok());
        Self { map, script: polyfill.inputs.first().cloned().unwrap_or_else(|| polyfill.name.clone().into()) }
    }

    /// Keeps the polyfill's own frames in each stack, with their places in its sources.
    pub fn locate_stacks(&self, log: &mut [LogLine]) {
        for line in log {
            line.stack = line.stack.iter().filter_map(|frame| self.locate_frame(frame)).collect();
        }
    }

    /// Every engine writes `NAME:LINE:COLUMN`, counting from 1, with words of its own around that.
    fn locate_frame(&self, frame: &str) -> Option<String> {
        let (before, position) = frame.rsplit_once(Polyfill::SCRIPT_NAME)?;
        let numbers = position.strip_prefix(':')?.trim_end_matches(')');
        let (line, column) = numbers.split_once(':')?;
        let place = (line.parse::<u32>().ok()?.checked_sub(1)?, column.parse::<u32>().ok()?.checked_sub(1)?);
        let token = self.map.as_ref().and_then(|map| map.lookup_token(place.0, place.1));
        // A lookup falls back on an earlier line, where the map has nothing for this one.
        let mapped = token.filter(|token| token.get_dst_line() == place.0);
        let mapped = mapped.and_then(|token| Some((Path::new(token.get_source()?), token.get_src())));
        let (file, (line, column)) = mapped.unwrap_or((&self.script, place));
        // Results get published, and must not show the folders of this machine.
        let shown = in_current_folder(file).or(file.file_name().map(Path::new)).unwrap_or(file);
        let after = &position[numbers.len() + 1..];
        Some(format!("{before}{}:{}:{}{after}", shown.display(), line + 1, column + 1))
    }
}

pub(super) fn in_current_folder(file: &Path) -> Option<&Path> {
    file.strip_prefix(std::env::current_dir().ok()?).ok()
}
