//! Which forms become tools.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::{Document, Element, FormIndex, InputSchema, NodeId, Refusal};

/// A tool as an agent sees it.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FormTool<'d> {
    /// `toolname`
    pub name: &'d str,
    /// `tooltitle`, or empty.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub title: &'d str,
    /// `tooldescription`
    pub description: &'d str,
    /// The arguments that it takes.
    pub input_schema: InputSchema<'d>,
}

/// Why a form is not a tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unregistered {
    /// It has no `toolname`.
    NoName,
    /// It has no `tooldescription`.
    NoDescription,
    /// Its `toolname` is not [valid](is_valid_tool_name).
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

impl<'d> FormTool<'d> {
    /// The tool that a form describes, whether or not it gets to register.
    pub fn of(form: Element<'d>, forms: &FormIndex<'d>) -> Self {
        let attribute = |name| {
            form.attribute(name).inspect(|text| form.document().budget().write_text(text)).unwrap_or_default()
        };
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

/// The tools of a freshly loaded page, and of any [frames](crate::framed_documents), sorted by name.
pub fn tools<'d>(documents: impl IntoIterator<Item = &'d Document>) -> Result<Vec<FormTool<'d>>, Refusal> {
    let mut documents = documents.into_iter().peekable();
    // Frames draw on their page's budget.
    documents.peek().inspect(|page| page.budget().renew());
    let mut tools = Vec::new();
    for document in documents {
        let registered: Vec<_> =
            registrations(document).filter_map(|(form, outcome)| outcome.ok().map(|()| form)).collect();
        let forms = FormIndex::around(registered.iter().copied());
        tools.extend(registered.into_iter().map(|form| FormTool::of(form, &forms)));
        document.check_limits()?;
    }
    tools.sort_by_key(|tool| tool.name);
    Ok(tools)
}
