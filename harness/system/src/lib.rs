//! What webmcp-conform needs of the operating system: files, processes, threads and the terminal.
//!
//! It knows nothing of WebMCP, and is no part of the public API.

pub mod child;
pub mod files;
pub mod folder;
pub mod interrupt;
mod lock;
pub mod pool;
pub mod slug;
pub mod text;
