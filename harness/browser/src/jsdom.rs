//! The files of an adapter that runs a polyfill in the user's own jsdom.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::json;
use tempfile::TempDir;

use crate::locate::project_folders;
use crate::{Origins, Polyfill, gaps, scripts};

const NODE_MODULES: &[(&str, &str)] = &[
    ("adapter.js", include_str!("../node/adapter.js")),
    ("globals.js", include_str!("../node/globals.js")),
    ("jsdom.js", include_str!("../node/jsdom.js")),
];

/// An adapter of protocol 1 in a temporary folder, which goes when this is dropped.
pub struct JsdomAdapter {
    folder: TempDir,
    /// Where the lines of the polyfill's script came from.
    pub origins: Origins,
}

impl JsdomAdapter {
    /// Finds jsdom in the polyfill's project, or else in that of the current folder. The polyfill
    /// has `load_timeout` to start in a window.
    pub fn write(polyfill: &Polyfill, load_timeout: Duration) -> Result<Self> {
        which::which("node").ok().context("jsdom needs Node.js, and there is no `node` on PATH")?;
        let jsdom = locate_jsdom(polyfill.inputs.first().map_or(Path::new(""), PathBuf::as_path))?;
        let Polyfill { name, version, .. } = polyfill;
        let settings = json!({
            "name": name,
            "version": version,
            "source": polyfill.named_source(),
            "jsdom": jsdom.to_string_lossy(),
            "timeout": load_timeout.as_millis().clamp(1, u32::MAX.into()),
        });
        let write = || {
            let folder = tempfile::Builder::new().prefix("webmcp-conform-").tempdir()?;
            for (name, modules) in
                [("driver", scripts::MODULES), ("hosts", gaps::MODULES), ("node", NODE_MODULES)]
            {
                let inner = folder.path().join(name);
                fs::create_dir(&inner)?;
                modules.iter().try_for_each(|(file, source)| fs::write(inner.join(file), source))?;
            }
            fs::write(folder.path().join("package.json"), json!({ "type": "module" }).to_string())?;
            fs::write(folder.path().join("node/settings.json"), settings.to_string())?;
            anyhow::Ok(Self { folder, origins: Origins::of(polyfill) })
        };
        write().context("cannot write the adapter for jsdom to a temporary folder")
    }

    /// The module that Node must run.
    pub fn entry(&self) -> PathBuf {
        self.folder.path().join("node/jsdom.js")
    }
}

fn locate_jsdom(polyfill: &Path) -> Result<PathBuf> {
    let mut candidates = project_folders(polyfill).map(|folder| folder.join("node_modules/jsdom"));
    candidates
        .find(|jsdom| jsdom.join("package.json").is_file())
        .context("found no jsdom in this project; run `npm install --save-dev jsdom`")
}
