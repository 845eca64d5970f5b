//! The HTML attributes that the properties of a JSX element come to.

use std::ops::Range;

use oxc_ast::ast::{
    Expression, JSXAttribute, JSXAttributeItem, JSXAttributeValue, JSXOpeningElement, ObjectExpression,
    ObjectPropertyKind, TemplateLiteral,
};
use oxc_span::{GetSpan, Span};

use super::builder::{Attribute, Value};
use super::translation::placeholder;

/// React's names for attributes, where they differ by more than case.
const RENAMED: [(&str, &str); 3] = [("htmlFor", "for"), ("className", "class"), ("defaultValue", "value")];

pub(super) fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

/// Whether the property gives an element its children.
pub(super) fn is_content(attribute: &Attribute) -> bool {
    matches!(&*attribute.name, "children" | "dangerouslysetinnerhtml" | "innerhtml" | "textcontent")
}

pub(super) fn has_spread(element: &JSXOpeningElement<'_>) -> bool {
    element.attributes.iter().any(|item| matches!(item, JSXAttributeItem::SpreadAttribute(_)))
}

pub(super) fn of(element: &JSXOpeningElement<'_>, source: &str) -> Vec<Attribute> {
    let mut attributes = Vec::new();
    for item in &element.attributes {
        match item {
            JSXAttributeItem::Attribute(attribute) => attributes.extend(written(attribute, source)),
            JSXAttributeItem::SpreadAttribute(spread) => match spread.argument.get_inner_expression() {
                // The usual way round TypeScript, which does not know the tool attributes.
                Expression::ObjectExpression(object) => attributes.extend(spread_out(object, source)),
                _ => attributes.push(Attribute::spread(range(spread.span))),
            },
        }
    }
    // Of two with one name JSX keeps the last, and HTML the first.
    attributes.reverse();
    attributes
}

fn written(attribute: &JSXAttribute<'_>, source: &str) -> Option<Attribute> {
    let name = attribute.name.span().source_text(source);
    let value = match &attribute.value {
        None => Value::Markup("true".into()),
        Some(JSXAttributeValue::StringLiteral(text)) => Value::Markup(text.value.to_string()),
        Some(JSXAttributeValue::ExpressionContainer(container)) => {
            return computed(name, container.expression.as_expression()?, attribute.span, source);
        }
        Some(_) => Value::Code(String::new()),
    };
    Some(named(name, value, attribute.span))
}

fn spread_out(object: &ObjectExpression<'_>, source: &str) -> impl Iterator<Item = Attribute> {
    object.properties.iter().filter_map(move |member| match member {
        ObjectPropertyKind::ObjectProperty(property) if let Some(name) = property.key.static_name() => {
            computed(&name, &property.value, property.span, source)
        }
        _ => Some(Attribute::spread(range(member.span()))),
    })
}

fn named(name: &str, value: Value, span: Span) -> Attribute {
    let name = RENAMED.iter().find(|names| names.0 == name).map_or(name, |names| names.1);
    // Solid's way to ask for an attribute.
    Attribute::new(name.strip_prefix("attr:").unwrap_or(name), value, range(span))
}

/// `None` if the value leaves the attribute off.
fn computed(name: &str, expression: &Expression<'_>, span: Span, source: &str) -> Option<Attribute> {
    let code = expression.span().source_text(source);
    let value = match expression.get_inner_expression() {
        Expression::ArrowFunctionExpression(_) if name == "onSubmit" && only_prevents(code) => {
            return Some(Attribute::preventing_submission(range(span)));
        }
        Expression::ObjectExpression(style) if name == "style" => Value::Markup(declarations(style, source)),
        Expression::BooleanLiteral(flag) if !flag.value => return None,
        nothing if nothing.is_null_or_undefined() => return None,
        other => literal(other, source).map_or_else(|| Value::Code(code.into()), Value::Markup),
    };
    Some(named(name, value, span))
}

/// A value that is written out, with placeholders for the expressions in a template literal.
fn literal(expression: &Expression<'_>, source: &str) -> Option<String> {
    let code = expression.span().source_text(source);
    match expression {
        Expression::StringLiteral(text) => Some(text.value.replace('&', "&amp;")),
        Expression::TemplateLiteral(template) => Some(interpolated(template, source)),
        Expression::BooleanLiteral(_) => Some(code.into()),
        Expression::NumericLiteral(number) => Some(number.value.to_string()),
        Expression::UnaryExpression(_) => code.parse::<f64>().ok().map(|number| number.to_string()),
        _ => None,
    }
}

fn interpolated(template: &TemplateLiteral<'_>, source: &str) -> String {
    let mut expressions =
        template.expressions.iter().map(|code| placeholder(code.span().source_text(source)));
    let texts =
        template.quasis.iter().map(|part| part.value.cooked.unwrap_or(part.value.raw).replace('&', "&amp;"));
    texts.map(|text| text + &expressions.next().unwrap_or_default()).collect()
}

/// The literal members of a style object, as CSS.
fn declarations(style: &ObjectExpression<'_>, source: &str) -> String {
    let declaration = |member: &ObjectPropertyKind<'_>| match member {
        ObjectPropertyKind::ObjectProperty(property) => {
            Some(format!("{}:{};", property.key.static_name()?, literal(&property.value, source)?))
        }
        ObjectPropertyKind::SpreadProperty(_) => None,
    };
    style.properties.iter().filter_map(declaration).collect()
}

/// Whether an arrow function is no more than `e => e.preventDefault()`.
fn only_prevents(code: &str) -> bool {
    let body = code.split_once("=>").map_or("", |(_, body)| body);
    let statement = body.trim_matches(|c: char| c.is_whitespace() || "{};".contains(c));
    statement.strip_suffix(".preventDefault()").is_some_and(|event| event.chars().all(char::is_alphanumeric))
}
