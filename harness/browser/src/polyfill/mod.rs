//! A polyfill as one script, with the name that it goes by in results.

mod esbuild;
mod lcov;
mod origins;
mod source_map;

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;
use webmcp_conform_system::files;

pub use self::origins::Origins;

const MAX_BYTES: usize = 32 << 20;
const NO_VERSION: &str = "unversioned";

/// A classic script that installs the API in a page.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Polyfill {
    /// What results call it.
    pub name: String,
    /// Its version, or `unversioned`.
    pub version: String,
    /// The script: the file itself, or the bundle of a module.
    pub source: String,
    /// The JSON of the source map of `source`. Its `sources` are absolute paths wherever they name files.
    pub source_map: Option<String>,
    /// The absolute path of each file that went into `source`, the entry first.
    pub inputs: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
}

impl Polyfill {
    /// What the script is called in stacks and in DevTools.
    pub const SCRIPT_NAME: &str = "polyfill-under-test.js";

    /// A classic script that comes from no file.
    pub fn new(name: &str, version: &str, source: String) -> Self {
        Self { name: name.into(), version: version.into(), source, source_map: None, inputs: Vec::new() }
    }

    /// Reads a classic script, or bundles an ES module or TypeScript entry with the esbuild of its project.
    /// It is named by the nearest `package.json` that has a name and a version, else by its file.
    pub fn load(path: &Path) -> Result<Self> {
        let source = files::read_text(path, MAX_BYTES)?;
        let entry = std::path::absolute(path)?;
        let Package { name, version } = nearest_package(&entry).unwrap_or_else(|| Package {
            name: path.file_name().unwrap_or_default().to_string_lossy().into(),
            version: NO_VERSION.into(),
        });
        if let Some(esbuild::Bundle { source, source_map, inputs }) = esbuild::bundle(&entry, &source)? {
            return Ok(Self { name, version, source, source_map, inputs });
        }
        let source_map = source_map::of_script(&entry, &source);
        Ok(Self { name, version, source, source_map, inputs: vec![entry] })
    }

    /// The script as a page evaluates it, with the name by which its stack frames are known.
    pub fn named_source(&self) -> String {
        format!("{}\n//# sourceURL={}", self.source, Self::SCRIPT_NAME)
    }

    /// The same with its source map inside, since DevTools can fetch no file.
    pub(crate) fn source_for_devtools(&self) -> String {
        let url = Origins::of(self).map.and_then(|map| map.to_data_url().ok());
        self.named_source() + &url.map(|url| format!("\n//# sourceMappingURL={url}")).unwrap_or_default()
    }

    /// Why there is no API after it has run, given what it threw.
    pub fn absence(&self, thrown: Option<&str>) -> String {
        let name = &self.name;
        match thrown {
            Some(error) if esbuild::may_be_module(&self.source) => {
                format!("the polyfill {name} threw {error}; if it is a module, it {}", esbuild::NEEDS_ESBUILD)
            }
            Some(error) => format!("the polyfill {name} threw {error}"),
            None => format!(
                "the polyfill {name} ran, but defined no modelContext with a getTools method; \
                 if it only exports its installer, name a file that imports and calls that"
            ),
        }
    }

    /// Gives it another name, written as npm writes a package: `NAME` or `NAME@VERSION`.
    pub fn rename(&mut self, written: &str) {
        let split =
            written.rsplit_once('@').filter(|(name, version)| !name.is_empty() && !version.is_empty());
        let (name, version) = split.unwrap_or((written, NO_VERSION));
        (self.name, self.version) = (name.into(), version.into());
    }
}

fn nearest_package(file: &Path) -> Option<Package> {
    file.ancestors().skip(1).find_map(|folder| {
        serde_json::from_str(&files::read_text(&folder.join("package.json"), MAX_BYTES).ok()?).ok()
    })
}
