//! Making plain the names and values that several elements, or the markup and the calls, must agree on.

use serde_json::Value;
use webmcp_conform_core::{Action, JsonText};

use super::Reducer;
use crate::Input;
use crate::markup::{self, Piece};

/// What a piece of text stands for. One text in two roles is renamed in each on its own.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Tool,
    Description,
    Parameter,
    Value,
}

impl Role {
    fn attribute(self) -> &'static str {
        match self {
            Self::Tool => "toolname",
            Self::Description => "tooldescription",
            Self::Parameter => "name",
            Self::Value => "value",
        }
    }

    fn plain(self) -> [&'static str; 2] {
        match self {
            Self::Tool => ["t", "u"],
            Self::Description => ["d", "e"],
            Self::Parameter => ["a", "b"],
            Self::Value => ["x", "y"],
        }
    }
}

pub(super) fn simplify(reducer: &mut Reducer<'_>) {
    let mut shared = Vec::new();
    visit_calls(&mut reducer.best.scenario.steps.clone(), &mut |role, text| {
        shared.push((role, text.clone()))
    });
    let pieces = markup::split(&reducer.best.scenario.html);
    for role in [Role::Tool, Role::Description, Role::Parameter] {
        let texts: Vec<_> = markup::tags(&pieces).filter_map(|tag| tag.get(role.attribute())).collect();
        let repeated = (0..texts.len()).filter(|&index| texts[..index].contains(&texts[index]));
        shared.extend(repeated.map(|index| (role, texts[index].into())));
    }
    for (role, old) in shared {
        let _ = role
            .plain()
            .iter()
            .any(|new| *new == old || reducer.edit(|input| replace(input, role, &old, new)));
    }
}

fn replace(input: &mut Input, role: Role, old: &str, new: &str) {
    let mut swap = |own: Role, text: &mut String| {
        if own == role && text.trim() == old.trim() {
            *text = new.into();
        }
    };
    let mut pieces = markup::split(&input.scenario.html);
    for piece in &mut pieces {
        match piece {
            Piece::Tag(tag) => {
                let own = tag.attributes.iter_mut().filter(|(name, _)| name == role.attribute());
                own.for_each(|(_, value)| swap(role, value));
            }
            // An option's text is its value.
            Piece::Other(text) => swap(Role::Value, text),
        }
    }
    input.scenario.html = markup::join(&pieces);
    visit_calls(&mut input.scenario.steps, &mut swap);
}

fn visit_calls(steps: &mut [Action], visit: &mut impl FnMut(Role, &mut String)) {
    for step in steps {
        let Action::Call { tool, args: Some(args), .. } = step else { continue };
        visit(Role::Tool, tool);
        let Value::Object(given) = args.value() else { continue };
        let visited = given.into_iter().map(|(mut name, mut value)| {
            visit(Role::Parameter, &mut name);
            let items = match &mut value {
                Value::Array(items) => items,
                one => std::slice::from_mut(one),
            };
            for item in items {
                if let Value::String(text) = item {
                    visit(Role::Value, text);
                }
            }
            (name, value)
        });
        *args = JsonText::from(&visited.collect());
    }
}
