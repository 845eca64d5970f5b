//! Keeping the registered tools in step with the forms.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use serde_json::Value;

use super::{Event, EventType, Exception, Page};
use crate::tool::declared_name;
use crate::{FormIndex, FormTool, NodeId, is_valid_tool_name};

/// A tool as a live page lists it, which no later change to the page affects.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListedTool {
    /// Its name.
    pub name: String,
    /// Empty if it has none.
    pub title: String,
    /// What it does.
    pub description: String,
    /// Null for an imperative tool.
    pub input_schema: Value,
}

impl From<&FormTool<'_>> for ListedTool {
    fn from(tool: &FormTool<'_>) -> Self {
        Self {
            name: tool.name.into(),
            title: tool.title.into(),
            description: tool.description.into(),
            input_schema: serde_json::to_value(&tool.input_schema).expect("a schema is plain data"),
        }
    }
}

#[derive(Default)]
pub(super) struct Registry {
    pub tools: BTreeMap<String, Registration>,
    /// Forms that were changed, in that order. Only a change lets a form try again for a name.
    changed: IndexSet<NodeId>,
    is_review_queued: bool,
}

pub(super) struct Registration {
    /// `None` for an imperative tool.
    pub form: Option<NodeId>,
    pub submits_itself: bool,
    /// An empty title and none look the same to an agent, but not to Chromium.
    has_title: bool,
    tool: ListedTool,
}

impl Registration {
    fn is_same_as(&self, other: &Self) -> bool {
        (self.submits_itself, self.has_title, &self.tool)
            == (other.submits_itself, other.has_title, &other.tool)
            && self.parameter_names().eq(other.parameter_names())
    }

    /// Their order counts, though JSON objects are equal in any order.
    fn parameter_names(&self) -> impl Iterator<Item = &String> {
        self.tool.input_schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys())
    }
}

impl Page {
    /// What `getTools()` gives, sorted by name.
    pub fn tools(&self) -> impl Iterator<Item = &ListedTool> {
        self.registry.tools.values().map(|registration| &registration.tool)
    }

    /// `registerTool()`, for a tool with no schema whose result is its description.
    pub fn register_tool(&mut self, name: &str, description: &str) -> Result<(), Exception> {
        if !is_valid_tool_name(name) || self.registry.tools.contains_key(name) {
            return Err(Exception::InvalidStateError);
        }
        let tool = ListedTool { name: name.into(), description: description.into(), ..ListedTool::default() };
        self.register(
            name.into(),
            Registration { form: None, submits_itself: false, has_title: false, tool },
        );
        Ok(())
    }

    /// Aborts the signal of an imperative tool, if one has this name.
    pub fn unregister_tool(&mut self, name: &str) {
        if self.registry.tools.get(name).is_some_and(|registration| registration.form.is_none()) {
            self.unregister(name);
        }
    }

    pub(super) fn imperative_result(&self, name: &str) -> String {
        self.registry.tools[name].tool.description.clone()
    }

    fn register(&mut self, name: String, registration: Registration) {
        self.registry.tools.insert(name, registration);
        self.announce_change();
    }

    fn unregister(&mut self, name: &str) {
        self.registry.tools.remove(name);
        self.announce_change();
    }

    fn announce_change(&mut self) {
        self.queue(|page| {
            page.dispatch(Event::new(EventType::ToolChange, None));
        });
    }

    fn registered_forms(&self) -> Vec<(String, NodeId)> {
        self.registry
            .tools
            .iter()
            .filter_map(|(name, registration)| Some((name.clone(), registration.form?)))
            .collect()
    }

    /// After a change to the tree: a form that is no tool any more goes at once, and the rest are
    /// looked at in a later task, so that several changes count as one.
    pub(super) fn review_forms(&mut self, changed: Vec<NodeId>) {
        for (name, form) in self.registered_forms() {
            let element = self.element(form);
            if !(element.is_connected() && element.has("toolname") && element.has("tooldescription")) {
                self.unregister(&name);
                if self.cancel_review(form) {
                    self.queue(move |page| page.fire_for_tool(EventType::ToolCancel, &name));
                }
            }
        }
        self.registry.changed.extend(changed);
        if !std::mem::replace(&mut self.registry.is_review_queued, true) {
            self.queue(Self::reregister);
        }
    }

    fn reregister(&mut self) {
        self.registry.is_review_queued = false;
        let mut names: rustc_hash::FxHashMap<_, _> =
            self.registered_forms().into_iter().map(|(name, form)| (form, name)).collect();
        let mut due = std::mem::take(&mut self.registry.changed);
        // A label or a fieldset anywhere in the page may have changed a form's schema.
        due.extend(self.document.forms().map(|form| form.id()).filter(|form| names.contains_key(form)));
        let forms = FormIndex::around(self.document.forms());
        let wanted = |id: NodeId| {
            let form = self.element(id);
            let name = declared_name(form).ok().filter(|_| form.is_connected())?;
            let tool = FormTool::of(form, &forms);
            self.document.check_limits().ok()?;
            Some((
                name.to_owned(),
                Registration {
                    form: Some(id),
                    submits_itself: form.has("toolautosubmit"),
                    has_title: form.has("tooltitle"),
                    tool: (&tool).into(),
                },
            ))
        };
        let wishes: Vec<_> = due.into_iter().map(|form| (form, wanted(form))).collect();
        for (form, wish) in wishes {
            if let Some(name) = names.remove(&form) {
                if wish.as_ref().is_some_and(|(_, wanted)| wanted.is_same_as(&self.registry.tools[&name])) {
                    continue;
                }
                self.unregister(&name);
                self.cancel_review(form);
            }
            if let Some((name, registration)) =
                wish.filter(|(name, _)| !self.registry.tools.contains_key(name))
            {
                self.register(name, registration);
            }
        }
    }
}
