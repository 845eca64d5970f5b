//! A page over time: what an agent, a user and a script can do to it, with no JavaScript engine.
//!
//! Where Chromium has a defect, or WPT is ahead of it, this does what a sound implementation would.

mod call;
mod choices;
mod direction;
mod entry_list;
mod event;
mod fill;
mod mutation;
mod registry;
mod request;
mod response;
mod state;
mod submission;
mod user;
mod validity;
mod values;

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::call::{Answer, CallId};
pub use self::entry_list::FormEntry;
pub use self::event::{Event, EventId, EventType, Listener};
pub use self::mutation::InsertPosition;
pub use self::registry::ListedTool;
pub use self::request::{FormRequest, linked_data};
pub use self::response::{PromiseId, Response};
use crate::{ControlType, Document, Element, FormIndex, NodeId};

/// Handlers that keep each other busy for longer than this will never stop.
const MAX_TASKS: usize = 200_000;

/// The name of the error that a call rejects with, or that a method throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exception {
    /// The call was aborted or cancelled.
    AbortError,
    /// The arguments do not fit the form.
    DataError,
    /// An element would be inside itself.
    HierarchyRequestError,
    /// The method cannot be used at this moment.
    InvalidStateError,
    /// There is no such element, call or response.
    NotFoundError,
    /// The form was not submitted, or gave no usable response.
    OperationError,
    /// An argument has the wrong type.
    TypeError,
    /// The tool has gone.
    UnknownError,
}

type Task = Box<dyn FnOnce(&mut Page)>;

/// A loaded page.
pub struct Page {
    document: Document,
    /// Worked out on demand, and forgotten when the tree changes.
    ownership: OnceCell<Ownership>,
    /// How often the tree has changed.
    changes: usize,
    states: FxHashMap<NodeId, state::State>,
    registry: registry::Registry,
    calls: Vec<call::Call>,
    promises: Vec<response::Promise>,
    events: Vec<Event>,
    listener: Option<Rc<dyn Listener>>,
    tasks: VecDeque<Task>,
    microtasks: VecDeque<Task>,
    /// How many scripts are on the stack. Microtasks wait until there are none.
    script_depth: usize,
    /// What is under way on an element, which cannot start again from its own handlers.
    busy: FxHashSet<(NodeId, EventType)>,
    focused: Option<NodeId>,
    /// A form's latest submission replaces one that has not left yet.
    requests: IndexMap<NodeId, FormRequest>,
    beyond_model: OnceCell<String>,
}

#[derive(Default)]
struct Ownership {
    controls: FxHashMap<NodeId, Rc<[(NodeId, ControlType)]>>,
    owners: FxHashMap<NodeId, NodeId>,
}

impl Page {
    /// The page once it has loaded and its forms have registered.
    pub fn load(document: Document) -> Self {
        let mut page = Self {
            document,
            ownership: OnceCell::new(),
            changes: 0,
            states: FxHashMap::default(),
            registry: registry::Registry::default(),
            calls: Vec::new(),
            promises: Vec::new(),
            events: Vec::new(),
            listener: None,
            tasks: VecDeque::new(),
            microtasks: VecDeque::new(),
            script_depth: 0,
            busy: FxHashSet::default(),
            focused: None,
            requests: IndexMap::new(),
            beyond_model: OnceCell::new(),
        };
        page.adopt(page.document.elements(true).map(Element::id).collect());
        page.review_forms(page.document.forms().map(Element::id).collect());
        page.settle();
        page
    }

    /// The DOM as it is now.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Looks up an element. Panics if the node is none.
    pub fn element(&self, id: NodeId) -> Element<'_> {
        self.document.element(id)
    }

    /// Runs a script, or an event handler, and then the microtasks if nothing else is running.
    pub fn run_script<T>(&mut self, script: impl FnOnce(&mut Self) -> T) -> T {
        self.script_depth += 1;
        let result = script(self);
        self.script_depth -= 1;
        self.checkpoint();
        result
    }

    fn checkpoint(&mut self) {
        while self.script_depth == 0
            && let Some(microtask) = self.microtasks.pop_front()
        {
            microtask(self);
        }
    }

    fn queue(&mut self, task: impl FnOnce(&mut Self) + 'static) {
        self.tasks.push_back(Box::new(task));
    }

    /// Runs tasks until there are none.
    pub fn settle(&mut self) {
        for _ in 0..MAX_TASKS {
            self.checkpoint();
            let Some(task) = self.tasks.pop_front().filter(|_| self.beyond_model().is_none()) else {
                return self.document.budget().renew();
            };
            task(self);
        }
        self.give_up("the page never comes to rest");
    }

    /// Notes that the page has done something that the model cannot follow.
    pub fn give_up(&self, reason: &str) {
        self.beyond_model.get_or_init(|| reason.into());
    }

    /// The answer if there is one. Otherwise the page gives up, and any answer will do.
    fn sure_of<T: Default>(&self, answer: Option<T>, reason: &str) -> T {
        answer.unwrap_or_else(|| {
            self.give_up(reason);
            T::default()
        })
    }

    /// Why what this page reports must not be trusted, if it has given up.
    pub fn beyond_model(&self) -> Option<&str> {
        if let Err(refusal) = self.document.check_limits() {
            self.give_up(&refusal.to_string());
        }
        self.beyond_model.get().map(String::as_str)
    }

    /// Does `work` unless the same is already under way on this element.
    fn unless_busy(&mut self, element: NodeId, activity: EventType, work: impl FnOnce(&mut Self)) {
        if self.busy.insert((element, activity)) {
            work(self);
            self.busy.remove(&(element, activity));
        }
    }

    fn ownership(&self) -> &Ownership {
        self.ownership.get_or_init(|| {
            let (forms, mut ownership) = (FormIndex::around(self.document.all_forms()), Ownership::default());
            for form in self.document.all_forms() {
                let controls: Rc<[_]> =
                    forms.controls(form).iter().map(|(control, kind)| (control.id(), *kind)).collect();
                ownership.owners.extend(controls.iter().map(|(control, _)| (*control, form.id())));
                ownership.controls.insert(form.id(), controls);
            }
            ownership
        })
    }

    /// The elements that a form lists at this moment.
    fn controls(&self, form: NodeId) -> Rc<[(NodeId, ControlType)]> {
        self.ownership().controls.get(&form).cloned().unwrap_or_default()
    }

    fn owner(&self, control: NodeId) -> Option<NodeId> {
        self.ownership().owners.get(&control).copied()
    }

    fn kind(&self, element: NodeId) -> Option<ControlType> {
        ControlType::of(self.element(element))
    }
}
