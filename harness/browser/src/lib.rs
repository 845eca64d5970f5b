//! Browsers and polyfills as implementations under test for webmcp-conform.
//!
//! A [`Session`] speaks one browser's protocol. [`Browser`] puts the page driver, the loopback
//! [`Server`] and recovery from crashes on top of any session.

mod adapter;
mod chromium;
mod firefox;
mod locate;
mod polyfill;
mod process;
pub mod scripts;
mod server;
mod session;
mod tab;
mod transport;

pub use adapter::{Api, Browser, Config};
pub use chromium::Chromium;
pub use firefox::Firefox;
pub use polyfill::Polyfill;
pub use server::{PAGE_PATH, Server, response_headers};
pub use session::{Engine, Launch, Session};
