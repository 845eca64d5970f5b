//! Browsers and polyfills as implementations under test for webmcp-conform.
