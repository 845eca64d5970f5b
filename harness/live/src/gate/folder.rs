//! A local page and the files round it, served as a site.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use percent_encoding::percent_decode_str;
use url::Url;
use webmcp_conform_system::files;

use super::http::{MAX_BODY_BYTES, ResponseHead};

/// The folder that a local page may read.
#[derive(Clone, Debug)]
pub(crate) struct Folder {
    root: PathBuf,
    /// From the root. The user named it, so it is served as HTML whatever it is called or links to.
    page: PathBuf,
}

impl Folder {
    /// `root` is by default the folder that holds the page.
    pub fn around(page: &Path, root: Option<&Path>) -> Result<Self> {
        let real =
            |path: &Path| path.canonicalize().with_context(|| format!("cannot read {}", path.display()));
        ensure!(real(page)?.is_file(), "{} is not a file, so it cannot be served", page.display());
        let own = real(std::path::absolute(page)?.parent().context("a file has a folder")?)?;
        let root = root.map_or_else(|| Ok(own.clone()), real)?;
        let inner = own
            .strip_prefix(&root)
            .map_err(|_| anyhow!("{} is not inside {}", page.display(), root.display()))?;
        Ok(Self { page: inner.join(page.file_name().unwrap_or_default()), root })
    }

    /// The page's address, when the folder is served at this origin.
    pub fn page_url(&self, origin: &str) -> Url {
        let mut url = Url::parse(origin).expect("the gate's origin is a URL");
        url.path_segments_mut().expect("it has a host").extend(self.page.iter().map(OsStr::to_string_lossy));
        url
    }

    /// The file at an address, if there is one that the page may read.
    pub fn file_at(&self, url: &Url) -> Option<PathBuf> {
        let decoded = percent_decode_str(url.path()).decode_utf8().ok()?;
        let asked = Path::new(decoded.trim_start_matches('/'));
        if asked == self.page {
            return Some(self.root.join(asked));
        }
        let mut file = self.root.join(asked);
        if file.is_dir() {
            file.push("index.html");
        }
        // Links are followed first, so that none leads out. Hidden files are where secrets are kept.
        let real = file.canonicalize().ok().filter(|real| real.is_file())?;
        let is_plain =
            |part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
        (real.starts_with(&self.root) && asked.components().all(is_plain)).then_some(file)
    }

    pub(super) fn respond(&self, method: &str, url: &Url) -> (ResponseHead, Vec<u8>) {
        if method != "GET" {
            return (ResponseHead::new(405), Vec::new());
        }
        let Some((content_type, body)) = self.file_at(url).and_then(|file| self.read(&file).ok()) else {
            return (ResponseHead::new(404), Vec::new());
        };
        let mut response = ResponseHead::new(200);
        response.headers.set("Content-Type", content_type);
        (response, body)
    }

    fn read(&self, file: &Path) -> Result<(&'static str, Vec<u8>)> {
        let content_type = mime_guess::from_path(file).first_raw().unwrap_or("application/octet-stream");
        if content_type == "text/html" || file == self.root.join(&self.page) {
            // Decoded as it is when no browser runs, so that both give the same text.
            return Ok((
                "text/html; charset=utf-8",
                webmcp_conform_reference::read_page(file)?.text.into_owned().into(),
            ));
        }
        Ok((content_type, files::read_bytes(file, MAX_BODY_BYTES as usize)?))
    }
}
