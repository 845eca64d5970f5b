//! The values of controls: their syntax, ranges and patterns.

mod decimal;
mod pattern;
mod step;
mod temporal;

pub use self::decimal::Decimal;
pub use self::pattern::Pattern;
pub use self::step::StepRange;
pub use self::temporal::Temporal;
