//! Writing files without ever leaving half of one, or undoing what someone else has done to them.

use std::borrow::Cow;
use std::fs::{self, File, Metadata};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::lock::Lock;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Whether the path names something that exists and is no regular file, such as `/dev/stdout`.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|existing| !existing.is_file())
}

/// Refuses a file that is marked read-only, which a rename, or root, would replace all the same.
pub fn ensure_writable(path: &Path) -> Result<()> {
    let is_protected = fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().readonly());
    ensure!(!is_protected, "cannot write {}: it is read-only", path.display());
    Ok(())
}

/// Writes a whole file or leaves the old one, creating its folder if need be. A file that is
/// replaced keeps its permissions, and a link to it stays a link.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    ensure_writable(path)?;
    let write = || -> Result<()> {
        // A rename would replace a device or a pipe instead of writing to it.
        if is_stream(path) {
            return Ok(fs::write(path, contents)?);
        }
        let (folder, target) = prepare_place(path)?;
        // Opened the ordinary way, so that a new file gets the user's usual permissions.
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&target) {
            inherit_access(file.as_file(), &old)?;
        }
        file.as_file().write_all(contents.as_ref())?;
        file.persist(target)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Changes a text file that belongs to the user, as it is at this moment, one process at a time.
///
/// `edit` gets the text with `\n` for each line end, or an empty one if there is no file. The file
/// keeps its encoding and line ends, and is not touched if the text stays the same.
pub fn edit_text<T>(path: &Path, limit: usize, edit: impl FnOnce(&mut String) -> Result<T>) -> Result<T> {
    let lock = || -> Result<Lock> {
        let (folder, target) = prepare_place(path)?;
        let name = target.file_name().context("it is no file")?;
        Ok(Lock::acquire(folder.join(format!(".{}.lock", name.display())))?)
    };
    let _lock = lock().with_context(|| format!("cannot write {}", path.display()))?;
    let bytes = if path.exists() { super::read_bytes(path, limit)? } else { Vec::new() };
    let saved = super::decode(path, &bytes)?;
    let before = saved.replace("\r\n", "\n");
    let mut after = before.clone();
    let outcome = edit(&mut after)?;
    if after != before {
        let has_crlf = saved.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
        let text = if has_crlf { after.replace('\n', "\r\n") } else { after };
        write_atomically(path, encode_like(&bytes, &text))?;
    }
    Ok(outcome)
}

/// Makes the folder of the file that a path leads to, and gives both. The file need not exist.
fn prepare_place(path: &Path) -> Result<(PathBuf, PathBuf)> {
    let mut target = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let folder = target.parent().context("it is no file")?.to_owned();
        let Ok(link) = fs::read_link(&target) else {
            fs::create_dir_all(&folder)?;
            return Ok((folder, target));
        };
        target = folder.join(link);
    }
    anyhow::bail!("it is a loop of links")
}

fn inherit_access(file: &File, old: &Metadata) -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and root in a container is who would otherwise take it.
        let _ = fchown(file, Some(old.uid()), Some(old.gid()));
    }
    file.set_permissions(old.permissions())
}

/// The text with the byte order mark of the old bytes, and in the encoding that it names.
fn encode_like<'a>(old: &[u8], text: &'a str) -> Cow<'a, [u8]> {
    let Some((encoding, _)) = Encoding::for_bom(old) else { return text.as_bytes().into() };
    let marked = format!("\u{feff}{text}");
    if encoding == UTF_16LE {
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        marked.into_bytes().into()
    }
}
