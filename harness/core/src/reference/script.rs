//! A scenario's steps and handlers, played on the model's page. The browsers' driver does the same.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use serde_json::{Value, json};
use webmcp_conform_model::page::{CallId, EventId, Listener, Page, PromiseId, linked_data};
use webmcp_conform_model::{Document, NodeId};

use super::entries::{self, find};
use crate::{Action, Condition, Entry, EntryKind, Handler, RunError, Scenario};

pub(super) struct Script {
    scenario: Scenario,
    pub state: RefCell<State>,
}

#[derive(Default)]
pub(super) struct State {
    trace: Vec<Entry>,
    step: usize,
    /// `None` for a call to a tool that the agent has never seen.
    pub calls: Vec<Option<CallId>>,
    reported: HashSet<usize>,
    pub seen_tools: HashSet<String>,
    pub responses: Vec<PromiseId>,
    pub last_submit: Option<EventId>,
    tool_changes: Vec<Value>,
    /// Each listening element, or `None` for `modelContext`, with the index of its handler.
    attached: HashSet<(Option<NodeId>, usize)>,
    spent: HashSet<usize>,
}

impl Script {
    pub fn play(scenario: &Scenario) -> Result<(Page, Vec<Entry>), RunError> {
        let mut page = Page::load(Document::parse(&scenario.html)?);
        let script = Rc::new(Self { scenario: scenario.clone(), state: RefCell::default() });
        page.listen(script.clone());
        script.attach(&page);
        for action in &scenario.steps {
            let mut state = script.state.borrow_mut();
            state.step += 1;
            state.seen_tools.extend(page.tools().filter_map(|tool| tool["name"].as_str()).map(String::from));
            drop(state);
            script.take_step(&mut page, action);
        }
        script.report_calls(&page, true);
        if let Some(reason) = page.beyond_model() {
            return Err(RunError::Unsupported(reason.into()));
        }
        Ok((page, script.state.take().trace))
    }

    fn take_step(&self, page: &mut Page, action: &Action) {
        match action {
            Action::AgentCall { tool, args } => return self.call_as_agent(page, tool, args.value()),
            // No script is running, so microtasks run after each handler.
            _ if action.is_user_input() => self.perform(page, action, None),
            _ => page.run_script(|page| self.perform(page, action, None)),
        }
        page.settle();
        let changes = std::mem::take(&mut self.state.borrow_mut().tool_changes);
        if let Some(mut first) = changes.first().cloned() {
            first["count"] = changes.len().into();
            self.add(EntryKind::ToolChange, first);
        }
        self.report_calls(page, false);
        for request in page.take_requests() {
            let fields = json!({
                "method": request.method, "url": request.url, "contentType": request.content_type, "body": request.body,
            });
            self.add(EntryKind::Request, fields);
        }
    }

    /// The page's recorder is gone by now, so only the result is observed.
    fn call_as_agent(&self, page: &mut Page, tool: &str, mut args: Value) {
        self.report_calls(page, true);
        let recorded = self.state.borrow().trace.len();
        args.sort_all_objects();
        let call = page.call(tool, Some(args), false);
        page.settle();
        let destination = page.take_requests().pop().and_then(|request| {
            Document::parse(&self.scenario.pages.get(request.url.split('?').next()?)?.html).ok()
        });
        let mut fields = json!({ "call": self.state.borrow().calls.len() + 1, "outcome": "resolved" });
        match (page.result(call), destination) {
            (Some(Err(_)), _) => fields["outcome"] = "rejected".into(),
            (Some(Ok(Some(text))), _) => {
                fields["value"] = serde_json::from_str(text).unwrap_or_else(|_| json!(text))
            }
            (_, Some(document)) => fields["value"] = linked_data(&document).into(),
            _ => page.give_up("the agent would wait for ever"),
        }
        self.state.borrow_mut().trace.truncate(recorded);
        self.add(EntryKind::Result, fields);
    }

    fn report_calls(&self, page: &Page, pending_too: bool) {
        let calls = self.state.borrow().calls.clone();
        for (index, call) in calls.into_iter().enumerate() {
            let mut fields = entries::result(call.map(|call| page.result(call)));
            if (pending_too || fields["outcome"] != "pending")
                && self.state.borrow_mut().reported.insert(index)
            {
                fields["call"] = (index + 1).into();
                self.add(EntryKind::Result, fields);
            }
        }
    }

    fn watches(&self, kind: EntryKind) -> bool {
        kind.is_always_recorded() || self.scenario.watch.contains(&kind)
    }

    pub fn add(&self, kind: EntryKind, fields: Value) {
        if let (true, Value::Object(mut fields)) = (self.watches(kind), fields) {
            let mut state = self.state.borrow_mut();
            fields.insert("step".into(), state.step.into());
            state.trace.push(Entry { kind, fields });
        }
    }

    /// Attaches the handlers to whatever is in the page now.
    pub fn attach(&self, page: &Page) {
        for (index, handler) in self.scenario.handlers.iter().enumerate() {
            let forms =
                || page.document().elements(false).filter(|element| &**element.local_name() == "form");
            let targets: Vec<_> = match &handler.target {
                _ if handler.on.is_tool_event() => vec![None],
                Some(target) => find(page, target).into_iter().map(Some).collect(),
                None => forms().map(|form| Some(form.id())).collect(),
            };
            self.state.borrow_mut().attached.extend(targets.into_iter().map(|target| (target, index)));
        }
    }

    /// Does an action. What it throws goes into the trace.
    pub fn perform(&self, page: &mut Page, action: &Action, event: Option<EventId>) {
        if let Err(exception) = self.act(page, action, event) {
            self.add(
                EntryKind::Threw,
                json!({ "action": json!(action)["do"], "error": format!("{exception:?}") }),
            );
        }
    }

    fn record(&self, page: &Page, kind: EntryKind, id: EventId) {
        let target = page.event(id).target.map(|target| page.element(target));
        if target.is_some_and(|target| !target.is_reachable()) {
            return;
        }
        if kind == EntryKind::Submit {
            self.state.borrow_mut().last_submit = Some(id);
        }
        match kind {
            _ if !self.watches(kind) => {}
            EntryKind::ToolChange => self.state.borrow_mut().tool_changes.push(entries::event(page, id)),
            _ => self.add(kind, entries::event(page, id)),
        }
    }

    fn should_run(&self, page: &Page, index: usize, id: EventId) -> bool {
        let (Handler { when, once, .. }, event) = (&self.scenario.handlers[index], page.event(id));
        let is_valid = || event.target.is_some_and(|form| page.is_form_valid(form));
        let holds = |condition: &Condition| match condition {
            Condition::Agent => event.call.is_some(),
            Condition::User => event.call.is_none(),
            Condition::Valid => is_valid(),
            Condition::Invalid => !is_valid(),
        };
        when.iter().all(holds) && (!once || self.state.borrow_mut().spent.insert(index))
    }
}

impl Listener for Script {
    fn hear(&self, page: &mut Page, id: EventId) {
        let kind = entries::kind_of(page.event(id).kind);
        page.run_script(|page| self.record(page, kind, id));
        let path: Vec<_> = if kind.is_tool_event() {
            vec![None]
        } else {
            page.event_path(id).into_iter().map(Some).collect()
        };
        for node in path {
            for (index, handler) in self.scenario.handlers.iter().enumerate() {
                let is_listening =
                    handler.on == kind && self.state.borrow().attached.contains(&(node, index));
                if is_listening && self.should_run(page, index, id) {
                    page.run_script(|page| {
                        handler.actions.iter().for_each(|action| self.perform(page, action, Some(id)))
                    });
                }
            }
        }
    }
}
