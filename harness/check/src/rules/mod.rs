//! The rules, by what they look at.

mod attributes;
mod autosubmit;
mod constraints;
mod descriptions;
mod fit;
mod omissions;
mod registration;
mod repetition;
mod submission;
mod visibility;

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use webmcp_conform_model::{ControlType, Document, Element, FormIndex, Parameters, registrations};

use crate::diagnostic::Findings;
use crate::template;

/// A form that its author means to be a tool, whether or not it registers.
struct ToolForm<'a, 'd> {
    element: Element<'d>,
    forms: &'a FormIndex<'d>,
    parameters: Parameters<'d>,
    /// Its text, where a template's tags may stand.
    text: Cow<'d, str>,
}

impl<'d> ToolForm<'_, 'd> {
    fn controls(&self) -> impl Iterator<Item = (Element<'d>, ControlType)> {
        self.forms.controls(self.element).iter().copied()
    }
}

/// Whether a person gives such a control its value.
fn takes_input(kind: ControlType) -> bool {
    kind.can_be_required() || matches!(kind, ControlType::Range | ControlType::Color)
}

/// Returns the number of tool forms.
pub fn apply(document: &Document, findings: &mut Findings<'_>) -> usize {
    let meant: Vec<_> =
        registrations(document).filter(|(form, _)| attributes::declares_tool(*form)).collect();
    let forms = FormIndex::around(meant.iter().map(|(form, _)| *form));
    let mut members = FxHashSet::default();
    let mut previous = None;
    for &(element, outcome) in &meant {
        let earlier = previous.replace(element);
        let (parameters, text) = (Parameters::of(element, &forms), template::text_between_tags(element));
        let form = ToolForm { element, forms: &forms, parameters, text };
        members.insert(element.id());
        members.extend(form.controls().map(|(control, _)| control.id()));
        // Angular writes such a form's names and constraints, and the fix is to remove the attributes.
        if registration::signal_form(&form, findings) {
            continue;
        }
        submission::check(&form, findings);
        omissions::check(&form, findings);
        constraints::check(&form, findings);
        let traps = visibility::honeypots(&form, findings);
        let genuine: Vec<_> =
            form.parameters.included.iter().filter(|parameter| !traps.contains(parameter.name)).collect();
        descriptions::check(&form, &genuine, findings);
        repetition::check(&form, &genuine, findings);
        autosubmit::check(&form, &genuine, findings);
        fit::check(&form, &genuine, findings);
        registration::check(element, outcome, earlier, findings);
    }
    fit::wizard(meant.iter().map(|(form, _)| *form), findings);
    attributes::check(document, &members, findings);
    meant.len()
}
