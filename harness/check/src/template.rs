//! Markup that a template engine or a framework completes, about which the source proves nothing.

use webmcp_conform_model::Element;

const PLACEHOLDER_MARKS: &[&str] = &["{{", "{%", "<%", "<?", "${", "#{", "@Model", "@("];
const BINDING_PREFIXES: &[&str] = &["[attr.", "[", ":", "v-bind:", "x-bind:", "th:"];
/// Attributes from which a server writes a control's `name`, and a label's `for`.
const FIELD_HELPERS: &[&str] = &["asp-for", "th:field"];
const BRANCH_MARKS: &[&str] = &["{% el", "{%- el", "{%el", "{{else", "{{ else", "{:else", "<% els", "@else"];
const BRANCH_ATTRIBUTES: &[&str] =
    &["*ngif", "*ngswitchcase", "v-if", "v-else-if", "v-else", "th:if", "th:unless"];

pub fn has_placeholder(text: &str) -> bool {
    PLACEHOLDER_MARKS.iter().any(|mark| text.contains(mark)) || (text.starts_with('{') && text.ends_with('}'))
}

/// The attribute that a framework sets through this one, such as `name` for `[attr.name]`.
pub fn bound_attribute(written: &str) -> Option<&str> {
    let bound = BINDING_PREFIXES.iter().find_map(|prefix| written.strip_prefix(prefix));
    bound.map(|name| name.trim_end_matches(']')).or(FIELD_HELPERS.contains(&written).then_some("name"))
}

/// Whether the attribute's real value, or its presence, is decided later.
pub fn decides(element: Element<'_>, attribute: &str) -> bool {
    element.attributes().any(|(name, value)| {
        if name == attribute {
            has_placeholder(value)
        } else {
            // A placeholder among the attributes may expand to any of them.
            bound_attribute(name) == Some(attribute) || has_placeholder(name)
        }
    })
}

/// Whether a server writes the control's name and connects its label.
pub fn is_generated_field(control: Element<'_>) -> bool {
    FIELD_HELPERS.iter().any(|helper| control.has(helper))
}

/// The text in which template tags may stand between elements.
pub fn text_between_tags(element: Element<'_>) -> std::borrow::Cow<'_, str> {
    element.text_entering(|inner| !matches!(&**inner.local_name(), "script" | "style" | "textarea"))
}

/// Whether only one of several parts of this text will be in the page.
pub fn has_branches(text: &str) -> bool {
    BRANCH_MARKS.iter().any(|mark| text.contains(mark))
}

/// Whether a framework's condition decides if the element is in the page.
pub fn is_conditional(element: Element<'_>) -> bool {
    let has_condition =
        |outer: Element<'_>| outer.attributes().any(|(name, _)| BRANCH_ATTRIBUTES.contains(&name));
    has_condition(element)
        || element.ancestors().take_while(|outer| outer.local_name() != "form").any(has_condition)
}
