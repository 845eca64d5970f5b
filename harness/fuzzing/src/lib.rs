//! Generators, oracles and a reducer for WebMCP tool forms.
//!
//! Generators make a [`Probe`]; oracles and comparison with the model turn what an implementation
//! does with it into [`Violation`]s; the reducer and [`Triage`] turn those into a few [`Finding`]s.
//! [`Campaign`] joins them for the `fuzz` command, and [`Target`] for `cargo fuzz`.

mod campaign;
mod differential;
mod features;
mod finding;
pub mod generate;
mod markup;
mod narrowing;
mod oracles;
mod probe;
mod reduce;
mod target;
mod triage;
mod violation;

pub use arbitrary;
pub use campaign::{Campaign, Progress};
pub use finding::Finding;
pub use generate::{CallSequence, Forms};
pub use oracles::{Advice, Change, advice};
pub use probe::{Judge, Observer, Probe};
pub use reduce::reduce;
pub use target::Target;
pub use triage::{Tally, Triage, Unsteady};
pub use violation::Violation;
