//! The model's page in the terms of a trace.

use serde::Deserialize;
use serde_json::{Value, json};
use webmcp_conform_model::page::{CallResult, EventId, EventType, Exception, Page};
use webmcp_conform_model::{ControlType, Element, NodeId};

use crate::{EntryKind, Selector, Tool};

pub(super) fn find(page: &Page, selector: &Selector) -> Result<NodeId, Exception> {
    let found = page.document().elements(false).find(|element| selector.matches(*element));
    found.map(Element::id).ok_or(Exception::NotFoundError)
}

pub(super) fn label(element: Element<'_>) -> String {
    Selector::of(element).as_str().into()
}

pub(super) fn tools(page: &Page) -> Vec<Tool> {
    page.tools().map(|tool| Tool::deserialize(tool).expect("the model's tools have our fields")).collect()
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

pub(super) fn event(page: &Page, id: EventId) -> Value {
    let event = page.event(id);
    let mut fields = json!({
        "bubbles": event.bubbles(),
        "cancelable": event.is_cancelable(),
        "composed": event.is_composed(),
        "trusted": event.is_trusted,
        "interface": event.interface(),
        "active": active(page),
    });
    match event.target {
        Some(target) => fields["target"] = label(page.element(target)).into(),
        None => fields["on"] = "modelContext".into(),
    }
    match (event.kind, event.target) {
        (EventType::ToolActivated | EventType::ToolCancel, _) => fields["toolName"] = json!(event.tool_name),
        (EventType::Input | EventType::Change, Some(control)) => {
            fields["value"] = state(page, page.element(control))
        }
        (EventType::Submit, _) => {
            fields["agentInvoked"] = event.call.is_some().into();
            fields["submitter"] = json!(event.submitter.map(|button| label(page.element(button))));
            fields["data"] = data(page, id);
        }
        _ => {}
    }
    fields
}

/// What a submit event's form would send.
pub(super) fn data(page: &Page, id: EventId) -> Value {
    let event = page.event(id);
    let entries = event.target.into_iter().flat_map(|form| page.form_data(form, event.submitter));
    entries.map(|entry| json!([entry.name, entry.value])).collect()
}

fn state(page: &Page, control: Element<'_>) -> Value {
    match ControlType::of(control) {
        Some(ControlType::Checkbox | ControlType::Radio) => page.is_checked(control.id()).into(),
        Some(ControlType::Select) if control.has("multiple") => {
            page.selected_options(control.id()).map(Element::choice_value).collect()
        }
        _ => page.value(control.id()).into(),
    }
}

pub(super) fn values(page: &Page) -> Value {
    let holds_state =
        |element: &Element<'_>| matches!(&**element.local_name(), "input" | "select" | "textarea");
    let controls = page.document().elements(false).filter(holds_state);
    json!({ "values": controls.map(|control| json!([label(control), state(page, control)])).collect::<Value>() })
}

pub(super) fn active(page: &Page) -> Value {
    let matching = |test: fn(&Page, NodeId) -> bool| -> Value {
        // Most events fire while no call is running, and a large page is slow to search.
        let elements = page.has_running_call().then(|| page.document().elements(false)).into_iter().flatten();
        elements.filter(|element| test(page, element.id())).map(label).collect()
    };
    json!({ "forms": matching(Page::is_form_active), "buttons": matching(Page::is_submit_active) })
}

/// The outer `None` is a call to an unknown tool, and the inner one a call that is pending.
pub(super) fn result(result: Option<Option<&CallResult>>) -> Value {
    match result {
        None => json!({ "outcome": "unknown-tool" }),
        Some(None) => json!({ "outcome": "pending" }),
        Some(Some(Err(exception))) => json!({ "outcome": "rejected", "error": format!("{exception:?}") }),
        Some(Some(Ok(text))) => {
            json!({ "outcome": "resolved", "value": text, "valueType": if text.is_some() { "string" } else { "null" } })
        }
    }
}
