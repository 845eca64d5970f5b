//! Puts our script into the pages of a browser that has no preload scripts.

use std::io::{self, Read, Write};

use url::Url;
use webmcp_conform_browser::{Session, end_of_doctype};
use webmcp_conform_core::{Capability, Scenario};

use super::http::{MAX_BODY_BYTES, ResponseHead};

/// The markup that a session wants at the start of each document, and the files that it loads.
pub(super) struct Injection(Scenario);

impl Injection {
    /// `None` if the browser runs the script by itself.
    pub fn for_session(session: &dyn Session) -> Option<Self> {
        let empty = Scenario { needs: [Capability::Script].into(), ..Scenario::default() };
        Some(Self(session.to_serve(&empty).into_owned())).filter(|Self(served)| !served.html.is_empty())
    }

    /// The answer, if the address is that of our script.
    pub fn script_at(&self, url: &Url) -> Option<(ResponseHead, &[u8])> {
        let script = self.0.pages.get(url.path())?;
        let mut response = ResponseHead::new(200);
        script.headers.iter().for_each(|(name, value)| response.headers.set(name, value));
        Some((response, script.html.as_bytes()))
    }

    /// Writes a document with our markup in it, and without a policy that could bar the script.
    pub fn write(
        &self,
        mut response: ResponseHead,
        body: impl Read,
        browser: &mut impl Write,
    ) -> io::Result<()> {
        if !response.headers.starts_with("content-type", "text/html") {
            return response.write(body, browser);
        }
        let mut page = Vec::new();
        body.take(MAX_BODY_BYTES).read_to_end(&mut page)?;
        let start = end_of_doctype(page.utf8_chunks().next().map_or("", |chunk| chunk.valid()));
        page.splice(start..start, self.0.html.bytes());
        response.headers.remove("content-security-policy");
        response.write_whole(&page, browser)
    }
}
