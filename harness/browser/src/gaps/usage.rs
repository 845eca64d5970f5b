//! Which parts of HTML a scenario uses.

use serde_json::Value;
use webmcp_conform_core::{Action, EntryKind, Position, Scenario};
use webmcp_conform_model::{Document, Element};
use webmcp_conform_reference::selects;

/// A scenario with its markup parsed.
pub(super) struct Usage<'a> {
    pub scenario: &'a Scenario,
    /// The page, its other documents and each piece that is inserted.
    markup: Vec<&'a str>,
    documents: Vec<Document>,
}

impl<'a> Usage<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        let others =
            scenario.pages.values().filter(|page| page.file.is_none()).map(|page| page.html.as_str());
        let markup: Vec<_> =
            [scenario.html.as_str()].into_iter().chain(others).chain(inserted(scenario)).collect();
        // A page past the model's limits is left to the host.
        let documents = markup.iter().filter_map(|html| Document::parse(html).ok()).collect();
        Self { scenario, markup, documents }
    }

    /// How often the markup has this text, for what the parser leaves no trace of.
    pub fn count(&self, lower_case: &str) -> usize {
        self.markup.iter().map(|html| html.to_ascii_lowercase().matches(lower_case).count()).sum()
    }

    pub fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        self.documents.iter().flat_map(|document| document.elements(true))
    }

    pub fn all(&self, tag: &str) -> impl Iterator<Item = Element<'_>> {
        self.elements().filter(move |element| is(*element, tag))
    }

    pub fn inputs(&self, kind: &str) -> impl Iterator<Item = Element<'_>> {
        self.all("input").filter(move |input| input.has_keyword("type", kind))
    }

    /// Whether there is an input of this type, at the start or later.
    pub fn has_input(&self, kind: &str) -> bool {
        self.inputs(kind).next().is_some()
            || self.set_values("type").any(|set| set.eq_ignore_ascii_case(kind))
    }

    /// Whether an element of one name is inside one of the other.
    pub fn nests(&self, inner: &str, outer: &str) -> bool {
        self.all(inner).any(|element| element.ancestors().any(|ancestor| is(ancestor, outer)))
    }

    /// Every value that an attribute has, at the start or later.
    pub fn values(&self, attribute: &str) -> impl Iterator<Item = &str> {
        self.elements()
            .filter_map(move |element| element.attribute(attribute))
            .chain(self.set_values(attribute))
    }

    pub fn has(&self, attribute: &str) -> bool {
        self.values(attribute).next().is_some()
    }

    fn set_values(&self, attribute: &str) -> impl Iterator<Item = &str> {
        self.scenario.actions().filter_map(move |action| match action {
            Action::SetAttribute { name, value, .. } if name.eq_ignore_ascii_case(attribute) => {
                Some(value.as_str())
            }
            _ => None,
        })
    }

    /// Whether a step or a handler sets or removes the attribute.
    pub fn changes(&self, attribute: &str) -> bool {
        self.does(|action| {
            matches!(action, Action::SetAttribute { name, .. } | Action::RemoveAttribute { name, .. }
                if name.eq_ignore_ascii_case(attribute))
        })
    }

    /// Whether markup with a tag of one name is inserted into an element of the other, however deep.
    pub fn inserts_into(&self, inner: &str, outer: &str) -> bool {
        self.does(|action| {
            let Action::Insert { target, html, position } = action else { return false };
            let is_beside = matches!(position, Position::BeforeBegin | Position::AfterEnd);
            let is_within = |target: Element<'_>| {
                (!is_beside && is(target, outer)) || target.ancestors().any(|ancestor| is(ancestor, outer))
            };
            html.to_ascii_lowercase().contains(&format!("<{inner}"))
                && self.elements().find(|element| selects(target, *element)).is_some_and(is_within)
        })
    }

    pub fn does(&self, is_it: impl Fn(&Action) -> bool) -> bool {
        self.scenario.actions().any(is_it)
    }

    /// Whether it may read a control's value or validity, which listing tools does not.
    pub fn uses_values(&self) -> bool {
        self.does(|action| !action.changes_dom() && !matches!(action, Action::ReadTools {}))
    }

    pub fn observes_focus(&self) -> bool {
        self.scenario.watch.contains(&EntryKind::Focus)
            || self.does(|action| matches!(action, Action::ReadFocus {}))
    }

    /// Whether there is an input of this type, and a value that it starts with or may be given passes the test.
    pub fn fills(&self, kind: &str, test: impl Fn(&str) -> bool) -> bool {
        let given = |action: &Action| match action {
            Action::Call { args: Some(args), .. } | Action::AgentCall { args, .. } => {
                let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
                args.value().as_object().is_some_and(|args| args.values().any(|value| test(&text(value))))
            }
            Action::SetValue { value, .. } => test(value),
            _ => false,
        };
        let starts_so = || self.inputs(kind).filter_map(|input| input.attribute("value")).any(&test);
        self.has_input(kind) && self.uses_values() && (self.does(given) || starts_so())
    }
}

pub(super) fn is(element: Element<'_>, tag: &str) -> bool {
    element.local_name() == tag
}

fn inserted(scenario: &Scenario) -> impl Iterator<Item = &str> {
    scenario.actions().filter_map(|action| match action {
        Action::Insert { html, .. } => Some(html.as_str()),
        _ => None,
    })
}
