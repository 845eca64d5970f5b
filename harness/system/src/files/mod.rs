//! Reading users' files within limits, and writing them safely.

mod write;

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

pub use self::write::{edit_text, ensure_writable, is_stream, write_atomically};

/// A file's bytes, read no further than the limit.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        read_limited(file, size as usize, limit)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A stream's bytes, read no further than the limit. `size` is the least that it holds.
pub fn read_limited(reader: impl Read, size: usize, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if size <= limit {
        bytes.reserve_exact(size);
        reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    }
    ensure!(size.max(bytes.len()) <= limit, "it is larger than the limit of {} MiB", limit >> 20);
    Ok(bytes)
}

/// A UTF-8 file, or one with a byte order mark.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    Ok(decode(path, &read_bytes(path, limit)?)?.into_owned())
}

fn decode<'a>(path: &Path, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(
        !malformed,
        "cannot read {}: it is not valid {}; save it as UTF-8",
        path.display(),
        encoding.name()
    );
    Ok(text)
}

/// The file itself, or the files below the folder that have one of the extensions, sorted.
pub fn find(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let is_wanted = |file: &PathBuf| {
        let extension = file.extension().unwrap_or_default();
        file == path || extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted))
    };
    Ok(find_all(path)?.into_iter().filter(is_wanted).collect())
}

/// The file itself, or the files below the folder, sorted. Hidden files and folders, `node_modules`
/// and `target` are passed over.
pub fn find_all(path: &Path) -> Result<Vec<PathBuf>> {
    let is_ours = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules" || name == "target")
    };
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_ours) {
        let entry = entry.map_err(|error| {
            let place = error.path().unwrap_or(path).display().to_string();
            anyhow!(
                "cannot read {place}: {}",
                error.into_io_error().map_or("a loop of links".into(), |e| e.to_string())
            )
        })?;
        if entry.file_type().is_file() || !entry.path().is_dir() {
            found.push(entry.into_path());
        }
    }
    Ok(found)
}
