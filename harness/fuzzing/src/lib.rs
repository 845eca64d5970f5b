//! Generators, oracles and a reducer for WebMCP tool forms.
