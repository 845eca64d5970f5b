//! `run --coverage`

use std::path::Path;

use anyhow::{Result, bail};
use webmcp_conform::browser::{Api, Browser, BrowserConfig};
use webmcp_conform::{Factory, Results};
use webmcp_conform_system::files;

use super::choice::ImplementationArgs;

/// A run in which the browser counts what the polyfill does, and the file that gets those counts.
pub struct Coverage<'a> {
    file: &'a Path,
    config: BrowserConfig,
}

impl<'a> Coverage<'a> {
    pub fn new(file: &'a Path, implementation: &ImplementationArgs) -> Result<Self> {
        files::ensure_writable(file)?;
        Ok(Self { file, config: implementation.browser_config()?.with_coverage()? })
    }

    pub fn factory(&self) -> Box<Factory<'static>> {
        let config = self.config.clone();
        Box::new(move || Ok(Box::new(Browser::start(config.clone())?)))
    }

    pub fn save(&self, results: &Results) -> Result<()> {
        let Api::Polyfill(polyfill) = &self.config.api else { bail!("only a polyfill has coverage") };
        files::write_atomically(
            self.file,
            polyfill.lcov(results.cases.iter().flat_map(|case| &case.executed)),
        )
    }
}
