//! The model on its own, apart from the suite's cases.

mod limits;
mod values;
