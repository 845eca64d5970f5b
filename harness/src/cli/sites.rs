//! The arguments of the commands that load a running page.

use std::path::{Path, PathBuf};

use anyhow::Result;
use webmcp_conform_live::{Origin, Site, parse_origin};

/// How long to wait for a page to load, to come to rest, or to answer a call.
pub const DEFAULT_TIMEOUT: &str = "10";

/// What a running page may reach.
/// What to do about a page that its file does not show.
pub const POINTER: &str =
    "start the site and run `webmcp-conform check URL`, which judges the page as it is rendered";

#[derive(clap::Args)]
#[command(next_help_heading = "Running pages")]
pub struct SiteArgs {
    /// Let pages reach this origin too, such as https://cdn.example.com
    #[arg(long, value_name = "ORIGIN", value_delimiter = ',', value_parser = parse_origin)]
    allow_origin: Vec<Origin>,
    /// The folder that local pages are served from, and may read [default: each page's own]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Accept any certificate, such as a development server's self-signed one
    #[arg(long)]
    insecure: bool,
}

impl SiteArgs {
    /// `folder` is the root of a local page for which the user named none.
    pub fn site(&self, page: &Path, folder: Option<&Path>) -> Result<Site> {
        let mut site = Site::at(page, self.root.as_deref().or(folder))?;
        site.other_origins.clone_from(&self.allow_origin);
        site.accepts_any_certificate = self.insecure;
        Ok(site)
    }
}

/// A line that says what was not seen or not tried on a page.
pub fn note(page: &str, text: &str) -> String {
    format!("note: {page}: {text}")
}
