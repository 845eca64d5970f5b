//! Differences from the model, cut so finely that a known one cannot hide a new one.

mod tools;
mod traces;

pub(crate) use self::tools::{first_difference, tools};
pub(crate) use self::traces::traces;
