//! One load of a page, in a browser that has loaded no other.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use url::{Position, Url};
use webmcp_conform_browser::{Api, Browser, BrowserConfig};
use webmcp_conform_core::{RunError, Tool};

use crate::page::{self, Page, Rendered};
use crate::{Fate, Request, RequestKind, Site};

/// Opens sites with one browser and one implementation of the API.
pub struct Visitor {
    config: BrowserConfig,
    preload: String,
    string_arguments: bool,
    timeout: Duration,
}

/// A page that has loaded and come to rest. Dropping it ends its browser and removes the profile.
pub struct Visit {
    pub(crate) page: Page,
    pub(crate) rendered: Rendered,
    pub(crate) string_arguments: bool,
    is_local: bool,
    is_at_rest: bool,
}

impl Visitor {
    /// Proves that the browser starts and that the implementation answers. `timeout` limits each wait.
    pub fn new(config: BrowserConfig, timeout: Duration) -> Result<Self> {
        ensure!(
            config.is_confined(),
            "a running page needs a browser that is kept from the network, so not --allow-network"
        );
        let (browser, config) =
            config.first_usable(|config| Ok((Browser::start(config.clone())?, config)))?;
        let preload = page::preload(match &config.api {
            Api::Polyfill(polyfill) => &polyfill.source,
            Api::Native | Api::Off => "",
        });
        Ok(Self { config, preload, string_arguments: browser.takes_string_arguments(), timeout })
    }

    /// Loads the page in a new browser, and waits for it to come to rest.
    pub fn open(&self, site: &Site) -> Result<Visit> {
        self.load(site).with_context(|| format!("cannot load {}", site.name()))
    }

    fn load(&self, site: &Site) -> Result<Visit> {
        let (gate, url) = site.open_gate()?;
        let mut page = Page { session: self.config.launch(gate.port())?, gate, timeout: self.timeout };
        page.session.open_tab(&self.preload, page.deadline())?;
        page.gate.open_for(&*page.session);
        let loaded = page.session.navigate(url.as_str(), page.deadline());
        ensure_page_arrived(&page.gate.ledger().while_loading())?;
        match loaded {
            // The page is there, and only something in it is still loading.
            Ok(()) | Err(RunError::Timeout) => {}
            Err(error) => return Err(error.into()),
        }
        let (_, is_at_rest) = page.come_to_rest(|pulse| pulse.has_tools)?;
        let rendered = page.ask("rendered", json!([]))?;
        let (string_arguments, is_local) = (self.string_arguments, site.folder().is_some());
        Ok(Visit { page, rendered, string_arguments, is_local, is_at_rest })
    }
}

/// Follows the first navigation through its redirects, and says why it brought no page.
fn ensure_page_arrived(requests: &[Request]) -> Result<()> {
    let mut refusal = None;
    for Request { url, fate, reply, .. } in
        requests.iter().filter(|request| request.kind == RequestKind::Navigation)
    {
        match (fate, reply) {
            (Fate::Unreachable(cause), _) => bail!("{cause}"),
            (Fate::Blocked | Fate::HeldBack, _) => {
                bail!(
                    "it redirects to {url}, which is another origin; name that address, or pass --allow-origin"
                )
            }
            (Fate::Sent, None) => bail!("its server gave no answer in time, or one that is not HTTP"),
            (Fate::Sent, Some(reply)) if reply.location.is_some() => {
                refusal = Some("it redirects without end".into())
            }
            // The browser sends a password from the address only once it has been asked for one.
            (Fate::Sent, Some(reply)) if reply.status >= 400 => {
                refusal = Some(format!("its server answered with status {}", reply.status));
            }
            (Fate::Sent, Some(_)) => return Ok(()),
        }
    }
    bail!(refusal.unwrap_or_else(|| "the browser refused to ask for it, as it does for some ports".into()))
}

impl Visit {
    /// The tools that an agent sees, by name.
    pub fn tools(&self) -> Vec<Tool> {
        let mut tools = self.rendered.tools.clone();
        tools.sort_by(|a, b| a.name.cmp(&b.name));
        tools
    }

    /// How many forms have a `toolname`.
    pub fn tool_forms(&self) -> usize {
        self.rendered.forms.len()
    }

    /// The requests for other origins that the page made as it loaded.
    pub fn blocked(&self) -> Vec<Request> {
        let mut requests = self.page.gate.ledger().while_loading();
        requests.retain(|request| request.fate == Fate::Blocked);
        requests
    }

    /// Why what was seen may not be what a visitor to the site gets.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let mut blocked = BTreeMap::<_, Vec<_>>::new();
        for request in self.page.gate.ledger().while_loading() {
            let Ok(url) = Url::parse(&request.url) else { continue };
            match (request.fate, request.reply) {
                (Fate::Blocked, _) => {
                    blocked.entry(url[..Position::BeforePath].to_owned()).or_default().push(url)
                }
                (Fate::Unreachable(cause), _) => notes.push(format!("{url} could not be reached: {cause}")),
                // The page's own address was judged as it loaded.
                _ if request.kind == RequestKind::Navigation => {}
                (_, Some(reply)) if reply.status == 404 && self.is_local => notes.push(format!(
                    "{} was not found; a local page reads only its own folder, or the one that --root names",
                    url.path()
                )),
                (_, Some(reply)) if reply.status >= 400 => {
                    notes.push(format!("{url} gave status {}", reply.status))
                }
                _ => {}
            }
        }
        notes.sort();
        notes.dedup();
        notes.extend(blocked.iter().map(|(origin, urls)| {
            let more = if urls.len() > 1 { format!(" and {} more", urls.len() - 1) } else { String::new() };
            format!("blocked {}{more}; to let the page reach it, pass --allow-origin {origin}", urls[0])
        }));
        if !self.is_at_rest {
            notes.push("the page was still loading or changing when --timeout ran out".into());
        }
        notes.extend(self.missing_api().map(Into::into));
        notes
    }

    /// Why the page has no API, if it has none.
    pub(crate) fn missing_api(&self) -> Option<&'static str> {
        (!self.rendered.has_api).then_some(match self.rendered.is_secure {
            true => "the page has no modelContext, so it has no tools in this browser",
            false => {
                "the page is not a secure context, so it has no tools; serve it over https or from localhost"
            }
        })
    }
}
