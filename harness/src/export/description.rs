//! A case as JSON that can be run and judged with no knowledge of the TOML format.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::{Value, json};
use webmcp_conform_browser::{PAGE_PATH, response_headers};
use webmcp_conform_core::{
    Action, Capability, Case, EntryKind, Expected, Handler, JsonText, Scenario, Watch,
};

/// One of the documents that a scenario has served.
pub struct Document<'a> {
    pub path: &'a str,
    pub html: &'a str,
    pub headers: Vec<(&'a str, &'a str)>,
}

/// A scenario's page, then its other documents, each with all of its response headers.
pub fn documents(scenario: &Scenario) -> Vec<Document<'_>> {
    let scripts = scenario.needs.contains(&Capability::Script);
    let others = scenario.pages.iter().map(|(path, page)| (path.as_str(), &page.html, &page.headers));
    let all = [(PAGE_PATH, &scenario.html, &scenario.headers)].into_iter().chain(others);
    all.map(|(path, html, own)| Document { path, html, headers: response_headers(own, scripts) }).collect()
}

/// What to do and what to expect. Each format adds where the documents are.
#[derive(Serialize)]
pub struct Description<'a> {
    id: &'a str,
    title: &'a str,
    needs: &'a BTreeSet<Capability>,
    documents: Vec<Value>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    handlers: &'a [Handler],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    steps: &'a [Action],
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    watch: &'a BTreeSet<EntryKind>,
    #[serde(rename = "waitMs", skip_serializing_if = "<[_]>::is_empty")]
    wait_ms: &'a [u32],
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    fields: BTreeMap<EntryKind, Vec<&'static str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    expect: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    schema: Option<Value>,
}

impl<'a> Description<'a> {
    /// The case must have been recorded.
    pub fn new(case: &'a Case, documents: Vec<Value>) -> Self {
        let Scenario { needs, handlers, steps, watch, wait_ms, .. } = &case.scenario;
        // With no steps there is no trace.
        let kinds = watch.iter().chain(&EntryKind::ALWAYS_RECORDED).filter(|_| !steps.is_empty());
        let fields = kinds.filter_map(|&kind| Some((kind, Watch::shown(&case.watch, kind)?))).collect();
        let expect = case.expect.iter().map(|(pointer, expected)| match expected {
            Expected::Value(value) => json!({ "pointer": pointer, "value": value }),
            Expected::Absent | Expected::Unrecorded => json!({ "pointer": pointer, "absent": true }),
        });
        let parsed = |texts: &[JsonText]| texts.iter().map(JsonText::value).collect::<Vec<_>>();
        let schema = case.schema.as_ref().map(|claim| {
            let (accepts, rejects) = (parsed(&claim.accepts), parsed(&claim.rejects));
            let mut schema = json!({ "tool": claim.tool, "accepts": accepts, "rejects": rejects });
            if claim.regex_formats {
                schema["regex_formats"] = true.into();
            }
            schema
        });
        let (id, title, expect) = (&case.id, &case.title, expect.collect());
        Self { id, title, needs, documents, handlers, steps, watch, wait_ms, fields, expect, schema }
    }
}
