//! The page to load, and what it may reach.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use url::{Origin, Url};

use crate::gate::{Folder, Gate, Policy};

/// A page on a server or in a folder, with the origins that it may reach.
#[derive(Clone, Debug)]
pub struct Site {
    name: String,
    start: Start,
    /// The origins that the page may reach besides its own.
    pub other_origins: Vec<Origin>,
    /// Whether a server's certificate is taken on trust.
    pub accepts_any_certificate: bool,
}

#[derive(Clone, Debug)]
enum Start {
    Server(Url),
    Local(Folder),
}

/// Whether an argument is the address of a page on a server, and not a file's name.
pub fn is_address(argument: &Path) -> bool {
    let bytes = argument.as_os_str().as_encoded_bytes();
    let has_scheme =
        |scheme: &&[u8]| bytes.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme));
    [&b"http://"[..], b"https://"].iter().any(has_scheme)
}

/// A page as the user named it, less any password.
pub fn name_of(argument: &Path) -> Cow<'_, str> {
    let name = argument.to_string_lossy();
    let url = is_address(argument).then(|| Url::parse(&name).ok()).flatten();
    url.as_ref().and_then(without_credentials).map_or(name, |bare| String::from(bare).into())
}

/// An origin as a user writes it. A WebSocket belongs to the origin whose server it is on.
pub fn parse_origin(text: &str) -> Result<Origin> {
    const FORM: &str = "write it as http://HOST[:PORT] or https://HOST[:PORT]";
    let url = Url::parse(&text.strip_prefix("ws").map_or(text.into(), |rest| format!("http{rest}")))
        .context(FORM)?;
    ensure!(matches!(url.scheme(), "http" | "https") && !text.contains('*'), FORM);
    ensure!(
        url.path() == "/" && url.query().is_none(),
        "a whole origin is allowed, so it takes no path; {FORM}"
    );
    Ok(url.origin())
}

impl Site {
    /// The page at an address or in a file. A file may read the folder `root`, or else its own.
    pub fn at(argument: &Path, root: Option<&Path>) -> Result<Self> {
        let name = name_of(argument).into_owned();
        let start = if is_address(argument) {
            Start::Server(
                Url::parse(&argument.to_string_lossy())
                    .with_context(|| format!("{name} is not a valid URL"))?,
            )
        } else {
            Start::Local(Folder::around(argument, root)?)
        };
        Ok(Self { name, start, other_origins: Vec::new(), accepts_any_certificate: false })
    }

    /// See [`name_of`].
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that a local page gets for a `src`, if it may read one.
    pub fn file_for(&self, src: &str) -> Option<PathBuf> {
        let page = self.folder()?.page_url("http://localhost");
        self.folder()?.file_at(&page.join(src).ok().filter(|url| url.origin() == page.origin())?)
    }

    pub(crate) fn folder(&self) -> Option<&Folder> {
        match &self.start {
            Start::Server(_) => None,
            Start::Local(folder) => Some(folder),
        }
    }

    /// Starts the proxy for one browser, and gives the address to load through it.
    pub(crate) fn open_gate(&self) -> Result<(Gate, Url)> {
        let mut origins = self.other_origins.clone();
        if let Start::Server(url) = &self.start {
            origins.push(url.origin());
        }
        let policy = Policy {
            origins,
            folder: self.folder().cloned(),
            accepts_any_certificate: self.accepts_any_certificate,
        };
        let gate = Gate::start(policy).context("cannot start the loopback proxy")?;
        let url = match &self.start {
            Start::Server(url) => url.clone(),
            Start::Local(folder) => folder.page_url(&gate.own_origin()),
        };
        Ok((gate, url))
    }
}

/// The address with no user name or password, if it has either.
fn without_credentials(url: &Url) -> Option<Url> {
    let mut bare = url.clone();
    bare.set_username("").and_then(|()| bare.set_password(None)).ok()?;
    (bare != *url).then_some(bare)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_a_scheme_a_host_and_a_port() {
        let origin = |text| parse_origin(text).ok().map(|origin| origin.ascii_serialization());
        assert_eq!(origin("HTTPS://Example.com:443/").as_deref(), Some("https://example.com"));
        assert_eq!(origin("wss://example.com:8443").as_deref(), Some("https://example.com:8443"));
        for refused in
            ["example.com", "localhost:3000", "https://*.example.com", "https://example.com/api", "file:///"]
        {
            assert_eq!(origin(refused), None, "{refused}");
        }
    }

    #[test]
    fn a_password_is_not_part_of_the_name() {
        let site = Site::at(Path::new("https://user:secret@example.com/a?b"), None).unwrap();
        assert_eq!(site.name(), "https://example.com/a?b");
    }
}
