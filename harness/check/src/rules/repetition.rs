//! Descriptions that say what the schema already says.

use webmcp_conform_model::value::StepRange;
use webmcp_conform_model::{ControlType, Parameter, Shape};

use super::ToolForm;
use super::attributes::PARAMETER_DESCRIPTION;
use crate::catalogue::{DESCRIPTION_REPEATS_SCHEMA, PARAMETER_REPEATS_SCHEMA};
use crate::diagnostic::{Findings, quoted};
use crate::words;

/// Words that bring in a list of fields, unlike the "by" of "search by make and model".
const LIST_OPENERS: &[&str] = &[
    "fields",
    "parameters",
    "params",
    "arguments",
    "inputs",
    "required",
    "requires",
    "takes",
    "accepts",
    "provide",
];
const RANGE_WORDS: &[&str] = &["to", "and", "through", "up", "max", "maximum", "at", "most", "a", "of"];
/// Two options are named in any natural sentence about the choice.
const FEWEST_OPTIONS: usize = 3;
/// Room for "or" and "and" in a list.
const MOST_JOINING_WORDS: usize = 2;

pub fn check<'d>(form: &ToolForm<'_, 'd>, parameters: &[&Parameter<'d>], findings: &mut Findings<'_>) {
    let is_written_out = |text: &&str| !form.unknowns.has_placeholder(text);
    let prose =
        words::split(form.element.attribute("tooldescription").filter(is_written_out).unwrap_or_default());
    let repeated = listed_fields(&prose, parameters).or_else(|| {
        let of = |parameter: &&Parameter<'d>| Some((repeated_part(form, &prose, parameter)?, parameter.name));
        parameters.iter().find_map(of).map(|(part, name)| format!("the {part} of {}", quoted(name)))
    });
    if let Some(repeated) = repeated {
        findings.add(
            DESCRIPTION_REPEATS_SCHEMA,
            (form.element, "tooldescription"),
            format!("the description lists {repeated}, which the schema already carries"),
            "say only what the tool does and when to use it",
        );
    }
    for parameter in parameters {
        let holder = if parameter.is_group() { parameter.fieldset() } else { Some(parameter.control) };
        if let Some(holder) = holder
            && let Some(text) = holder.attribute(PARAMETER_DESCRIPTION).filter(is_written_out)
            && !matches!(parameter.shape, Shape::Field(kind) if kind.is_text_field())
            && let Some(part) = repeated_part(form, &words::split(text), parameter)
        {
            findings.add(
                PARAMETER_REPEATS_SCHEMA,
                (holder, PARAMETER_DESCRIPTION),
                format!(
                    "the description of {} lists its {part}, which the schema already carries",
                    quoted(parameter.name)
                ),
                "explain what the value means instead",
            );
        }
    }
}

fn listed_fields(prose: &[String], parameters: &[&Parameter<'_>]) -> Option<String> {
    let list = &prose[prose.iter().position(|word| LIST_OPENERS.contains(&word.as_str()))?..];
    let is_listed = |parameter: &&&Parameter<'_>| words::find(list, &words::split(parameter.name)).is_some();
    let listed: Vec<_> =
        parameters.iter().filter(is_listed).take(3).map(|field| quoted(field.name)).collect();
    (listed.len() >= parameters.len().clamp(2, 3)).then(|| format!("fields such as {}", listed.join(", ")))
}

fn repeated_part<'d>(
    form: &ToolForm<'_, 'd>,
    prose: &[String],
    parameter: &Parameter<'d>,
) -> Option<&'static str> {
    match parameter.shape {
        // The limits of dates and lengths are not in the schema, so a description is their only place.
        Shape::Field(kind @ (ControlType::Number | ControlType::Range)) => {
            states_range(prose, StepRange::of(parameter.control, kind)).then_some("limits")
        }
        Shape::Field(_) | Shape::Checkbox => None,
        _ => lists_options(form, prose, parameter).then_some("options"),
    }
}

/// "1 to 8" and "between 1 and 8" do; "1 is quiet and 8 is loud" explains the scale.
fn states_range(prose: &[String], range: StepRange) -> bool {
    let Some((minimum, maximum)) = range.minimum.zip(range.maximum) else { return false };
    let (minimum, maximum) = (minimum.to_f64().to_string(), maximum.to_f64().to_string());
    prose.iter().enumerate().filter(|(_, word)| **word == minimum).any(|(index, _)| {
        prose[index + 1..].iter().find(|word| !RANGE_WORDS.contains(&word.as_str())) == Some(&maximum)
    })
}

/// Whether every option is named, with too little between them to explain any.
fn lists_options<'d>(form: &ToolForm<'_, 'd>, prose: &[String], parameter: &Parameter<'d>) -> bool {
    let (mut count, mut length, mut first, mut last) = (0, 0, usize::MAX, 0);
    for choice in parameter.choices().into_iter().filter(|choice| !choice.choice_value().is_empty()) {
        let title = || form.forms.label_text(choice).unwrap_or_else(|| choice.text());
        let mention = |text: &str| {
            let phrase = words::split(text);
            words::find(prose, &phrase).map(|start| (start, phrase.len()))
        };
        let Some((start, words)) = mention(&choice.choice_value()).or_else(|| mention(&title())) else {
            return false;
        };
        (count, length, first, last) = (count + 1, length + words, first.min(start), last.max(start + words));
    }
    count >= FEWEST_OPTIONS && (count..=length + MOST_JOINING_WORDS).contains(&(last - first))
}
