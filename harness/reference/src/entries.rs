//! The model's page in the terms of a trace.

use webmcp_conform_core::{
    ActiveElements, CallOutcome, CallResult, ControlEvent, ControlState, ElementEvent, EntryKind, EventFlags,
    Fact, SubmitEvent, Tool, ToolChangeEvent, ToolEvent, ToolEventTarget, ValueType,
};
use webmcp_conform_model::page::{self, EventId, EventType, ListedTool, Page};
use webmcp_conform_model::{ControlType, Element, NodeId};

use crate::selecting::label;

pub(super) fn tools(page: &Page) -> Vec<Tool> {
    page.tools().cloned().map(tool).collect()
}

pub(super) fn tool(ListedTool { name, title, description, input_schema }: ListedTool) -> Tool {
    Tool { name, title, description, input_schema }
}

pub(super) fn kind_of(event: EventType) -> EntryKind {
    match event {
        EventType::Input => EntryKind::Input,
        EventType::Change => EntryKind::Change,
        EventType::Invalid => EntryKind::Invalid,
        EventType::Focus => EntryKind::Focus,
        EventType::Click => EntryKind::Click,
        EventType::KeyDown => EntryKind::KeyDown,
        EventType::BeforeInput => EntryKind::BeforeInput,
        EventType::Reset => EntryKind::Reset,
        EventType::Submit => EntryKind::Submit,
        EventType::ToolActivated => EntryKind::ToolActivated,
        EventType::ToolCancel => EntryKind::ToolCancel,
        EventType::ToolChange => EntryKind::ToolChange,
    }
}

pub(super) fn event(page: &Page, id: EventId) -> Fact {
    let event = page.event(id);
    let flags = || EventFlags {
        bubbles: Some(event.bubbles()),
        cancelable: Some(event.is_cancelable()),
        composed: Some(event.is_composed()),
        trusted: Some(event.is_trusted),
        interface: Some(event.interface().into()),
        active: Some(active(page)),
    };
    let element = event.target.map(|target| page.element(target));
    let (target, on) = (|| element.map(label).unwrap_or_default(), Some(ToolEventTarget::ModelContext));
    let on_element = || ElementEvent { target: target(), flags: flags() };
    let on_control = || ControlEvent {
        target: target(),
        value: element.map(|control| state(page, control)),
        flags: flags(),
    };
    let about_call = || ToolEvent { tool_name: event.tool_name.clone(), on, flags: flags() };
    match event.kind {
        EventType::Input => Fact::Input(on_control()),
        EventType::Change => Fact::Change(on_control()),
        EventType::Invalid => Fact::Invalid(on_element()),
        EventType::Focus => Fact::Focus(on_element()),
        EventType::Click => Fact::Click(on_element()),
        EventType::KeyDown => Fact::KeyDown(on_element()),
        EventType::BeforeInput => Fact::BeforeInput(on_element()),
        EventType::Reset => Fact::Reset(on_element()),
        EventType::Submit => Fact::Submit(SubmitEvent {
            target: target(),
            agent_invoked: Some(event.call.is_some()),
            submitter: event.submitter.map(|button| label(page.element(button))),
            data: Some(data(page, id)),
            flags: flags(),
        }),
        EventType::ToolActivated => Fact::ToolActivated(about_call()),
        EventType::ToolCancel => Fact::ToolCancel(about_call()),
        EventType::ToolChange => Fact::ToolChange(ToolChangeEvent { count: Some(1), on, flags: flags() }),
    }
}

/// What a submit event's form would send.
pub(super) fn data(page: &Page, id: EventId) -> Vec<(String, String)> {
    let event = page.event(id);
    let entries = event.target.into_iter().flat_map(|form| page.form_data(form, event.submitter));
    entries.map(|entry| (entry.name, entry.value)).collect()
}

fn state(page: &Page, control: Element<'_>) -> ControlState {
    match ControlType::of(control) {
        Some(ControlType::Checkbox | ControlType::Radio) => {
            ControlState::Checked(page.is_checked(control.id()))
        }
        Some(ControlType::Select) if control.has("multiple") => {
            let chosen = page.selected_options(control.id()).map(|option| option.choice_value().into());
            ControlState::Chosen(chosen.collect())
        }
        _ => ControlState::Text(page.value(control.id())),
    }
}

pub(super) fn values(page: &Page) -> Vec<(String, ControlState)> {
    let holds_state =
        |element: &Element<'_>| matches!(&**element.local_name(), "input" | "select" | "textarea");
    let controls = page.document().elements(false).filter(holds_state);
    controls.map(|control| (label(control), state(page, control))).collect()
}

pub(super) fn active(page: &Page) -> ActiveElements {
    let matching = |test: fn(&Page, NodeId) -> bool| {
        // Most events fire while no call is running, and a large page is slow to search.
        let elements = page.has_running_call().then(|| page.document().elements(false)).into_iter().flatten();
        Some(elements.filter(|element| test(page, element.id())).map(label).collect())
    };
    ActiveElements { forms: matching(Page::is_form_active), buttons: matching(Page::is_submit_active) }
}

/// The outer `None` is a call to an unknown tool, and the inner one a call that is pending.
pub(super) fn result(call: usize, result: Option<Option<&page::Answer>>) -> CallResult {
    match result {
        None => CallResult::new(call, CallOutcome::UnknownTool),
        Some(None) => CallResult::new(call, CallOutcome::Pending),
        Some(Some(Err(exception))) => CallResult {
            error: Some(format!("{exception:?}")),
            ..CallResult::new(call, CallOutcome::Rejected)
        },
        Some(Some(Ok(text))) => CallResult {
            value: Some(text.as_deref().into()),
            value_type: Some(if text.is_some() { ValueType::String } else { ValueType::Null }),
            ..CallResult::new(call, CallOutcome::Resolved)
        },
    }
}
