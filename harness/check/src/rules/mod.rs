//! The rules, by what they look at.

mod attributes;
mod autosubmit;
mod constraints;
mod descriptions;
mod fit;
mod omissions;
mod outcome;
mod registration;
mod repetition;
mod submission;
mod visibility;

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use webmcp_conform_model::{ControlType, Document, Element, FormIndex, Parameters, registrations};

use crate::diagnostic::Findings;
use crate::unknowns::{self, Unknowns};

/// A form that its author means to be a tool, whether or not it registers.
struct ToolForm<'a, 'd> {
    element: Element<'d>,
    forms: &'a FormIndex<'d>,
    unknowns: &'a Unknowns<'d>,
    /// Without the controls whose type is unknown.
    parameters: Parameters<'d>,
    /// Its text, where a template's tags may stand.
    text: Cow<'d, str>,
    /// Whether a component or an expression inside it may render any element.
    has_unknown_content: bool,
}

impl<'a, 'd> ToolForm<'a, 'd> {
    fn new(element: Element<'d>, forms: &'a FormIndex<'d>, unknowns: &'a Unknowns<'d>) -> Self {
        let mut parameters = Parameters::of(element, forms);
        let has_known_type =
            |control: Element<'_>| control.local_name() != "input" || !unknowns.decides(control, "type");
        parameters.included.retain(|parameter| parameter.controls().all(has_known_type));
        parameters.omitted.retain(|(control, _)| has_known_type(*control));
        // A component inside these is an icon or some words.
        let may_hold_controls =
            |outer: Element<'_>| !matches!(&**outer.local_name(), "button" | "a" | "label" | "select");
        let has_unknown_content =
            element.descendants_entering(may_hold_controls).any(|inner| unknowns.is_component(inner));
        Self {
            element,
            forms,
            unknowns,
            parameters,
            text: unknowns::text_between_tags(element),
            has_unknown_content,
        }
    }

    fn controls(&self) -> impl Iterator<Item = (Element<'d>, ControlType)> {
        self.forms.controls(self.element).iter().copied()
    }
}

/// Whether a person gives such a control its value.
fn takes_input(kind: ControlType) -> bool {
    kind.can_be_required() || matches!(kind, ControlType::Range | ControlType::Color)
}

/// Returns the number of tool forms.
pub fn apply<'d>(document: &'d Document, unknowns: &Unknowns<'d>, findings: &mut Findings<'_>) -> usize {
    let meant: Vec<_> =
        registrations(document).filter(|(form, _)| attributes::declares_tool(*form, unknowns)).collect();
    let forms = FormIndex::around(meant.iter().map(|(form, _)| *form));
    let mut members = FxHashSet::default();
    let (mut previous, scripts) = (None, OnceCell::new());
    for &(element, outcome) in &meant {
        let form = ToolForm::new(element, &forms, unknowns);
        members.insert(element.id());
        members.extend(form.controls().map(|(control, _)| control.id()));
        // Angular writes such a form's names and constraints, and the fix is to remove the attributes.
        if registration::signal_form(&form, findings) {
            continue;
        }
        submission::check(&form, findings);
        outcome::check(&form, &scripts, findings);
        omissions::check(&form, findings);
        constraints::check(&form, findings);
        let traps = visibility::honeypots(&form, findings);
        let genuine: Vec<_> =
            form.parameters.included.iter().filter(|parameter| !traps.contains(parameter.name)).collect();
        descriptions::check(&form, &genuine, findings);
        repetition::check(&form, &genuine, findings);
        autosubmit::check(&form, &genuine, findings);
        fit::check(&form, &genuine, findings);
        registration::check(&form, outcome, previous.replace(element), findings);
    }
    fit::wizard(meant.iter().map(|(form, _)| *form), findings);
    attributes::check(document, &members, unknowns, findings);
    meant.len()
}
