//! Judges that need no expected value.

mod advice;
mod calls;
mod freshness;
mod irrelevance;
mod schemas;

pub use self::advice::{Advice, advice};
pub(crate) use self::calls::calls;
pub(crate) use self::freshness::{fresh_parse_of, freshness};
pub use self::irrelevance::Change;
pub(crate) use self::schemas::schemas;
