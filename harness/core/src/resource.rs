//! What the server holds besides the page.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use webmcp_conform_system::files;

use crate::{is_default, stored};

/// A document that the page frames or navigates to, or a script that it loads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Resource {
    /// The body.
    #[serde(default)]
    pub html: String,
    /// A text file below the case file's folder, which is read into `html` when the suite loads.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Its response headers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub headers: BTreeMap<String, String>,
}

impl Resource {
    /// Reads `file`, if there is one, from beside the case file.
    pub(crate) fn load(&mut self, case_file: &Path) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        ensure!(self.html.is_empty(), "give `html` or `file`, not both");
        let folder = case_file.with_file_name(".");
        let path = case_file.with_file_name(file);
        let real = path
            .canonicalize()
            .with_context(|| format!("cannot serve {}; if it is a bundle, build it first", path.display()))?;
        // A suite from elsewhere must not be able to put the user's other files into a page.
        ensure!(real.starts_with(folder.canonicalize()?), "`{file}` is outside the case file's folder");
        self.html = files::read_text(&path, stored::MAX_TOML_BYTES)?;
        let has_type = self.headers.keys().any(|name| name.eq_ignore_ascii_case("Content-Type"));
        if !has_type && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("js")) {
            self.headers.insert("Content-Type".into(), "text/javascript; charset=utf-8".into());
        }
        Ok(())
    }
}
