//! The values of controls: their syntax, ranges and patterns.

mod address;
mod color;
mod decimal;
pub mod json;
mod pattern;
mod sanitize;
mod step;
mod temporal;
mod unicode;

pub(crate) use self::address::{is_email, is_url};
pub use self::decimal::Decimal;
pub use self::pattern::Pattern;
pub use self::sanitize::sanitize;
pub use self::step::StepRange;
pub(crate) use self::step::to_number;
pub use self::temporal::Temporal;
