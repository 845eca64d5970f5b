//! Browsers and polyfills as implementations under test for webmcp-conform.
//!
//! A [`Session`] speaks one browser's protocol. [`Browser`] puts the page driver, the loopback
//! [`Server`] and recovery from crashes on top of any session.

mod adapter;
mod arguments;
mod chromium;
mod config;
mod firefox;
mod frame_reuse;
mod gaps;
mod jsdom;
mod locate;
mod polyfill;
mod process;
pub mod scripts;
mod server;
mod session;
mod tab;
mod transport;
mod webdriver;

pub use adapter::{Browser, VisibleBrowser};
pub use chromium::Chromium;
pub use config::{Api, BrowserConfig, Unusable};
pub use firefox::Firefox;
pub use gaps::Gaps;
pub use jsdom::JsdomAdapter;
pub use polyfill::{Origins, Polyfill};
pub use server::{PAGE_PATH, Server, response_headers};
pub use session::{Engine, Launch, Session};
pub use webdriver::{WebDriver, WebDriverServer, end_of_doctype};
