//! What the commands that take `--expectations` share: reading the file, and `--update`.

use std::path::Path;

use anyhow::{Context, Result};
use webmcp_conform::{Change, Expectations, Info};
use webmcp_conform_system::files;

use super::console;

/// The file's entries, or none without a file. A file that is to be updated need not exist yet, and
/// one that could not be is refused before the work starts.
pub fn load(path: Option<&Path>, will_update: bool) -> Result<Expectations> {
    let Some(path) = path.filter(|path| !will_update || path.exists()) else {
        return Ok(Expectations::default());
    };
    if will_update {
        files::ensure_writable(path)?;
    }
    Expectations::load(path)
}

/// Another implementation's file may be read, with a warning, but not updated.
pub fn check_implementation(expectations: &Expectations, info: &Info, will_update: bool) -> Result<()> {
    let checked = expectations.ensure_is_about(info);
    if will_update {
        return checked.context("nothing was updated");
    }
    checked.unwrap_or_else(|other| console::note(format!("warning: {other}")));
    Ok(())
}

/// Makes the change that `plan` finds for the file as it is now, and says what that was.
pub fn update(
    path: &Path,
    info: &Info,
    plan: impl FnOnce(&Expectations) -> Result<Change>,
) -> Result<Expectations> {
    let (updated, change) = Expectations::update(path, info, plan)?;
    let mut removed: Vec<_> = change.removed.iter().collect();
    removed.sort_by_key(|(_, reason)| *reason);
    for group in removed.chunk_by(|a, b| a.1 == b.1) {
        let ids: Vec<_> = group.iter().map(|(id, _)| id.as_str()).collect();
        console::note(format!("removed {}: {}", ids.join(", "), group[0].1));
    }
    let mut added = 0;
    for known in &change.added {
        let items = [&*known.cases, &known.findings].concat();
        added += items.len();
        console::note(format!("added {}: {}", items.join(", "), known.reason));
    }
    if !change.undecided.is_empty() {
        console::note(format!(
            "kept {}: this run reached no verdict; if that is how it ends now, edit the entry",
            change.undecided.join(", ")
        ));
    }
    console::note(format!(
        "updated {}; {} entries need a reason; {added} added, {} removed",
        path.display(),
        updated.entries().iter().filter(|known| known.is_draft()).count(),
        removed.len()
    ));
    Ok(updated)
}
