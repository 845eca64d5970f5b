//! Conformance reports from webmcp-conform results.
