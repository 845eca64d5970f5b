//! Makes a classic script of a module, with the esbuild that the user's project has.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use webmcp_conform_system::{files, text};

use super::{MAX_BYTES, source_map};
use crate::locate::project_folders;

/// No browser runs these as they stand.
const COMPILED_EXTENSIONS: &[&str] = &["ts", "mts", "cts", "tsx", "jsx"];

const BUNDLE_OPTIONS: &[&str] = &[
    "--bundle",
    "--format=iife",
    "--target=es2022",
    "--sourcemap=external",
    // As in a browser, a module is strict, and runs even if its package claims to have no side effects.
    "--banner:js='use strict';",
    "--ignore-annotations",
];

pub(super) struct Bundle {
    pub source: String,
    pub source_map: Option<String>,
    pub inputs: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Metafile {
    inputs: BTreeMap<PathBuf, Input>,
}

#[derive(Deserialize)]
struct Input {
    format: Option<String>,
}

/// The bundle of an entry, or `None` if it is a classic script, which needs no esbuild.
pub(super) fn bundle(entry: &Path, source: &str) -> Result<Option<Bundle>> {
    let has_extension =
        |wanted: &&str| entry.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted));
    let is_compiled = COMPILED_EXTENSIONS.iter().any(has_extension);
    if !is_compiled && !may_be_module(source) {
        return Ok(None);
    }
    let Some(program) = locate(entry) else {
        ensure!(!is_compiled, "{} {NEEDS_ESBUILD}", entry.display());
        // The word may be in a string or a comment. If not, the host will refuse the script.
        return Ok(None);
    };
    let build = || {
        let esbuild = Esbuild { program, folder: tempfile::tempdir()? };
        (is_compiled || esbuild.is_module(source)?).then(|| esbuild.bundle(entry)).transpose()
    };
    build().with_context(|| format!("cannot bundle {}", entry.display()))
}

/// Whether the text has a word without which it cannot be a module.
pub(super) fn may_be_module(source: &str) -> bool {
    source.split(|c: char| !c.is_alphanumeric()).any(|word| word == "import" || word == "export")
}

/// What to say of a file that only esbuild can make a script of.
pub(super) const NEEDS_ESBUILD: &str = "needs esbuild in its project: run `npm install --save-dev esbuild`";

fn locate(entry: &Path) -> Option<PathBuf> {
    let in_projects = project_folders(entry).map(|folder| folder.join("node_modules/.bin/esbuild"));
    in_projects.chain(["esbuild".into()]).find_map(|candidate| which::which(candidate).ok())
}

struct Esbuild {
    program: PathBuf,
    /// For its output.
    folder: tempfile::TempDir,
}

impl Esbuild {
    /// Whether the text has module syntax. A copy is read, so that the `type` of its package has no say.
    fn is_module(&self, source: &str) -> Result<bool> {
        let copy = self.folder.path().join("entry.js");
        fs::write(&copy, source)?;
        fs::write(copy.with_file_name("package.json"), "{}")?;
        // Bundling will report a syntax error, and under the file's own name.
        let Ok(metafile) = self.run(&copy, &[]) else { return Ok(true) };
        Ok(metafile.inputs.values().any(|input| input.format.as_deref() == Some("esm")))
    }

    fn bundle(&self, entry: &Path) -> Result<Bundle> {
        let metafile = self.run(entry, BUNDLE_OPTIONS)?;
        let entry = entry.canonicalize()?;
        // Some inputs are no files, such as a module that a package turns off for browsers.
        let files = metafile.inputs.into_keys().filter_map(|input| input.canonicalize().ok());
        let inputs = [entry.clone()].into_iter().chain(files.filter(|file| *file != entry)).collect();
        let output = self.output()?;
        let source = files::read_text(&output, MAX_BYTES)?;
        Ok(Bundle { source, source_map: source_map::read(&output.with_extension("js.map")), inputs })
    }

    /// With links resolved, as esbuild resolves them before it writes paths relative to it.
    fn output(&self) -> Result<PathBuf> {
        Ok(self.folder.path().canonicalize()?.join("bundle.js"))
    }

    fn run(&self, entry: &Path, options: &[&str]) -> Result<Metafile> {
        let metafile = self.folder.path().join("metafile.json");
        let mut command = Command::new(&self.program);
        command.arg(entry).args(options).arg(format!("--outfile={}", self.output()?.display()));
        command
            .arg(format!("--metafile={}", metafile.display()))
            .args(["--log-level=error", "--color=false"]);
        let ended = command.output().with_context(|| format!("cannot start {}", self.program.display()))?;
        let log = String::from_utf8_lossy(&ended.stderr);
        // Its launcher for Node adds a stack trace of its own.
        let log = log.split("\nnode:").next().unwrap_or_default();
        ensure!(ended.status.success(), "esbuild said:\n{}", text::shorten(log.trim(), 4000));
        Ok(serde_json::from_str(&files::read_text(&metafile, MAX_BYTES)?)?)
    }
}
