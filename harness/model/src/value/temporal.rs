//! HTML's microsyntaxes for dates and times.

/// The input types that hold a date or a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temporal {
    /// `date`
    Date,
    /// `month`
    Month,
    /// `week`
    Week,
    /// `time`
    Time,
    /// `datetime-local`
    DateTime,
}

const DAY: i64 = 86_400_000;
/// Browsers stop where JavaScript's `Date` does, on 13 September 275760.
const LATEST: i64 = 100_000_000 * DAY;

impl Temporal {
    /// Months since January 1970 for a month; otherwise milliseconds since 1970, or since midnight.
    pub fn parse(self, text: &str) -> Option<i64> {
        let instant = match self {
            Self::Time => time(text)?,
            Self::Date => date(text)?,
            Self::Week => week(text)?,
            Self::DateTime => {
                text.split_once(['T', ' ']).and_then(|(day, clock)| Some(date(day)? + time(clock)?))?
            }
            Self::Month => {
                let (year, month) = month(text)?;
                return (midnight(year, month, 1) <= LATEST).then_some((year - 1970) * 12 + month - 1);
            }
        };
        (instant <= LATEST).then_some(instant)
    }
}

/// Exactly two digits, within a range.
fn two_digits(text: &str, range: std::ops::RangeInclusive<i64>) -> Option<i64> {
    number(text).filter(|value| text.len() == 2 && range.contains(value))
}

fn number(text: &str) -> Option<i64> {
    text.parse::<i32>().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit())).map(i64::from)
}

fn year(text: &str) -> Option<i64> {
    number(text).filter(|year| text.len() >= 4 && (1..1_000_000).contains(year))
}

fn month(text: &str) -> Option<(i64, i64)> {
    let (year_text, month_text) = text.split_once('-')?;
    Some((year(year_text)?, two_digits(month_text, 1..=12)?))
}

fn date(text: &str) -> Option<i64> {
    let (month_text, day_text) = text.rsplit_once('-')?;
    let (year, month) = month(month_text)?;
    let instant = midnight(year, month, two_digits(day_text, 1..=31)?);
    (instant < midnight(year, month + 1, 1)).then_some(instant)
}

fn week(text: &str) -> Option<i64> {
    let (year_text, week_text) = text.split_once("-W")?;
    let year = year(year_text)?;
    // Week 1 is the one with 4 January in it, and 1970 began on a Thursday.
    let first_monday = |year| {
        let fourth = midnight(year, 1, 4);
        fourth - (fourth + 3 * DAY).rem_euclid(7 * DAY)
    };
    let monday = first_monday(year) + (two_digits(week_text, 1..=53)? - 1) * 7 * DAY;
    (monday < first_monday(year + 1)).then_some(monday)
}

fn time(text: &str) -> Option<i64> {
    let (hour, rest) = text.split_once(':')?;
    let (minute, rest) = rest.split_once(':').unwrap_or((rest, "00"));
    let (second, fraction) = rest.split_once('.').unwrap_or((rest, "0"));
    let millisecond = number(fraction)? * 10i64.pow(3usize.checked_sub(fraction.len())? as u32);
    let minutes = two_digits(hour, 0..=23)? * 60 + two_digits(minute, 0..=59)?;
    Some((minutes * 60 + two_digits(second, 0..=59)?) * 1000 + millisecond)
}

/// The start of a day in the Gregorian calendar. Month 13 is the next January. Date libraries
/// stop short of HTML's six-digit years.
fn midnight(year: i64, month: i64, day: i64) -> i64 {
    // With years starting in March, the leap day is the last day.
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    let days = year * 365 + year / 4 - year / 100 + year / 400 + (month * 153 + 2) / 5 + day;
    const DAYS_TO_1970: i64 = 719_469;
    (days - DAYS_TO_1970) * DAY
}
