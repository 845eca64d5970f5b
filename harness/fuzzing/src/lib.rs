//! Generators, oracles and a reducer for WebMCP tool forms.
//!
//! Generators make an [`Input`]. A [`Judge`] turns what an implementation does with it into
//! [`Violation`]s, by oracles and the model or by a second implementation. [`Triage`] reduces those
//! to a few [`Finding`]s. [`Campaign`] joins them for the `fuzz` command, and [`Target`] for
//! `cargo fuzz`.
#![warn(missing_docs)]

mod advice;
mod campaign;
mod catalogue;
mod confirmation;
mod differential;
mod finding;
pub mod generate;
mod grouping;
mod input;
mod judge;
mod lead;
mod markup;
mod narrowing;
mod observer;
mod oracles;
mod prospects;
mod recording;
mod reduce;
mod signature;
mod suite_cases;
mod target;
mod triage;
mod violation;

pub use advice::{Advice, advice};
pub use arbitrary;
pub use campaign::{Campaign, Progress};
pub use finding::Finding;
pub use generate::{CallSequence, Forms, Mix, ScriptedSequence};
pub use input::Input;
pub use judge::{Judge, Standard};
pub use oracles::Rewrite;
pub use signature::Signature;
pub use target::Target;
pub use triage::{Tally, Triage, Unsteady};
pub use violation::{Fault, Invariant, Violation};
