//! A reference model of the WebMCP Declarative API.
