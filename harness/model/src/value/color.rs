//! What a colour input makes of a CSS colour.
//!
//! csscolorparser names and converts colours, but it also takes much that CSS does not, so the
//! grammar is checked here.

use csscolorparser::{Color, NAMED_COLORS};

/// Their values come from the browser's theme.
const SYSTEM_COLORS: &str = "accentcolor accentcolortext activeborder activecaption activetext appworkspace \
    background buttonborder buttonface buttonhighlight buttonshadow buttontext canvas canvastext captiontext \
    field fieldtext graytext highlight highlighttext inactiveborder inactivecaption inactivecaptiontext \
    infobackground infotext linktext mark marktext menu menutext scrollbar selecteditem selecteditemtext text \
    threeddarkshadow threedface threedhighlight threedlightshadow threedshadow visitedtext window windowframe \
    windowtext";

/// How near to a half a channel may come, after a conversion, before its rounding is in doubt.
const DOUBT_IN_SRGB: f64 = 0.001;
const DOUBT_IN_OTHER_SPACES: f64 = 0.1;

/// Why some text gives no channels.
enum Failure {
    NoColor,
    Unsure,
}

/// The colour as `#rrggbb`, or black if the text is none. `None` if the model cannot be sure.
pub(super) fn sanitize(text: &str) -> Option<String> {
    let [red, green, blue] = match channels(&text.to_ascii_lowercase()) {
        Ok(channels) => channels,
        Err(Failure::NoColor) => [0; 3],
        Err(Failure::Unsure) => return None,
    };
    Some(format!("#{red:02x}{green:02x}{blue:02x}"))
}

fn channels(text: &str) -> Result<[u8; 3], Failure> {
    // Chromium takes white space around anything but a keyword.
    let trimmed = text.trim_ascii();
    if text.contains('\\')
        || text.contains("/*")
        || text.starts_with('-')
        || SYSTEM_COLORS.split(' ').any(|name| name == text)
    {
        Err(Failure::Unsure)
    } else if let Some(digits) = trimmed.strip_prefix('#') {
        let is_hex = digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        let [red, green, blue, _] =
            csscolorparser::parse(trimmed).ok().filter(|_| is_hex).ok_or(Failure::NoColor)?.to_rgba8();
        Ok([red, green, blue])
    } else if let Some((function, rest)) = trimmed.split_once('(') {
        of_function(function, rest.strip_suffix(')').unwrap_or(rest))
    } else {
        NAMED_COLORS.get(text.into()).copied().filter(|_| text.is_ascii()).ok_or(Failure::NoColor)
    }
}

/// One argument of a colour function.
#[derive(Clone, Copy)]
enum Component {
    Number(f64),
    Percentage(f64),
    Degrees(f64),
    None,
}

impl Component {
    fn parse(token: &str) -> Result<Self, Failure> {
        let digits = token.trim_end_matches(|c: char| c == '%' || c.is_ascii_alphabetic());
        let is_css = !digits.ends_with('.') && !digits.contains(".e");
        let number = digits.parse::<f64>().ok().filter(|number| is_css && number.abs() < 1e6);
        Ok(match (number, &token[digits.len()..]) {
            (Some(number), "") => Self::Number(number),
            (Some(number), "%") => Self::Percentage(number),
            (Some(number), "deg") => Self::Degrees(number),
            (Some(number), "grad") => Self::Degrees(number * 0.9),
            (Some(number), "rad") => Self::Degrees(number.to_degrees()),
            (Some(number), "turn") => Self::Degrees(number * 360.0),
            _ if token == "none" => Self::None,
            // Numbers need no space between them, as in `1%2%3%`.
            _ if token.contains(|c: char| c.is_ascii_digit()) => return Err(Failure::Unsure),
            _ => return Err(Failure::NoColor),
        })
    }

    /// The number that it stands for, where 100% is `whole`.
    fn amount(self, whole: f64) -> Result<f64, Failure> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Percentage(percentage) => Ok(percentage * whole / 100.0),
            Self::None => Ok(0.0),
            Self::Degrees(_) => Err(Failure::NoColor),
        }
    }

    fn hue(self) -> Result<f32, Failure> {
        match self {
            Self::Number(degrees) | Self::Degrees(degrees) => Ok(degrees.rem_euclid(360.0) as f32),
            Self::None => Ok(0.0),
            Self::Percentage(_) => Err(Failure::NoColor),
        }
    }
}

