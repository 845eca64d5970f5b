//! Decimal arithmetic at the precision that browsers use for steps, where 0.3 is three times 0.1.
//! The precision shows in schemas, which is why no general-purpose decimal type will do.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

use serde::{Serialize, Serializer};

const DIGITS: u32 = 18;
/// A fraction is rounded to this many digits when it leaves the arithmetic.
const SHOWN_DIGITS: u32 = 15;
/// Below this power of ten a number is zero.
const MIN_EXPONENT: i32 = -1023;

/// `coefficient` × 10^`exponent`, with at most 18 digits.
#[derive(Clone, Copy, Debug)]
pub struct Decimal {
    coefficient: i64,
    exponent: i32,
}

fn digits(number: i128) -> u32 {
    number.unsigned_abs().checked_ilog10().map_or(0, |log| log + 1)
}

/// Divides by a power of ten, towards zero.
fn shift_right(number: i128, places: u32) -> i128 {
    10i128.checked_pow(places).map_or(0, |power| number / power)
}

impl Decimal {
    /// The number 0.
    pub const ZERO: Self = Self { coefficient: 0, exponent: 0 };

    fn new(coefficient: i128, exponent: i32) -> Self {
        let excess = digits(coefficient).saturating_sub(DIGITS);
        let exponent = exponent + excess as i32;
        // Even a zero keeps its exponent, which decides how a range input writes a sum.
        if exponent < MIN_EXPONENT {
            return Self::ZERO;
        }
        Self { coefficient: shift_right(coefficient, excess) as i64, exponent }
    }

    /// HTML's valid floating-point number: no space, no `+`, no bare `.`, and within a double's range.
    pub fn parse(text: &str) -> Option<Self> {
        let (sign, unsigned) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        let (mantissa, power) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let is_valid = !unsigned.ends_with('.')
            && unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            && text.parse::<f64>().is_ok_and(f64::is_finite);
        if !is_valid {
            return None;
        }
        let whole = whole.trim_start_matches('0');
        let kept = (whole.len() + fraction.len()).min(DIGITS as usize);
        let coefficient = whole
            .bytes()
            .chain(fraction.bytes())
            .take(kept)
            .fold(0, |sum, d| sum * 10 + i128::from(d - b'0'));
        // Only a zero or an underflow can have an exponent that is too long to parse.
        let exponent = i32::from(power.parse::<i16>().unwrap_or(i16::MIN)) + whole.len() as i32 - kept as i32;
        Some(Self::new(sign * coefficient, exponent))
    }

    /// The number without its sign.
    pub fn abs(self) -> Self {
        Self { coefficient: self.coefficient.abs(), ..self }
    }

    /// Drops the fraction.
    fn trunc(self) -> Self {
        Self::new(
            shift_right(self.coefficient.into(), self.exponent.min(0).unsigned_abs()),
            self.exponent.max(0),
        )
    }

    /// To the nearest integer, with halves away from zero.
    pub fn round(self) -> Self {
        self.without_digits(self.exponent.min(0).unsigned_abs())
    }

    fn without_digits(self, count: u32) -> Self {
        let Some(before_last) = count.checked_sub(1) else { return self };
        let rest = shift_right(self.coefficient.into(), before_last);
        Self::new((rest + 5 * rest.signum()) / 10, self.exponent + count as i32)
    }

    /// Whether dividing it by `step` gives a whole number.
    pub fn is_multiple_of(self, step: Self) -> bool {
        self - (self / step).trunc() * step == Self::ZERO
    }

    /// As it is shown: a fraction is rounded, and has no trailing zeros.
    fn shown(self) -> Self {
        if self.coefficient == 0 {
            return Self::ZERO;
        } else if self.exponent >= 0 {
            return self;
        }
        let mut shown = self.without_digits(digits(self.coefficient.into()).saturating_sub(SHOWN_DIGITS));
        while shown.exponent < 0 && shown.coefficient % 10 == 0 {
            shown = Self { coefficient: shown.coefficient / 10, exponent: shown.exponent + 1 };
        }
        shown
    }

    /// The nearest double.
    pub fn to_f64(self) -> f64 {
        match self.shown() {
            Self { coefficient, exponent: 0 } => coefficient as f64,
            Self { coefficient, exponent } => {
                format!("{coefficient}e{exponent}").parse().expect("this is a float")
            }
        }
    }
}

impl From<i64> for Decimal {
    fn from(integer: i64) -> Self {
        Self::new(integer.into(), 0)
    }
}

impl Add for Decimal {
    type Output = Self;

    /// The digits of the smaller that fall outside the larger's precision are dropped.
    fn add(self, other: Self) -> Self {
        let (high, low) = if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        if high.coefficient == 0 {
            return low;
        }
        let gap = high.exponent.abs_diff(low.exponent);
        let raised = gap.min(DIGITS - digits(high.coefficient.into()));
        let sum = i128::from(high.coefficient) * 10i128.pow(raised)
            + shift_right(low.coefficient.into(), gap - raised);
        Self::new(sum, high.exponent - raised as i32)
    }
}

impl Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self { coefficient: -self.coefficient, ..self }
    }
}

impl Sub for Decimal {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Decimal {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(
            i128::from(self.coefficient) * i128::from(other.coefficient),
            self.exponent + other.exponent,
        )
    }
}

impl Div for Decimal {
    type Output = Self;

    /// Long division, until it comes out even or has all its digits. The divisor is not zero.
    fn div(self, other: Self) -> Self {
        let (dividend, divisor) = (i128::from(self.coefficient.abs()), i128::from(other.coefficient.abs()));
        let (mut quotient, mut rest) = (dividend / divisor, dividend % divisor);
        let mut exponent = self.exponent - other.exponent;
        while rest != 0 && digits(quotient) < DIGITS {
            (quotient, rest) = (quotient * 10 + rest * 10 / divisor, rest * 10 % divisor);
            exponent -= 1;
        }
        let sign = self.coefficient.signum() * other.coefficient.signum();
        Self::new(i128::from(sign) * (quotient + i128::from(rest > divisor / 2)), exponent)
    }
}

impl PartialEq for Decimal {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Decimal {}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        (*self - *other).coefficient.cmp(&0)
    }
}

/// As the value of a range input.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { coefficient, exponent } = self.shown();
        let magnitude = exponent + digits(coefficient.into()) as i32 - 1;
        let (sign, figures) =
            (if coefficient < 0 { "-" } else { "" }, coefficient.unsigned_abs().to_string());
        let (text, point, suffix) = if exponent > 0 || magnitude < -6 {
            (figures.trim_end_matches('0').to_owned(), 1, format!("e{magnitude:+}"))
        } else {
            let decimals = exponent.unsigned_abs() as usize;
            let padded = format!("{figures:0>width$}", width = decimals + 1);
            let point = padded.len() - decimals;
            (padded, point, String::new())
        };
        let (whole, fraction) = text.split_at(point);
        write!(f, "{sign}{whole}{}{fraction}{suffix}", if fraction.is_empty() { "" } else { "." })
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = self.to_f64();
        // `1` reads better than `1.0`, and means the same.
        let integer = number as i32;
        if f64::from(integer) == number {
            serializer.serialize_i32(integer)
        } else {
            serializer.serialize_f64(number)
        }
    }
}
