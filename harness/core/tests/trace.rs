//! Reading a trace that another program wrote.

use serde_json::{Value, json};
use webmcp_conform_core::{Entry, EntryKind, Watch, trace_view};

fn refusal(entry: Value) -> String {
    serde_json::from_value::<Entry>(entry).unwrap_err().to_string()
}

#[test]
fn a_malformed_entry_is_refused_with_the_name_of_its_field() {
    let malformed = [
        (json!({ "type": "reslt" }), "`type`"),
        (json!({ "call": 1 }), "`type`"),
        (json!({ "type": "result", "call": 1, "outcome": "resolvd" }), "wrong `outcome`"),
        (json!({ "type": "result", "call": "1", "outcome": "pending" }), "wrong `call`"),
        (json!({ "type": "result", "call": 1, "outcom": "pending" }), "missing field `outcome`"),
        (
            json!({ "type": "result", "call": 1, "outcome": "resolved", "valueType": "str" }),
            "wrong `valueType`",
        ),
        (json!({ "type": "click", "target": "a", "trusted": "yes" }), "wrong `trusted`"),
        (json!({ "type": "click", "target": "a", "step": "1" }), "wrong `step`"),
        (json!({ "type": "input", "target": "@q", "value": 1 }), "wrong `value`"),
        (json!({ "type": "toolcancel", "on": "document" }), "wrong `on`"),
        (json!({ "type": "submit", "target": "form", "data": { "q": "x" } }), "wrong `data`"),
        (json!({ "type": "tools", "tools": [{ "description": "d" }] }), "wrong `tools`"),
    ];
    for (entry, named) in malformed {
        let message = refusal(entry);
        assert!(message.contains(named), "{message}");
    }
}

#[test]
fn a_field_that_is_left_out_stays_out_and_an_unknown_one_is_ignored() {
    let trace: Vec<Entry> = serde_json::from_value(json!([
        { "type": "result", "call": 1, "outcome": "resolved", "value": null, "took": 3 },
        { "type": "result", "call": 2, "outcome": "rejected" },
    ]))
    .unwrap();
    let watches = ["result".parse().unwrap(), "result.step".parse().unwrap()];
    assert_eq!(
        Value::from(trace_view(&trace, &watches)),
        json!([
            { "type": "result", "call": 1, "outcome": "resolved", "value": null },
            { "type": "result", "call": 2, "outcome": "rejected" },
        ])
    );
}

#[test]
fn each_kind_shows_only_fields_that_it_has() {
    let schema = schemars::schema_for!(EntryKind).to_value();
    let kinds = schema["oneOf"].as_array().unwrap();
    assert_eq!(kinds.len(), 20);
    for name in kinds {
        let watch: Watch = name["const"].as_str().unwrap().parse().unwrap();
        let (kind, shown) = (watch.kind, Watch::shown(std::slice::from_ref(&watch), watch.kind).unwrap());
        assert!(shown.iter().all(|field| Watch::all_fields(kind).any(|known| known == *field)), "{kind}");
    }
}

fn seen(trace: Value, watch: &[&str]) -> Value {
    let trace: Vec<Entry> = serde_json::from_value(trace).unwrap();
    let watches: Vec<Watch> = watch.iter().map(|text| text.parse().unwrap()).collect();
    trace_view(&trace, &watches).into()
}

#[test]
fn a_parsed_result_is_the_same_however_it_was_serialized() {
    let pairs = [("ok", json!("ok")), ("\"ok\"", json!("ok")), ("[ 1 ]", json!([1])), ("", json!(""))];
    for (value, parsed) in pairs {
        let trace = json!([{ "type": "result", "call": 1, "outcome": "resolved", "value": value }]);
        assert_eq!(
            seen(trace, &["result.parsed"]),
            json!([{ "type": "result", "call": 1, "parsed": parsed }])
        );
    }
}

#[test]
fn a_script_error_shows_and_a_refusal_does_not() {
    let rejection = |error| json!({ "type": "result", "call": 1, "outcome": "rejected", "error": error });
    assert_eq!(
        seen(json!([rejection("TypeError"), rejection("DataError")]), &["result.scriptError"]),
        json!([{ "type": "result", "call": 1, "scriptError": "TypeError" }, { "type": "result", "call": 1 }])
    );
}

#[test]
fn a_repeat_on_window_shows_only_to_a_case_that_asks_where_events_fire() {
    let event = |step, on| json!({ "type": "toolcancel", "step": step, "on": on });
    let trace = json!([event(1, "window"), event(1, "modelContext"), event(2, "window")]);
    assert_eq!(seen(trace.clone(), &["toolcancel.step", "toolcancel.on"]), trace);
    assert_eq!(
        seen(trace, &["toolcancel.step"]),
        json!([{ "type": "toolcancel", "step": 1 }, { "type": "toolcancel", "step": 2 }])
    );
}
