//! What a template, a component or a script decides later, about which the source proves nothing.

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use webmcp_conform_model::{Document, Element};

/// The element that stands for a component, or for what an expression renders.
pub const UNKNOWN_CONTENT: &str = "unknown-content";
/// The attribute of an element that may be left out of the page.
pub const CONDITIONAL: &str = "unknown-presence";
/// The attribute that stands for a spread of others.
pub const SPREAD: &str = "...";
/// The placeholder for a template tag that starts a branch.
pub const BRANCH: &str = "{{if}}";

const PLACEHOLDER_MARKS: &[&str] = &["{{", "${", "#{", "@Model", "@("];
const BINDING_PREFIXES: &[&str] = &["[attr.", "[", ":", "v-bind:", "x-bind:", "th:"];
/// Attributes from which a server writes a control's `name`, and a label's `for`.
const FIELD_HELPERS: &[&str] = &["asp-for", "th:field"];
/// The others are Angular's.
const BRANCH_MARKS: &[&str] = &[BRANCH, "@if", "@else", "@case"];
const BRANCH_ATTRIBUTES: &[&str] =
    &[CONDITIONAL, "*ngif", "*ngswitchcase", "v-if", "v-else-if", "v-else", "th:if", "th:unless"];

/// Where some markup came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// A running page, in which everything has been decided.
    Rendered,
    /// A file with no template tags, though a framework may still bind its attributes.
    #[default]
    Page,
    /// A server's template, which may be only part of a page.
    Template,
    /// JSX, Vue or Svelte.
    Component,
}

/// Answers, for one file, what its markup leaves open.
pub struct Unknowns<'d> {
    document: &'d Document,
    pub dialect: Dialect,
    /// The file as it was written, with all of its code.
    pub source: &'d str,
    labels: OnceCell<References<'d>>,
    owners: OnceCell<References<'d>>,
}

/// The values of `for` or of `form` that the markup cannot resolve by itself.
#[derive(Default)]
struct References<'d> {
    ids: FxHashSet<&'d str>,
    has_unknown_id: bool,
}

impl<'d> Unknowns<'d> {
    pub fn new(document: &'d Document, dialect: Dialect, source: &'d str) -> Self {
        Self { document, dialect, source, labels: OnceCell::new(), owners: OnceCell::new() }
    }

    fn is_source(&self) -> bool {
        self.dialect != Dialect::Rendered
    }

    pub fn has_placeholder(&self, text: &str) -> bool {
        let is_braced = text.starts_with('{') && text.ends_with('}');
        // Nearly all text fails this first test, which is much the quickest.
        text.bytes().any(|byte| byte == b'{' || byte == b'@')
            && self.is_source()
            && (is_braced || PLACEHOLDER_MARKS.iter().any(|mark| text.contains(mark)))
    }

    /// The attribute that a framework sets through this one, such as `name` for `[attr.name]`.
    pub fn bound_attribute<'a>(&self, written: &'a str) -> Option<&'a str> {
        let bound = BINDING_PREFIXES.iter().find_map(|prefix| written.strip_prefix(prefix));
        let bound = bound
            .map(|name| name.trim_end_matches(']'))
            .or(FIELD_HELPERS.contains(&written).then_some("name"));
        bound.filter(|_| self.is_source())
    }

    /// Whether the attribute's real value, or its presence, is decided later.
    pub fn decides(&self, element: Element<'_>, attribute: &str) -> bool {
        element.attributes().any(|(name, value)| match name {
            _ if name == attribute => self.has_placeholder(value),
            BRANCH => self.is_source(),
            // A placeholder among the attributes may expand to any that are missing.
            _ if name == SPREAD || self.has_placeholder(name) => !element.has(attribute),
            _ => self.bound_attribute(name) == Some(attribute),
        })
    }

    /// Whether more text or elements will be put inside the element.
    pub fn decides_content(&self, element: Element<'_>) -> bool {
        self.has_placeholder(&element.text()) || element.descendants().any(|inner| self.is_component(inner))
    }

    /// Whether a server writes the control's name and connects its label.
    pub fn is_generated_field(&self, control: Element<'_>) -> bool {
        self.is_source() && FIELD_HELPERS.iter().any(|helper| control.has(helper))
    }

    /// Whether other elements will take this one's place. Blade's are `x-…`, and others have a prefix.
    pub fn is_component(&self, element: Element<'_>) -> bool {
        let name = &**element.local_name();
        self.is_source()
            && (name == UNKNOWN_CONTENT
                || name.contains(':')
                || (self.dialect == Dialect::Template && name.starts_with("x-")))
    }

    /// Whether a component between a control and its form may wrap it in a label or a fieldset.
    pub fn is_in_component(&self, control: Element<'_>) -> bool {
        within_form(control).any(|outer| self.is_component(outer))
    }

    /// Whether only some parts of this text may be in the page.
    pub fn has_branches(&self, text: &str) -> bool {
        self.is_source() && BRANCH_MARKS.iter().any(|mark| text.contains(mark))
    }

    fn is_condition(&self, element: Element<'_>) -> bool {
        self.is_component(element)
            || (self.is_source() && element.attributes().any(|(name, _)| BRANCH_ATTRIBUTES.contains(&name)))
    }

    /// Whether a control may be missing while its form is in the page.
    pub fn is_conditional(&self, control: Element<'_>) -> bool {
        within_form(control).any(|outer| self.is_condition(outer))
    }

    /// Whether one of two elements may be missing while the other is in the page.
    pub fn are_alternatives(&self, first: Element<'_>, second: Element<'_>) -> bool {
        let conditions = |element: Element<'_>| {
            let outward = std::iter::once(element).chain(element.ancestors());
            outward.filter(|outer| self.is_condition(*outer)).map(Element::id).collect::<Vec<_>>()
        };
        conditions(first) != conditions(second)
    }

    /// Whether a label may be for this control, though the markup does not connect them.
    pub fn may_get_label(&self, control: Element<'_>) -> bool {
        self.may_be_referred_to(control, self.labels.get_or_init(|| self.references("for")))
    }

    /// Whether a control elsewhere may belong to this form, though the markup does not connect them.
    pub fn may_get_controls(&self, form: Element<'_>) -> bool {
        self.may_be_referred_to(form, self.owners.get_or_init(|| self.references("form")))
    }

    fn may_be_referred_to(
        &self,
        element: Element<'_>,
        References { ids, has_unknown_id }: &References<'_>,
    ) -> bool {
        let may_be_meant =
            |id| *has_unknown_id || ids.contains(id) || (self.has_placeholder(id) && !ids.is_empty());
        element.attribute("id").is_some_and(may_be_meant)
    }

    fn references(&self, attribute: &str) -> References<'d> {
        let mut references = References::default();
        for element in self.document.elements(true) {
            let Some(id) = element.attribute(attribute) else { continue };
            references.has_unknown_id |= self.has_placeholder(id);
            // In a component's source, the same id may stand in parts that never meet.
            if self.dialect == Dialect::Component || self.is_component(element) {
                references.ids.insert(id);
            }
        }
        references
    }
}

/// The control, and the elements between it and its form.
pub fn within_form(control: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    let is_inside = |outer: &Element<'_>| !matches!(&**outer.local_name(), "form" | "body");
    std::iter::once(control).chain(control.ancestors().take_while(is_inside))
}

/// The text of a form, in which template tags may stand between elements.
pub fn text_between_tags(form: Element<'_>) -> Cow<'_, str> {
    form.text_entering(|inner| !matches!(&**inner.local_name(), "script" | "style" | "textarea" | "form"))
}
