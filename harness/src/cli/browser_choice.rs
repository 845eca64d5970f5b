//! The arguments that choose a browser or another host, and a polyfill to run in it.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::NonEmptyStringValueParser;
use webmcp_conform::browser::{Api, BrowserConfig, Engine, Polyfill, WebDriverServer};

use super::choice::{option, shown};

/// What `--impl` can name.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// The built-in model, which needs no browser
    Reference,
    /// Chrome, Chromium or Edge
    Chromium,
    /// Firefox, by itself or as a polyfill's host
    Firefox,
    /// WebKitGTK, by itself or as a polyfill's host
    Webkit,
    /// Your project's jsdom as a polyfill's host, with no browser
    Jsdom,
}

/// The browser, and whose WebMCP runs in it.
#[derive(clap::Args)]
pub struct BrowserArgs {
    /// What to test [default: reference; with a browser option, chromium or what --browser names]
    #[arg(long = "impl", value_name = "NAME")]
    kind: Option<Kind>,
    /// Test this script, ES module or TypeScript entry, with native WebMCP turned off
    #[arg(long, value_name = "FILE")]
    pub polyfill: Option<PathBuf>,
    /// What results call the polyfill [default: from the nearest package.json]
    #[arg(long, value_name = "NAME[@VERSION]", requires = "polyfill", value_parser = NonEmptyStringValueParser::new())]
    polyfill_name: Option<String>,
    /// The browser's program; for WebKit, WebKitWebDriver [default: found on PATH or in the usual places]
    #[arg(long, value_name = "PATH")]
    browser: Option<PathBuf>,
    /// Add this to the browser's command line; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    browser_arg: Vec<String>,
    /// Test the browser with its WebMCP turned off
    #[arg(long, conflicts_with = "polyfill")]
    without_webmcp: bool,
    /// Use the browser of any WebDriver server: its http:// address, or a command that starts it
    #[arg(long, value_name = "SERVER", conflicts_with_all = ["kind", "browser", "browser_arg"])]
    webdriver: Option<String>,
    /// Capabilities to ask the WebDriver server for, as a JSON object
    #[arg(long, value_name = "JSON", requires = "webdriver")]
    capabilities: Option<String>,
    /// Go on even if that server's browser cannot be kept from the network
    #[arg(long, requires = "webdriver")]
    allow_network: bool,
}

impl BrowserArgs {
    /// What `--impl` names, or what the other arguments imply.
    pub fn kind(&self) -> Kind {
        self.kind.unwrap_or_else(|| match self.browser.as_deref().map(Engine::of) {
            Some(Engine::Firefox) => Kind::Firefox,
            Some(Engine::WebKit) => Kind::Webkit,
            _ if self.polyfill.is_some() || self.names_browser() => Kind::Chromium,
            _ => Kind::Reference,
        })
    }

    /// Whether the browser belongs to a server that may allow only one session at a time.
    pub fn is_shared(&self) -> bool {
        self.webdriver.is_some()
    }

    /// Whether another instance costs less than a few seconds of waiting.
    pub fn starts_quickly(&self) -> bool {
        self.kind() == Kind::Chromium && !self.is_shared()
    }

    /// How many browsers may run at once while they mostly wait. The larger browsers get fewer.
    pub fn waiting_jobs(&self, jobs: usize) -> usize {
        match self.kind() {
            _ if self.is_shared() => 0,
            Kind::Reference => 0,
            Kind::Chromium => (8 * jobs).min(16),
            _ => (3 * jobs).min(8),
        }
    }

    fn names_browser(&self) -> bool {
        self.browser.is_some()
            || !self.browser_arg.is_empty()
            || self.without_webmcp
            || self.webdriver.is_some()
    }

    /// Refuses arguments that the reference model would have to ignore.
    pub fn ensure_none(&self) -> Result<()> {
        let is_unused = self.polyfill.is_none() && !self.names_browser();
        ensure!(is_unused, "--impl reference uses no browser, so it takes no browser option");
        Ok(())
    }

    /// The polyfill to run in jsdom.
    pub fn jsdom_polyfill(&self) -> Result<Polyfill> {
        ensure!(!self.names_browser(), "--impl jsdom uses no browser, so it takes no browser option");
        self.polyfill()?.context("jsdom has no WebMCP of its own; name a polyfill with --polyfill")
    }

    fn polyfill(&self) -> Result<Option<Polyfill>> {
        let Some(path) = &self.polyfill else { return Ok(None) };
        let mut polyfill = Polyfill::load(path)?;
        if let Some(name) = &self.polyfill_name {
            polyfill.rename(name);
        }
        Ok(Some(polyfill))
    }

    /// The browser that these arguments choose, which is Chromium if they choose nothing.
    pub fn config(&self) -> Result<BrowserConfig> {
        let api = match self.polyfill()? {
            Some(polyfill) => Api::Polyfill(polyfill),
            None if self.without_webmcp => Api::Off,
            None => Api::Native,
        };
        if let Some(server) = &self.webdriver {
            return Ok(BrowserConfig::behind(self.server(server)?, api));
        }
        let engine = match (self.kind(), self.kind) {
            (Kind::Chromium, _) | (Kind::Reference, None) => Engine::Chromium,
            (Kind::Firefox, _) => Engine::Firefox,
            (Kind::Webkit, _) => Engine::WebKit,
            (Kind::Reference | Kind::Jsdom, _) => bail!("this needs a browser, and --impl names none"),
        };
        BrowserConfig::locate(engine, self.browser.as_deref(), api)?.with_arguments(&self.browser_arg)
    }

    fn server(&self, written: &str) -> Result<WebDriverServer> {
        let mut server = WebDriverServer::parse(written).context("cannot use --webdriver")?;
        if let Some(json) = &self.capabilities {
            server.capabilities =
                serde_json::from_str(json).context("--capabilities must be a JSON object")?;
        }
        server.allows_network = self.allow_network;
        Ok(server)
    }

    /// The arguments that choose the same again.
    pub fn arguments(&self) -> Vec<String> {
        let kind = self.kind.and_then(|kind| kind.to_possible_value()).map(|kind| kind.get_name().to_owned());
        let valued = [
            ("--impl", kind),
            ("--polyfill", shown(&self.polyfill)),
            ("--polyfill-name", self.polyfill_name.clone()),
            ("--browser", shown(&self.browser)),
            ("--webdriver", self.webdriver.clone()),
            ("--capabilities", self.capabilities.clone()),
        ];
        let switches = [("--without-webmcp", self.without_webmcp), ("--allow-network", self.allow_network)];
        (valued.into_iter().flat_map(|(flag, value)| option(flag, value)))
            .chain(self.browser_arg.iter().map(|argument| format!("--browser-arg={argument}")))
            .chain(switches.into_iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.into()))
            .collect()
    }
}
