//! Browsers that are snaps. A snap has a temporary folder of its own, and cannot see the system's.

use std::env;
use std::path::{Path, PathBuf};

use webmcp_conform_system::files;

const SNAP_PROGRAMS: &str = "/snap/bin/";
const MAX_WRAPPER_BYTES: usize = 64 << 10;

/// A folder that both we and the program can write to, if the program is a snap.
pub(crate) fn snap_folder(program: &Path) -> Option<PathBuf> {
    Some(env::home_dir()?.join("snap").join(snap_name(program)?).join("common"))
}

/// Ubuntu's `/usr/bin/firefox` and `/usr/bin/chromium-browser` are scripts that start the snap.
fn snap_name(program: &Path) -> Option<String> {
    let name_in = |text: &str| {
        let (_, rest) = text.split_once(SNAP_PROGRAMS)?;
        let name = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_').next()?;
        (!name.is_empty()).then(|| name.to_owned())
    };
    name_in(&program.to_string_lossy())
        .or_else(|| name_in(&program.read_link().ok()?.to_string_lossy()))
        .or_else(|| name_in(&files::read_text(program, MAX_WRAPPER_BYTES).ok()?))
}
