//! Reads a script's source map. A map only improves messages, so one that cannot be read is no error.

use std::path::Path;

use data_url::DataUrl;
use serde_json::{Map, Value};
use url::Url;
use webmcp_conform_system::files;

/// A map holds its sources' text, and so is several times the size of its script.
const MAX_BYTES: usize = 4 * super::MAX_BYTES;

/// The map that a script's last `sourceMappingURL` comment holds, or names on this machine.
pub(super) fn of_script(path: &Path, source: &str) -> Option<String> {
    let (_, rest) = source.rsplit_once("# sourceMappingURL=")?;
    let reference = rest.split_whitespace().next()?;
    let script = Url::from_file_path(path).ok()?;
    match DataUrl::process(reference) {
        Ok(inline) => with_absolute_sources(&inline.decode_to_vec().ok()?.0, &script),
        Err(_) => read(&path_of(&script.join(reference).ok()?)?),
    }
}

/// The map in a file.
pub(super) fn read(path: &Path) -> Option<String> {
    let text = files::read_text(path, MAX_BYTES).ok()?;
    with_absolute_sources(text.as_bytes(), &Url::from_file_path(path).ok()?)
}

fn path_of(url: &Url) -> Option<std::path::PathBuf> {
    url.to_file_path().ok().filter(|_| url.scheme() == "file")
}

fn with_absolute_sources(json: &[u8], base: &Url) -> Option<String> {
    let mut map: Map<String, Value> = serde_json::from_slice(json).ok()?;
    let root = match map.remove("sourceRoot") {
        Some(Value::String(root)) if !root.is_empty() => format!("{}/", root.trim_end_matches('/')),
        _ => String::new(),
    };
    for source in map.get_mut("sources")?.as_array_mut()? {
        let Some(written) = source.as_str().map(|name| format!("{root}{name}")) else { continue };
        let file = base.join(&written).ok().and_then(|url| path_of(&url));
        *source = file.map_or(written, |file| file.display().to_string()).into();
    }
    Some(Value::Object(map).to_string())
}
