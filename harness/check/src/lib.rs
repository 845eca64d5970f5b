//! Checks for pages that declare WebMCP tool forms.
