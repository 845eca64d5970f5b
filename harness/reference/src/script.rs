//! A scenario's steps and handlers, played on the model's page. The browsers' driver does the same.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use serde_json::{Value, json};
use webmcp_conform_core::{
    Action, CallOutcome, CallResult, Condition, Entry, EntryKind, Fact, Handler, RunError, Scenario,
    Submission, ToolChangeEvent,
};
use webmcp_conform_model::page::{CallId, EventId, Listener, Page, PromiseId, linked_data};
use webmcp_conform_model::{Document, NodeId, Refusal};

use crate::allowance::Allowance;
use crate::selecting::find;
use crate::{entries, refused};

pub(super) struct Script {
    scenario: Scenario,
    pub allowance: Allowance,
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
    tool_changes: Vec<ToolChangeEvent>,
    /// Each listening element, or `None` for `modelContext`, with the index of its handler.
    attached: HashSet<(Option<NodeId>, usize)>,
    spent: HashSet<usize>,
}

impl Script {
    pub fn play(scenario: &Scenario) -> Result<(Page, Vec<Entry>), RunError> {
        let mut page = Page::load(Document::parse(&scenario.html).map_err(refused)?);
        page.document().check_limits().map_err(refused)?;
        let script = Rc::new(Self {
            scenario: scenario.clone(),
            allowance: Allowance::new(),
            state: RefCell::default(),
        });
        page.listen(script.clone());
        script.attach(&page);
        for action in &scenario.steps {
            let mut state = script.state.borrow_mut();
            state.step += 1;
            state.seen_tools.extend(page.tools().map(|tool| tool.name.clone()));
            drop(state);
            script.take_step(&mut page, action);
            script.check_trust(&page)?;
        }
        script.report_calls(&page, true);
        script.check_trust(&page)?;
        Ok((page, script.state.take().trace))
    }

    /// Skips the scenario if the model has lost track of it.
    fn check_trust(&self, page: &Page) -> Result<(), RunError> {
        if self.allowance.is_spent() {
            page.give_up(&Refusal::TooMuchText.to_string());
        }
        page.beyond_model().map_or(Ok(()), |reason| Err(RunError::Unsupported(reason.into())))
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
        if let Some(first) = changes.first() {
            self.add(Fact::ToolChange(ToolChangeEvent { count: Some(changes.len()), ..first.clone() }));
        }
        self.report_calls(page, false);
        for request in page.take_requests() {
            self.add(Fact::Request(Submission {
                method: Some(request.method.into()),
                url: Some(request.url),
                content_type: request.content_type.map(String::from),
                body: Some(request.body),
            }));
        }
    }

    /// The page's recorder is gone by now, so only the result is observed.
    fn call_as_agent(&self, page: &mut Page, tool: &str, mut args: Value) {
        self.report_calls(page, true);
        let recorded = self.state.borrow().trace.len();
        args.sort_all_objects();
        let is_listed = page.tools().any(|listed| listed.name == tool);
        let call = page.call(tool, Some(args), false);
        page.settle();
        let destination = page.take_requests().pop().and_then(|request| {
            Document::parse(&self.scenario.pages.get(request.url.split('?').next()?)?.html).ok()
        });
        let mut result = CallResult::new(self.state.borrow().calls.len() + 1, CallOutcome::Resolved);
        match (page.result(call), destination) {
            _ if !is_listed => result.outcome = CallOutcome::UnknownTool,
            (Some(Err(_)), _) => result.outcome = CallOutcome::Rejected,
            (Some(Ok(Some(text))), _) => {
                result.value = Some(serde_json::from_str(text).unwrap_or_else(|_| json!(text)))
            }
            (_, Some(document)) => result.value = Some(linked_data(&document).into()),
            _ => page.give_up("the agent would wait for ever"),
        }
        self.state.borrow_mut().trace.truncate(recorded);
        self.add(Fact::Result(result));
    }

    fn report_calls(&self, page: &Page, pending_too: bool) {
        let calls = self.state.borrow().calls.clone();
        for (index, call) in calls.into_iter().enumerate() {
            let result = entries::result(index + 1, call.map(|call| page.result(call)));
            if (pending_too || result.outcome != CallOutcome::Pending)
                && self.state.borrow_mut().reported.insert(index)
            {
                self.add(Fact::Result(result));
            }
        }
    }

    fn watches(&self, kind: EntryKind) -> bool {
        kind.is_always_recorded() || self.scenario.watch.contains(&kind)
    }

    pub fn add(&self, fact: Fact) {
        if self.watches(fact.kind()) && self.allowance.admits(&fact) {
            let state = &mut *self.state.borrow_mut();
            state.trace.push(Entry::new(state.step, fact));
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
        if (event.is_some() && !self.allowance.admits(action)) || self.check_trust(page).is_err() {
            return;
        }
        if let Err(exception) = self.act(page, action, event) {
            self.add(Fact::Threw { action: action.name(), error: Some(format!("{exception:?}")) });
        }
    }

    fn record(&self, page: &Page, kind: EntryKind, id: EventId) {
        let target = page.event(id).target.map(|target| page.element(target));
        if let Some(hidden) = target.filter(|target| !target.is_reachable()) {
            if hidden.is_connected()
                && kind != EntryKind::Submit
                && page.event(id).is_composed()
                && self.watches(kind)
            {
                page.give_up("the model does not follow an event out of a closed shadow root");
            }
            return;
        }
        if kind == EntryKind::Submit {
            self.state.borrow_mut().last_submit = Some(id);
        }
        match self.watches(kind).then(|| entries::event(page, id)) {
            Some(Fact::ToolChange(change)) => self.state.borrow_mut().tool_changes.push(change),
            Some(fact) => self.add(fact),
            None => {}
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
        if self.check_trust(page).is_err() {
            return;
        }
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
