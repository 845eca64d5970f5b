//! An observation as one JSON document, which a case's pointers select from.

use serde_json::{Map, Value, json};

use crate::{CallOutcome, CallResult, Entry, EntryKind, Fact, Observation, Tool, ToolEventTarget, Watch};

/// The first segments that a pointer can have.
pub(crate) const ROOTS: &[&str] = &["names", "tools", "parameters", "required", "trace"];

/// What JavaScript throws when a script goes wrong. Every source has a call fail with a `DOMException`.
const SCRIPT_ERRORS: &[&str] = &["TypeError", "RangeError", "ReferenceError"];

/// `names` lists the tools; `tools`, `parameters` and `required` are keyed by tool name; `trace`
/// holds the watched entries with the watched fields.
pub fn view(observation: &Observation, watches: &[Watch]) -> Value {
    let mut view = tools_view(&observation.tools);
    view.insert("trace".into(), trace_view(&observation.trace, watches).into());
    view.into()
}

/// The `trace` of a view.
pub fn trace_view<'e>(trace: impl IntoIterator<Item = &'e Entry>, watches: &[Watch]) -> Vec<Value> {
    let trace: Vec<_> = trace.into_iter().collect();
    let fired_on = |target, entry: &Entry| match &entry.fact {
        Fact::ToolActivated(event) | Fact::ToolCancel(event) => event.on == Some(target),
        _ => false,
    };
    // An implementation may repeat its tool events on `window`, for pages that listen there.
    let is_hidden_repeat = |entry: &Entry| {
        fired_on(ToolEventTarget::Window, entry)
            && Watch::shown(watches, entry.kind()).is_some_and(|fields| !fields.contains(&"on"))
            && trace.iter().any(|other| {
                (other.kind(), other.step) == (entry.kind(), entry.step)
                    && fired_on(ToolEventTarget::ModelContext, other)
            })
    };
    trace
        .iter()
        .filter(|entry| !is_hidden_repeat(entry))
        .filter_map(|entry| project(entry, watches))
        .collect()
}

/// The rest of a view.
pub fn tools_view(tools: &[Tool]) -> Map<String, Value> {
    let by_name = |part: fn(&Tool) -> Value| -> Value {
        tools.iter().map(|tool| (tool.name.clone(), part(tool))).collect()
    };
    let parameters = by_name(|tool| {
        sorted(
            tool.input_schema["properties"].as_object().into_iter().flat_map(Map::keys).map(String::as_str),
        )
    });
    let required = by_name(|tool| {
        sorted(tool.input_schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str))
    });
    Map::from_iter([
        ("names".into(), sorted(tools.iter().map(|tool| tool.name.as_str()))),
        ("tools".into(), by_name(|tool| json!(tool))),
        ("parameters".into(), parameters),
        ("required".into(), required),
    ])
}

fn sorted<'a>(names: impl Iterator<Item = &'a str>) -> Value {
    let mut names: Vec<_> = names.collect();
    names.sort_unstable();
    names.into()
}

/// The fields that the view adds to those of an entry.
pub(crate) fn derived_fields(kind: EntryKind) -> &'static [&'static str] {
    match kind {
        EntryKind::Tools => &["names", "parameters", "required"],
        EntryKind::Result => &["settled", "parsed", "scriptError"],
        _ => &[],
    }
}

fn derive_from_result(result: &CallResult, fields: &mut Value) {
    fields["settled"] = (result.outcome != CallOutcome::Pending).into();
    if let Some(value) = &result.value {
        let parsed = value.as_str().and_then(|text| serde_json::from_str(text).ok());
        fields["parsed"] = parsed.unwrap_or_else(|| value.clone());
    }
    if let Some(error) = result.error.as_deref().filter(|error| SCRIPT_ERRORS.contains(error)) {
        fields["scriptError"] = error.into();
    }
}

fn project(entry: &Entry, watches: &[Watch]) -> Option<Value> {
    let shown = Watch::shown(watches, entry.kind())?;
    let mut fields = match &entry.fact {
        Fact::Tools { tools } => tools_view(tools).into(),
        fact => json!(fact),
    };
    if let Some(step) = entry.step {
        fields["step"] = step.into();
    }
    if let Fact::Result(result) = &entry.fact {
        derive_from_result(result, &mut fields);
    }
    let chosen = shown.into_iter().filter_map(|field| Some((field, fields.get(field)?.clone())));
    Some([("type", json!(entry.kind()))].into_iter().chain(chosen).collect())
}