/// The three components, checked against the older syntax if they have commas between them.
fn components(function: &str, arguments: &str) -> Result<[Component; 3], Failure> {
    use Component::{Number, Percentage};
    let spaced = arguments.replace(',', " , ").replace('/', " / ");
    let tokens: Vec<_> = spaced.split_ascii_whitespace().collect();
    let is_separator = |token: &&str| matches!(*token, "," | "/");
    let parsed: Vec<_> = tokens
        .iter()
        .copied()
        .filter(|token| !is_separator(token))
        .map(Component::parse)
        .collect::<Result<_, _>>()?;
    let layout: String = tokens.iter().map(|token| if is_separator(token) { token } else { "_" }).collect();
    let is_valid = match layout.as_str() {
        "___" | "___/_" => true,
        "_,_,_" | "_,_,_,_" if !tokens.contains(&"none") => matches!(
            (function, &parsed[..3]),
            (
                "rgb" | "rgba",
                [Number(_), Number(_), Number(_)] | [Percentage(_), Percentage(_), Percentage(_)]
            ) | ("hsl" | "hsla", [_, Percentage(_), Percentage(_)])
        ),
        _ => false,
    };
    parsed.get(3).map(|alpha| alpha.amount(1.0)).transpose()?;
    parsed.first_chunk().copied().filter(|_| is_valid).ok_or(Failure::NoColor)
}

fn of_function(function: &str, arguments: &str) -> Result<[u8; 3], Failure> {
    // Such as `calc()`, `color()` and relative colours.
    if arguments.contains('(')
        || arguments.contains("from")
        || function.contains("color")
        || function == "light-dark"
    {
        return Err(Failure::Unsure);
    }
    let [first, second, third] = components(function, arguments)?;
    let amount = |component: Component, whole| component.amount(whole).map(|amount| amount as f32);
    let lightness = |whole| amount(first, whole).map(|amount| amount.clamp(0.0, whole as f32));
    let fraction = |component| match amount(component, 100.0)? {
        percentage @ 0.0..=100.0 => Ok(percentage / 100.0),
        _ => Err(Failure::Unsure),
    };
    let color = match function {
        "rgb" | "rgba" => {
            return Ok([first.amount(255.0)?, second.amount(255.0)?, third.amount(255.0)?]
                .map(|channel| channel.round() as u8));
        }
        "hsl" | "hsla" => Color::from_hsla(first.hue()?, fraction(second)?, fraction(third)?, 1.0),
        "hwb" => Color::from_hwba(first.hue()?, fraction(second)?, fraction(third)?, 1.0),
        "lab" => Color::from_laba(lightness(100.0)?, amount(second, 125.0)?, amount(third, 125.0)?, 1.0),
        "lch" => Color::from_lcha(
            lightness(100.0)?,
            amount(second, 150.0)?.max(0.0),
            third.hue()?.to_radians(),
            1.0,
        ),
        "oklab" => Color::from_oklaba(lightness(1.0)?, amount(second, 0.4)?, amount(third, 0.4)?, 1.0),
        "oklch" => {
            Color::from_oklcha(lightness(1.0)?, amount(second, 0.4)?.max(0.0), third.hue()?.to_radians(), 1.0)
        }
        _ => return Err(Failure::NoColor),
    };
    rounded(&color, if function.starts_with('h') { DOUBT_IN_SRGB } else { DOUBT_IN_OTHER_SPACES })
}

fn rounded(color: &Color, doubt: f64) -> Result<[u8; 3], Failure> {
    let channels = [color.r, color.g, color.b].map(|channel| f64::from(channel.clamp(0.0, 1.0)) * 255.0);
    // A half that floating point holds exactly, as in `hsl(120 100% 25%)`, always rounds up.
    let is_sure = |channel: &f64| *channel == 127.5 || (channel.fract() - 0.5).abs() > doubt;
    channels.iter().all(is_sure).then(|| channels.map(|channel| channel.round() as u8)).ok_or(Failure::Unsure)
}
