//! Where a report is published.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, ensure};
use url::Url;

/// The web address of a report's folder. It displays with a final `/`, and is safe in a Markdown link.
#[derive(Clone, Debug)]
pub struct SiteAddress(Url);

impl FromStr for SiteAddress {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.context("it must be a web address that starts with https:// or http://")?;
        ensure!(
            url.username().is_empty() && url.password().is_none(),
            "it would publish a user name or password"
        );
        ensure!(
            url.query().is_none() && url.fragment().is_none(),
            "it must name a folder, with no `?` or `#`"
        );
        Ok(Self(url))
    }
}

impl fmt::Display for SiteAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let address = self.0.as_str();
        let folder = address.strip_suffix("/index.html").unwrap_or(address).trim_end_matches('/');
        write!(f, "{}/", folder.replace('(', "%28").replace(')', "%29"))
    }
}
