//! Which forms become tools.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::{Document, Element, Forms, InputSchema, NodeId};

/// A tool as an agent sees it.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tool<'d> {
    pub name: &'d str,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub title: &'d str,
    pub description: &'d str,
    pub input_schema: InputSchema<'d>,
}

/// Why a form is not a tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unregistered {
    NoName,
    NoDescription,
    InvalidName,
    /// This form registered the name first.
    NameTaken(NodeId),
}

/// 1 to 128 ASCII letters, digits, `_`, `-` and `.`.
pub fn is_valid_tool_name(name: &str) -> bool {
    (1..=128).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
}

/// The name that a form asks for, if its attributes make it a tool.
pub(crate) fn declared_name(form: Element<'_>) -> Result<&str, Unregistered> {
    let name = form.attribute("toolname").ok_or(Unregistered::NoName)?;
    form.attribute("tooldescription").ok_or(Unregistered::NoDescription)?;
    if is_valid_tool_name(name) { Ok(name) } else { Err(Unregistered::InvalidName) }
}

impl<'d> Tool<'d> {
    /// The tool that a form describes, whether or not it gets to register.
    pub fn of(form: Element<'d>, forms: &Forms<'d>) -> Self {
        let attribute = |name| form.attribute(name).unwrap_or_default();
        Self {
            name: attribute("toolname"),
            title: attribute("tooltitle"),
            description: attribute("tooldescription"),
            input_schema: InputSchema::of(form, forms),
        }
    }
}

/// Every form of a freshly loaded page, with whether it registers.
pub fn registrations(document: &Document) -> impl Iterator<Item = (Element<'_>, Result<(), Unregistered>)> {
    let mut owners = FxHashMap::default();
    document.forms().map(move |form| {
        let claim = declared_name(form).map(|name| *owners.entry(name).or_insert(form.id()));
        (
            form,
            claim.and_then(
                |owner| if owner == form.id() { Ok(()) } else { Err(Unregistered::NameTaken(owner)) },
            ),
        )
    })
}

/// The tools of a freshly loaded page, sorted by name.
pub fn tools(document: &Document) -> Vec<Tool<'_>> {
    let registered: Vec<_> =
        registrations(document).filter_map(|(form, outcome)| outcome.ok().map(|()| form)).collect();
    let forms = Forms::around(registered.iter().copied());
    let mut tools: Vec<_> = registered.into_iter().map(|form| Tool::of(form, &forms)).collect();
    tools.sort_by_key(|tool| tool.name);
    tools
}
