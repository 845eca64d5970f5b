//! What kind of control an element is, and what its markup says about it.

use std::borrow::Cow;

use html5ever::local_name;

use crate::value::Temporal;
use crate::{Element, text};

/// A listed element, by tag and `type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ControlType {
    /// Also `search`, `tel`, `password` and any unknown type.
    Text,
    /// `<input type=url>`
    Url,
    /// `<input type=email>`
    Email,
    /// `<input type=hidden>`
    Hidden,
    /// `<input type=number>`
    Number,
    /// `<input type=range>`
    Range,
    /// An input for a date or a time.
    Temporal(Temporal),
    /// `<input type=color>`
    Color,
    /// `<input type=checkbox>`
    Checkbox,
    /// `<input type=radio>`
    Radio,
    /// `<input type=file>`
    File,
    /// `<textarea>`
    TextArea,
    /// `<select>`
    Select,
    /// A `<button>` or an `<input>` that submits.
    Submit,
    /// `<input type=image>`
    Image,
    /// A `<button>` or an `<input>` that resets.
    Reset,
    /// A button that neither submits nor resets.
    Button,
    /// `<fieldset>`
    Fieldset,
    /// `<output>`
    Output,
    /// `<object>`
    Object,
}

const INPUT_TYPES: &[(&str, ControlType)] = &[
    ("hidden", ControlType::Hidden),
    ("checkbox", ControlType::Checkbox),
    ("radio", ControlType::Radio),
    ("number", ControlType::Number),
    ("email", ControlType::Email),
    ("submit", ControlType::Submit),
    ("url", ControlType::Url),
    ("range", ControlType::Range),
    ("date", ControlType::Temporal(Temporal::Date)),
    ("month", ControlType::Temporal(Temporal::Month)),
    ("week", ControlType::Temporal(Temporal::Week)),
    ("time", ControlType::Temporal(Temporal::Time)),
    ("datetime-local", ControlType::Temporal(Temporal::DateTime)),
    ("color", ControlType::Color),
    ("file", ControlType::File),
    ("image", ControlType::Image),
    ("reset", ControlType::Reset),
    ("button", ControlType::Button),
];

impl ControlType {
    /// `None` if the element is not one that a form lists.
    pub fn of(element: Element<'_>) -> Option<Self> {
        Some(match *element.html_name()? {
            local_name!("input") => {
                let Some(keyword) = element.attribute("type") else { return Some(Self::Text) };
                INPUT_TYPES
                    .iter()
                    .find(|(name, _)| name.eq_ignore_ascii_case(keyword))
                    .map_or(Self::Text, |found| found.1)
            }
            local_name!("button") => Self::of_button(element),
            local_name!("textarea") => Self::TextArea,
            local_name!("select") => Self::Select,
            local_name!("fieldset") => Self::Fieldset,
            local_name!("output") => Self::Output,
            local_name!("object") => Self::Object,
            _ => return None,
        })
    }

    fn of_button(button: Element<'_>) -> Self {
        let says = |keyword| button.has_keyword("type", keyword);
        let has_another_job = button.has("command")
            || button.has("commandfor")
            || (button.parent().is_some_and(|parent| parent.is(local_name!("select")))
                && button.earlier_siblings().next().is_none());
        if says("reset") {
            Self::Reset
        } else if says("button") || (has_another_job && !says("submit")) {
            Self::Button
        } else {
            Self::Submit
        }
    }

    /// Whether pressing it submits its form.
    pub fn is_submit_button(self) -> bool {
        matches!(self, Self::Submit | Self::Image)
    }

    /// Whether it is a one-line field of free text.
    pub fn is_text_field(self) -> bool {
        matches!(self, Self::Text | Self::Url | Self::Email)
    }

    /// Whether the user types into it, which is where `readonly` applies.
    pub fn is_typed_into(self) -> bool {
        self.is_text_field() || matches!(self, Self::Number | Self::Temporal(_) | Self::TextArea)
    }

    /// Whether `required` applies to it.
    pub fn can_be_required(self) -> bool {
        self.is_typed_into() || matches!(self, Self::Checkbox | Self::Radio | Self::File | Self::Select)
    }
}

impl<'d> Element<'d> {
    /// Its `name` as a parameter would have it, which is empty if there is none.
    pub fn control_name(self) -> &'d str {
        text::trim(self.attribute("name").unwrap_or_default())
    }

    /// Whether a `<label>` can be for it.
    pub fn is_labelable(self) -> bool {
        match ControlType::of(self) {
            Some(kind) => !matches!(kind, ControlType::Hidden | ControlType::Fieldset | ControlType::Object),
            None => self.is(local_name!("meter")) || self.is(local_name!("progress")),
        }
    }

    /// By its own attribute, or by a disabled fieldset whose first legend it is not in.
    pub fn is_disabled(self) -> bool {
        let is_legend = |element: Self| element.is(local_name!("legend"));
        let is_disabled_by = |child: Self, parent: Self| {
            parent.is(local_name!("fieldset"))
                && parent.has("disabled")
                && (!is_legend(child) || child.earlier_siblings().any(is_legend))
        };
        let mut child = self;
        self.has("disabled")
            || self.ancestors().any(|parent| is_disabled_by(std::mem::replace(&mut child, parent), parent))
    }

    /// Whether it is an option that is disabled, by itself or by its group.
    pub fn is_disabled_option(self) -> bool {
        let group = self.ancestors().find(|outer| outer.is(local_name!("optgroup")));
        self.is(local_name!("option"))
            && (self.has("disabled") || group.is_some_and(|group| group.has("disabled")))
    }

    pub(crate) fn is_in_datalist(self) -> bool {
        self.ancestors().any(|outer| outer.is(local_name!("datalist")))
    }

    /// An attribute by HTML's rules for non-negative integers, which ignore what follows the digits.
    /// Browsers take one past 32 bits for none.
    pub fn integer(self, name: &str) -> Option<usize> {
        let text = self.attribute(name)?.trim_ascii_start();
        let digits =
            text.strip_prefix(['+', '-']).unwrap_or(text).split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse::<u32>().ok().filter(|n| *n == 0 || !text.starts_with('-')).map(|n| n as usize)
    }

    /// The value of a checkbox, a radio button or an option.
    pub fn choice_value(self) -> Cow<'d, str> {
        match self.attribute("value") {
            Some(value) => value.into(),
            None if self.is(local_name!("option")) => {
                text::collapse(self.text_entering(|inner| *inner.local_name() != local_name!("script")))
            }
            None => "on".into(),
        }
    }
}

/// A select's list of options.
pub fn options(select: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    let is_group = |element: Element<'_>| element.is(local_name!("optgroup"));
    let holds_options = move |element: Element<'_>| match element.html_name() {
        Some(
            &local_name!("option") | &local_name!("select") | &local_name!("datalist") | &local_name!("hr"),
        ) => false,
        _ => {
            !is_group(element)
                || !element.ancestors().take_while(|outer| outer.id() != select.id()).any(is_group)
        }
    };
    select.descendants_entering(holds_options).filter(|element| element.is(local_name!("option")))
}
