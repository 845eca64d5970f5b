//! Differences between two observations, cut so finely that a known one cannot hide a new one.

mod scope;
mod tools;
mod traces;

pub(crate) use self::scope::{Scope, watch};
pub(crate) use self::tools::tools;
pub(crate) use self::traces::traces;
