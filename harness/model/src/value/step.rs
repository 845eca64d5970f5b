//! `min`, `max` and `step`.

use super::{Decimal, Temporal};
use crate::{ControlType, Element};

/// The values that a number, range, date or time input allows, on the scale of [`Temporal::parse`].
#[derive(Clone, Copy, Debug)]
pub struct StepRange {
    /// The lowest value, if there is one.
    pub minimum: Option<Decimal>,
    /// The highest value, if there is one.
    pub maximum: Option<Decimal>,
    /// `None` for `step=any`.
    pub step: Option<Decimal>,
    /// Where the steps are counted from.
    pub base: Decimal,
    kind: ControlType,
}

/// The default step, and what one unit of `step` is on the control's scale.
fn units(kind: ControlType) -> (Decimal, Decimal) {
    let (default, scale) = match kind {
        ControlType::Temporal(Temporal::Date) => (1, 86_400_000),
        ControlType::Temporal(Temporal::Week) => (1, 604_800_000),
        ControlType::Temporal(Temporal::Time | Temporal::DateTime) => (60, 1000),
        _ => (1, 1),
    };
    (Decimal::from(default * scale), scale.into())
}

/// A value or a bound of a control of this kind, as a number.
pub(crate) fn to_number(kind: ControlType, text: &str) -> Option<Decimal> {
    match kind {
        ControlType::Temporal(temporal) => temporal.parse(text).map(Decimal::from),
        _ => Decimal::parse(text),
    }
}

impl StepRange {
    /// What a control's attributes allow.
    pub fn of(control: Element<'_>, kind: ControlType) -> Self {
        let number = |name| to_number(kind, control.attribute(name)?);
        let (mut minimum, mut maximum) = (number("min"), number("max"));
        let default_base = if kind == ControlType::Temporal(Temporal::Week) {
            number_of_first_week()
        } else {
            Decimal::ZERO
        };
        let base = minimum.or_else(|| number("value")).unwrap_or(default_base);
        if kind == ControlType::Range {
            minimum = minimum.or(Some(Decimal::ZERO));
            maximum = maximum.or(Some(100.into())).max(minimum);
        }
        let step = (!control.has_keyword("step", "any")).then(|| parse_step(control.attribute("step"), kind));
        Self { minimum, maximum, step, base, kind }
    }

    /// Whether a value is within the bounds and on a step.
    pub(crate) fn allows(self, value: Decimal) -> bool {
        let (is_low, is_high) =
            (Some(value) < self.minimum, self.maximum.is_some_and(|maximum| value > maximum));
        // Times can run past midnight, from a late `min` to an early `max`.
        let wraps = self.kind == ControlType::Temporal(Temporal::Time)
            && self.maximum.is_some()
            && self.maximum < self.minimum;
        let is_outside = if wraps { is_low && is_high } else { is_low || is_high };
        !is_outside && self.step.is_none_or(|step| self.is_on_step(value, step))
    }

    fn is_on_step(self, value: Decimal, step: Decimal) -> bool {
        let distance = (value - self.base).abs();
        // Browsers forgive what single precision could not tell apart, and what double could not count.
        let slack = if matches!(self.kind, ControlType::Temporal(_)) {
            Decimal::ZERO
        } else {
            step / (1 << 24).into()
        };
        distance / (1 << 53).into() > step || (distance - (distance / step).round() * step).abs() <= slack
    }

    /// The value of a range input that is given this number, or no valid one.
    pub(crate) fn clamp(self, value: Option<Decimal>) -> Decimal {
        let (minimum, maximum) = self.minimum.zip(self.maximum).expect("a range input has both bounds");
        // Of two equal numbers `max` gives the second, whose spelling then shows.
        let within = value.unwrap_or((minimum + maximum) / 2.into()).min(maximum).max(minimum);
        let Some(step) = self.step else { return within };
        let nearest = self.base + ((within - self.base) / step).round() * step;
        [nearest, nearest - step, nearest + step]
            .into_iter()
            .find(|n| (minimum..=maximum).contains(n))
            .unwrap_or(within)
    }

    /// Reads `step=any` as the default step.
    pub fn or_default_step(self) -> Self {
        Self { step: self.step.or(Some(units(self.kind).0)), ..self }
    }
}

fn number_of_first_week() -> Decimal {
    Temporal::Week.parse("1970-W01").expect("this is a week").into()
}

fn parse_step(text: Option<&str>, kind: ControlType) -> Decimal {
    let (default, scale) = units(kind);
    let Some(step) = text.and_then(Decimal::parse).filter(|step| *step > Decimal::ZERO) else {
        return default;
    };
    let whole = |step: Decimal| step.round().max(1.into());
    match kind {
        ControlType::Temporal(Temporal::Time | Temporal::DateTime) => whole(step * scale),
        ControlType::Temporal(_) => whole(step) * scale,
        _ => step,
    }
}
