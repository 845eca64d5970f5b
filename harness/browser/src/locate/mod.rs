//! Finds the browsers that are installed.

mod places;
mod snap;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use self::places::Places;
pub(crate) use self::snap::snap_folder;
use crate::Engine;

/// The program that the user named, on the command line or in the environment; or else every program
/// of this family that is installed, best first. There is at least one.
pub(crate) fn programs(engine: Engine, named: Option<&Path>) -> Result<Vec<PathBuf>> {
    let places = Places::of(engine);
    let exactly = |path: &Path, origin: &str| match which::which(path) {
        Ok(program) => Ok(vec![program]),
        Err(_) => Err(anyhow!("there is no browser to run at {}{origin}", path.display())),
    };
    if let Some(path) = named {
        return exactly(path, "");
    }
    if let Some(path) = places::variable(places.variable) {
        return exactly(&path, &format!(", which {} names", places.variable));
    }
    let mut seen = HashSet::new();
    let installed = places.candidates().filter_map(|candidate| which::which(candidate).ok());
    // Every snap's program is a link to one launcher, so the link's own name tells them apart.
    let identity = |program: &Path| snap_folder(program).or_else(|| program.canonicalize().ok());
    let programs: Vec<_> = installed.filter(|program| seen.insert(identity(program))).collect();
    ensure!(
        !programs.is_empty(),
        "found no {} on PATH or in the usual places; install it, or name it with --browser",
        places.title
    );
    Ok(programs)
}

/// The folders whose `node_modules` may hold a tool for this file: those around it, then those around
/// the current folder.
pub(crate) fn project_folders(file: &Path) -> impl Iterator<Item = PathBuf> {
    let starts = [file.parent().map(Path::to_owned), std::env::current_dir().ok()];
    starts.into_iter().flatten().flat_map(|start| start.ancestors().map(Path::to_owned).collect::<Vec<_>>())
}
