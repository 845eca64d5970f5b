//! Conformance suite and fuzzer for the WebMCP Declarative API.
