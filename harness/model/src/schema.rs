//! A form's parameters as JSON Schema.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use crate::value::{Decimal, Pattern, StepRange, Temporal};
use crate::{ControlType, Element, FormIndex, Parameter, Parameters, Shape};

const DATE_HINT: &str = "Dates MUST be provided in 'YYYY-MM-DD' format.";
/// About how much JSON a property and a choice take, besides the page's own text.
const PROPERTY_BYTES: usize = 40;
const CHOICE_BYTES: usize = 40;

/// A tool's `inputSchema`. Serializing it gives the JSON.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename = "object")]
pub struct InputSchema<'d> {
    /// Each parameter's name and schema, in the form's order.
    #[serde(serialize_with = "as_object")]
    pub properties: Vec<(&'d str, Property<'d>)>,
    /// The names of the required parameters.
    pub required: Vec<&'d str>,
}

/// The schema of one parameter.
#[derive(Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Property<'d> {
    /// `type`
    #[serde(rename = "type")]
    pub json_type: &'static str,
    /// `date`, or the regular expression that Chromium puts here for other dates, times and colours.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<Cow<'static, str>>,
    /// From `min`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimum: Option<Decimal>,
    /// From `max`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maximum: Option<Decimal>,
    /// From `step`, if the steps start at a multiple of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub multiple_of: Option<Decimal>,
    /// The `pattern` attribute, if it compiles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<&'d str>,
    /// Left out when empty, where Chromium's `"anyOf": []` is not valid JSON Schema.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub any_of: Vec<Choice<'d>>,
    /// `enum`
    #[serde(rename = "enum", skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<Cow<'d, str>>>,
    /// The schema of an array's members.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Box<Property<'d>>>,
    /// True for every array.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unique_items: bool,
    /// What the page says about the parameter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<Cow<'d, str>>,
}

/// An option, a radio button or one checkbox of a group.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename = "string")]
pub struct Choice<'d> {
    /// What is submitted.
    #[serde(rename = "const")]
    pub value: Cow<'d, str>,
    /// The option's text, or the control's label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<Cow<'d, str>>,
}

fn as_object<S: Serializer>(properties: &[(&str, Property<'_>)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(properties.iter().map(|(name, property)| (name, property)))
}

impl<'d> InputSchema<'d> {
    /// The schema of a form.
    pub fn of(form: Element<'d>, forms: &FormIndex<'d>) -> Self {
        let parameters = Parameters::offered(form, forms);
        Self {
            properties: parameters
                .iter()
                .map(|parameter| (parameter.name, Property::of(parameter, forms)))
                .collect(),
            required: parameters
                .iter()
                .filter(|parameter| parameter.required)
                .map(|parameter| parameter.name)
                .collect(),
        }
    }
}

impl<'d> Property<'d> {
    /// The schema of a parameter.
    pub fn of(parameter: &Parameter<'d>, forms: &FormIndex<'d>) -> Self {
        let mut property = match parameter.shape {
            Shape::Field(kind) => Self::field(parameter.control, kind),
            Shape::Checkbox => Self::typed("boolean"),
            Shape::Select | Shape::RadioGroup => Self::one_of(parameter, forms),
            Shape::SelectMultiple | Shape::CheckboxGroup => Self {
                items: Some(Box::new(Self::one_of(parameter, forms))),
                unique_items: true,
                ..Self::typed("array")
            },
        };
        property.description = parameter.description(forms);
        if parameter.shape == Shape::Field(ControlType::Temporal(Temporal::Date)) {
            let hinted = property.description.map(|own| format!("{own} ({DATE_HINT})").into());
            property.description = hinted.or(Some(DATE_HINT.into()));
        }
        let budget = parameter.control.document().budget();
        budget.write(PROPERTY_BYTES);
        let texts = [Some(parameter.name), property.pattern, property.description.as_deref()];
        texts.into_iter().flatten().for_each(|text| budget.write_text(text));
        property
    }

    fn typed(json_type: &'static str) -> Self {
        Self { json_type, ..Self::default() }
    }

    fn one_of(parameter: &Parameter<'d>, forms: &FormIndex<'d>) -> Self {
        let is_select = matches!(parameter.shape, Shape::Select | Shape::SelectMultiple);
        let budget = parameter.control.document().budget();
        let choice = |element: Element<'d>| {
            let value = element.choice_value();
            let title = if is_select { Some(element.text()) } else { forms.label_text(element) };
            budget.write(CHOICE_BYTES);
            // The value is in `enum` too.
            [&value, &value].into_iter().chain(&title).for_each(|text| budget.write_text(text));
            budget.check().ok().map(|()| Choice { value, title })
        };
        let any_of: Vec<_> = parameter.choices().into_iter().map_while(choice).collect();
        let values = Some(any_of.iter().map(|choice| choice.value.clone()).collect());
        Self { any_of, values, ..Self::typed("string") }
    }

    fn field(control: Element<'d>, kind: ControlType) -> Self {
        let pattern = || Pattern::of(control)?.ok().map(Pattern::source);
        let formatted = |format| Self { format: Some(format), ..Self::typed("string") };
        match kind {
            ControlType::Number => Self { pattern: pattern(), ..Self::number(StepRange::of(control, kind)) },
            ControlType::Range => Self::number(StepRange::of(control, kind).or_default_step()),
            ControlType::Temporal(temporal) => {
                formatted(temporal_format(temporal, StepRange::of(control, kind).or_default_step()))
            }
            ControlType::Color => formatted("^#[0-9a-zA-Z]{6}$".into()),
            ControlType::TextArea => Self::typed("string"),
            _ => Self { pattern: pattern(), ..Self::typed("string") },
        }
    }

    fn number(range: StepRange) -> Self {
        // A step too small for a double would come out as 0, which JSON Schema forbids.
        let multiple_of = range.step.filter(|step| range.base.is_multiple_of(*step) && step.to_f64() > 0.0);
        Self { minimum: range.minimum, maximum: range.maximum, multiple_of, ..Self::typed("number") }
    }
}

fn temporal_format(temporal: Temporal, range: StepRange) -> Cow<'static, str> {
    const MONTH: &str = "[0-9]{4}-(0[1-9]|1[0-2])";
    const MINUTE: &str = "([01][0-9]|2[0-3]):[0-5][0-9]";
    let is_finer_than = |milliseconds: i64| range.step < Some(milliseconds.into());
    let seconds = if is_finer_than(1000) {
        r"(:[0-5][0-9](\.[0-9]{1,3})?)?"
    } else if is_finer_than(60_000) {
        "(:[0-5][0-9])?"
    } else {
        ""
    };
    match temporal {
        Temporal::Date => "date".into(),
        Temporal::Week => "^[0-9]{4}-W(0[1-9]|[1-4][0-9]|5[0-3])$".into(),
        Temporal::Month => ["^", MONTH, "$"].concat().into(),
        Temporal::Time => ["^", MINUTE, seconds, "$"].concat().into(),
        Temporal::DateTime => ["^", MONTH, "-[0-9]{2}T", MINUTE, seconds, "$"].concat().into(),
    }
}
