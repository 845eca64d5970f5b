//! Implementations in other processes, behind JSON lines on standard input and output.
//!
//! [`Exec`] is the harness's end of the [`protocol`], and [`serve`] is an adapter's end.

mod client;
mod process;
pub mod protocol;
mod serve;

pub use client::{Config, Exec};
pub use serve::serve;
