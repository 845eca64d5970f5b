//! The JSX in a JavaScript or TypeScript file.

use oxc_allocator::Allocator;
use oxc_ast::ast::{
    Argument, CallExpression, Expression, JSXChild, JSXElement, JSXElementName, JSXFragment, LogicalOperator,
    ObjectProperty, StringLiteral, TemplateElement,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType};

use super::builder::{Builder, Tag};
use super::jsx_attributes::{self, range};
use super::translation::placeholder;
use super::{Language, Translation, Unjudged, declares_tool};

/// A larger script is a bundle, and no source.
pub(super) const MAX_BYTES: usize = 512 << 10;
pub(super) const MAX_BRACKETS: usize = 2048;
/// The parser recurses without a limit, at most once for each word or mark. Unused stack costs nothing.
const STACK_PER_TOKEN: usize = if cfg!(debug_assertions) { 16 << 10 } else { 2 << 10 };
const BASE_STACK: usize = 1 << 20;

pub(super) fn translate(source: &str, language: Language) -> Result<Translation, Unjudged> {
    if source.len() > MAX_BYTES || deepest_bracket(source) > MAX_BRACKETS {
        return Err(Unjudged::ScriptTooLarge);
    }
    let is_same_token =
        |a: &u8, b: &u8| (a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric()) || *b == b' ';
    let tokens = source.as_bytes().chunk_by(is_same_token).count();
    std::thread::scope(|scope| {
        let roomy = std::thread::Builder::new().stack_size(BASE_STACK + tokens * STACK_PER_TOKEN);
        let reader =
            roomy.spawn_scoped(scope, || read(source, language)).map_err(|_| Unjudged::ScriptTooLarge)?;
        reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn deepest_bracket(source: &str) -> usize {
    let depths = source.bytes().scan(0usize, |depth, byte| {
        *depth = (*depth + usize::from(b"([{".contains(&byte))).saturating_sub(b")]}".contains(&byte).into());
        Some(*depth)
    });
    depths.max().unwrap_or_default()
}

fn read(source: &str, language: Language) -> Result<Translation, Unjudged> {
    let kind = SourceType::unambiguous()
        .with_typescript(language != Language::Jsx)
        .with_jsx(language != Language::TypeScript);
    let arena = Allocator::default();
    let parsed = Parser::new(&arena, source, kind).parse();
    if let Some(error) = parsed.diagnostics.errors().next() {
        let offset = error.labels.first().map_or(0, |label| label.offset() as usize);
        return Err(Unjudged::syntax(source, offset, error.to_string()));
    }
    let mut reader = Reader { source, builder: Builder::default() };
    reader.visit_program(&parsed.program);
    Ok(reader.builder.finish())
}

/// As a visitor it looks through code for JSX, of which it knows nothing about where or whether it
/// is rendered. Its own methods then follow what can be known.
struct Reader<'s> {
    source: &'s str,
    builder: Builder,
}

impl<'a> Visit<'a> for Reader<'_> {
    fn visit_jsx_element(&mut self, element: &JSXElement<'a>) {
        self.conditionally(|reader| reader.element(element));
    }

    fn visit_jsx_fragment(&mut self, fragment: &JSXFragment<'a>) {
        self.conditionally(|reader| reader.children(&fragment.children));
    }

    fn visit_string_literal(&mut self, string: &StringLiteral<'a>) {
        self.builder.hides_tools |= declares_tool(&string.value);
    }

    fn visit_template_element(&mut self, part: &TemplateElement<'a>) {
        self.builder.hides_tools |= declares_tool(&part.value.raw);
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        self.builder.hides_tools |= property.key.is_specific_static_name("toolname");
        walk::walk_object_property(self, property);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let is_name =
            |first: &Argument<'_>| matches!(first, Argument::StringLiteral(name) if name.value == "toolname");
        self.builder.hides_tools |=
            call.callee_name() == Some("setAttribute") && call.arguments.first().is_some_and(is_name);
        walk::walk_call_expression(self, call);
    }
}

impl Reader<'_> {
    fn conditionally(&mut self, read: impl FnOnce(&mut Self)) {
        self.builder.open_conditional();
        read(self);
        self.builder.close();
    }

    fn element(&mut self, element: &JSXElement<'_>) {
        let opening = &element.opening_element;
        let name = match &opening.name {
            JSXElementName::Identifier(name) => Some(name.name.to_ascii_lowercase()),
            _ => None,
        };
        let (is_component, mut attributes) = (name.is_none(), jsx_attributes::of(opening, self.source));
        let supplies_content =
            attributes.extract_if(.., |attribute| jsx_attributes::is_content(attribute)).count() > 0;
        // A spread may hold `children`.
        let may_get_children = name.as_deref() != Some("input") && element.children.is_empty();
        self.builder.open(Tag { name, attributes, span: range(opening.span) });
        if is_component {
            // It may render the elements in its properties too.
            opening.attributes.iter().for_each(|attribute| self.visit_jsx_attribute_item(attribute));
        } else if supplies_content || (may_get_children && jsx_attributes::has_spread(opening)) {
            self.builder.unknown_content();
        }
        self.children(&element.children);
        self.builder.close();
    }

    fn children(&mut self, children: &[JSXChild<'_>]) {
        for child in children {
            match child {
                JSXChild::Text(text) => self.builder.text(&text.value),
                JSXChild::Element(element) => self.element(element),
                JSXChild::Fragment(fragment) => self.children(&fragment.children),
                JSXChild::Spread(spread) => self.unknown(&spread.expression),
                JSXChild::ExpressionContainer(container) => container
                    .expression
                    .as_expression()
                    .into_iter()
                    .for_each(|expression| self.content(expression)),
            }
        }
    }

    /// An expression in the place of a child.
    fn content(&mut self, expression: &Expression<'_>) {
        match expression.get_inner_expression() {
            Expression::JSXElement(element) => self.element(element),
            Expression::JSXFragment(fragment) => self.children(&fragment.children),
            Expression::StringLiteral(text) => self.builder.text(&text.value.replace('&', "&amp;")),
            Expression::TemplateLiteral(_) => self.builder.text(&placeholder("")),
            Expression::LogicalExpression(guarded) if guarded.operator == LogicalOperator::And => {
                self.conditionally(|reader| reader.content(&guarded.right))
            }
            Expression::ConditionalExpression(choice) => {
                for branch in [&choice.consequent, &choice.alternate] {
                    self.conditionally(|reader| reader.content(branch));
                }
            }
            Expression::CallExpression(call) if let Some(item) = mapped_item(call) => {
                self.builder.text(&placeholder(""));
                self.conditionally(|reader| reader.content(item));
            }
            nothing if nothing.is_null_or_undefined() => {}
            code if self.builder.holds_text() && !code.span().source_text(self.source).contains('<') => {
                self.builder.text(&placeholder(""))
            }
            code => self.unknown(code),
        }
    }

    fn unknown(&mut self, code: &Expression<'_>) {
        self.builder.open_unknown();
        self.visit_expression(code);
        self.builder.close();
    }
}

/// The `item` of `list.map(… => item)`.
fn mapped_item<'c, 'a>(call: &'c CallExpression<'a>) -> Option<&'c Expression<'a>> {
    match call.arguments.first()? {
        Argument::ArrowFunctionExpression(function) if call.callee_name() == Some("map") => {
            function.get_expression()
        }
        _ => None,
    }
}
