//! A polyfill's script, and the name that it goes by in results.

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use webmcp_conform_system::files;

const MAX_BYTES: usize = 32 << 20;

/// A classic script that installs the API in a page.
#[derive(Clone, Debug)]
pub struct Polyfill {
    pub name: String,
    pub version: String,
    pub source: String,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
}

impl Polyfill {
    /// It is named by the nearest `package.json` that has a name and a version, else by its file.
    pub fn load(path: &Path) -> Result<Self> {
        let source = files::read_text(path, MAX_BYTES)?;
        let package = std::path::absolute(path)?.ancestors().skip(1).find_map(|folder| {
            serde_json::from_str(&files::read_text(&folder.join("package.json"), MAX_BYTES).ok()?).ok()
        });
        let Package { name, version } = package.unwrap_or_else(|| Package {
            name: path.file_name().unwrap_or_default().to_string_lossy().into(),
            version: "unversioned".into(),
        });
        Ok(Self { name, version, source })
    }
}
