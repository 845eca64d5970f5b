//! Events, and the one listener that hears them all.

use std::rc::Rc;

use super::{CallId, Page, PromiseId};
use crate::NodeId;

/// What an event costs, in nodes read. Handlers that each cause several more must come to an end.
const EVENT_COST: usize = 256;

/// Whoever stands in for the page's scripts.
pub trait Listener {
    /// Each handler that this runs belongs inside [`Page::run_script`].
    fn hear(&self, page: &mut Page, event: EventId);
}

/// The events that the model fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventType {
    /// `input`
    Input,
    /// `change`
    Change,
    /// `invalid`
    Invalid,
    /// `focus`
    Focus,
    /// `click`
    Click,
    /// `keydown`
    KeyDown,
    /// `beforeinput`
    BeforeInput,
    /// `reset`
    Reset,
    /// `submit`
    Submit,
    /// `toolactivated`
    ToolActivated,
    /// `toolcancel`
    ToolCancel,
    /// `toolchange`
    ToolChange,
}

/// An event that has been or is being dispatched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventId(usize);

/// What a listener can read of an event.
#[derive(Clone, Debug)]
pub struct Event {
    /// `event.type`
    pub kind: EventType,
    /// `None` is `modelContext`.
    pub target: Option<NodeId>,
    /// The tool that was activated or cancelled.
    pub tool_name: Option<String>,
    /// The button of a submit event.
    pub submitter: Option<NodeId>,
    /// The call that a submit event belongs to, which makes `agentInvoked` true.
    pub call: Option<CallId>,
    /// An `input` event that the user's typing caused.
    pub is_typed: bool,
    /// `event.isTrusted`
    pub is_trusted: bool,
    pub(super) is_prevented: bool,
    pub(super) is_dispatching: bool,
    pub(super) response: Option<PromiseId>,
}

impl Event {
    pub(super) fn new(kind: EventType, target: Option<NodeId>) -> Self {
        Self {
            kind,
            target,
            tool_name: None,
            submitter: None,
            call: None,
            is_typed: false,
            is_trusted: true,
            is_prevented: false,
            is_dispatching: true,
            response: None,
        }
    }

    /// `event.bubbles`
    pub fn bubbles(&self) -> bool {
        self.target.is_some() && !matches!(self.kind, EventType::Invalid | EventType::Focus)
    }

    /// `event.cancelable`
    pub fn is_cancelable(&self) -> bool {
        use EventType::*;
        matches!(self.kind, Invalid | Click | KeyDown | BeforeInput | Reset | Submit)
    }

    /// Whether it leaves a shadow root.
    pub fn is_composed(&self) -> bool {
        use EventType::*;
        matches!(self.kind, Input | Focus | Click | KeyDown | BeforeInput) || self.submitter.is_some()
    }

    /// The name of its class.
    pub fn interface(&self) -> &'static str {
        match self.kind {
            EventType::Input if !self.is_typed => "Event",
            EventType::Input | EventType::BeforeInput => "InputEvent",
            EventType::Focus => "FocusEvent",
            EventType::Click => "PointerEvent",
            EventType::KeyDown => "KeyboardEvent",
            EventType::Submit => "SubmitEvent",
            EventType::ToolActivated => "ToolActivatedEvent",
            EventType::ToolCancel => "ToolCancelEvent",
            EventType::Change | EventType::Invalid | EventType::Reset | EventType::ToolChange => "Event",
        }
    }
}

impl Page {
    /// Sets who hears every event from now on.
    pub fn listen(&mut self, listener: Rc<dyn Listener>) {
        self.listener = Some(listener);
    }

    /// Looks up an event.
    pub fn event(&self, id: EventId) -> &Event {
        &self.events[id.0]
    }

    pub(super) fn event_mut(&mut self, id: EventId) -> &mut Event {
        &mut self.events[id.0]
    }

    /// `event.preventDefault()`
    pub fn prevent_default(&mut self, id: EventId) {
        let event = self.event_mut(id);
        event.is_prevented = event.is_cancelable();
    }

    /// The elements whose listeners hear an event, innermost first.
    pub fn event_path(&self, id: EventId) -> Vec<NodeId> {
        let event = self.event(id);
        let Some(target) = event.target else { return Vec::new() };
        match (event.bubbles(), event.is_composed()) {
            (false, _) => vec![target],
            (true, false) => {
                [target].into_iter().chain(self.element(target).ancestors().map(|outer| outer.id())).collect()
            }
            (true, true) => self.document.path_to_root(target).collect(),
        }
    }

    pub(super) fn dispatch(&mut self, event: Event) -> EventId {
        let id = EventId(self.events.len());
        self.events.push(event);
        if let Some(listener) =
            self.listener.clone().filter(|_| self.document.budget().read_nodes(EVENT_COST))
        {
            listener.hear(self, id);
        }
        self.event_mut(id).is_dispatching = false;
        id
    }

    /// Dispatches an event and says whether its default action may follow.
    pub(super) fn allows(&mut self, event: Event) -> bool {
        let id = self.dispatch(event);
        !self.event(id).is_prevented
    }

    /// The same, for a plain event at an element.
    pub(super) fn fire(&mut self, kind: EventType, target: NodeId) -> bool {
        self.allows(Event::new(kind, Some(target)))
    }

    pub(super) fn fire_for_tool(&mut self, kind: EventType, name: &str) {
        self.dispatch(Event { tool_name: Some(name.into()), ..Event::new(kind, None) });
    }
}
