//! An agent's call, from its start to its result.

use serde_json::Value;

use super::{EventType, Exception, Page};
use crate::{FormIndex, NodeId};

/// A call that has been made on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallId(usize);

/// The text that a call resolves with, or `None` if the form navigated.
pub type Answer = Result<Option<String>, Exception>;

pub(super) struct Call {
    name: String,
    /// What the caller has been told. An abort tells it before the page hears.
    result: Option<Answer>,
    running: Option<Running>,
}

/// A call whose form has been filled in, and has not ended.
#[derive(Clone, Copy)]
struct Running {
    form: NodeId,
    button: Option<NodeId>,
    /// From here on the page may already have acted, so a change to the form does not cancel it.
    is_submitted: bool,
}

impl Page {
    /// `executeTool()`. The work happens in a later task.
    pub fn call(&mut self, name: &str, arguments: Option<Value>, is_aborted: bool) -> CallId {
        let id = CallId(self.calls.len());
        self.calls.push(Call { name: name.into(), result: None, running: None });
        match arguments.unwrap_or_else(|| Value::Object(Default::default())) {
            arguments if !arguments.is_object() && !arguments.is_array() => {
                self.finish(id, Err(Exception::TypeError))
            }
            _ if is_aborted => self.finish(id, Err(Exception::AbortError)),
            arguments => self.queue(move |page| page.execute(id, &arguments)),
        }
        id
    }

    /// Aborts a call's signal.
    pub fn abort(&mut self, id: CallId) {
        self.calls[id.0].result.get_or_insert(Err(Exception::AbortError));
        self.queue(move |page| {
            if page.calls[id.0].running.take().is_some() {
                page.fire_for_tool(EventType::ToolCancel, &page.calls[id.0].name.clone());
            }
        });
    }

    /// `None` while the call is pending.
    pub fn result(&self, id: CallId) -> Option<&Answer> {
        self.calls[id.0].result.as_ref()
    }

    fn execute(&mut self, id: CallId, arguments: &Value) {
        let name = self.calls[id.0].name.clone();
        match self.registry.tools.get(&name).map(|tool| (tool.form, tool.submits_itself)) {
            None => return self.finish(id, Err(Exception::UnknownError)),
            Some((None, _)) => self.finish(id, Ok(Some(self.imperative_result(&name)))),
            Some((Some(form), submits_itself)) => {
                if let Err(exception) = self.start(id, form, submits_itself, arguments) {
                    self.finish(id, Err(exception));
                }
            }
        }
        self.fire_for_tool(EventType::ToolActivated, &name);
    }

    fn start(
        &mut self,
        id: CallId,
        form: NodeId,
        submits_itself: bool,
        arguments: &Value,
    ) -> Result<(), Exception> {
        let arguments = arguments.as_object().ok_or(Exception::DataError)?;
        let element = self.element(form);
        let forms = FormIndex::around([element]);
        let button = forms.submit_button(element).map(|button| button.id());
        if button.is_none() && !submits_itself {
            return Err(Exception::OperationError);
        }
        let writes = super::fill::plan(element, &forms, arguments).ok_or(Exception::DataError)?;
        // The values that an earlier call left for the user to review are about to be replaced.
        self.cancel_review(form);
        self.fill(writes);
        if self.registry.tools.get(&self.calls[id.0].name).is_none_or(|tool| tool.form != Some(form)) {
            return Err(Exception::AbortError);
        }
        self.calls[id.0].running = Some(Running { form, button, is_submitted: false });
        match button {
            Some(button) if !submits_itself => self.focus(button),
            _ => self.request_submission(form, button),
        }
        Ok(())
    }

    /// Ends a call. Only its first result counts.
    pub(super) fn finish(&mut self, id: CallId, result: Answer) {
        let call = &mut self.calls[id.0];
        call.running = None;
        call.result.get_or_insert(result);
    }

    /// The calls that are running on a form, oldest first.
    fn running_on(&self, form: NodeId) -> impl Iterator<Item = (CallId, Running)> {
        let running =
            self.calls.iter().enumerate().filter_map(|(index, call)| Some((CallId(index), call.running?)));
        running.filter(move |(_, running)| running.form == form)
    }

    /// The call that a submission of this form would belong to.
    pub(super) fn current_call(&self, form: NodeId) -> Option<CallId> {
        self.running_on(form).last().map(|(id, _)| id)
    }

    pub(super) fn mark_submitted(&mut self, id: CallId) {
        if let Some(running) = &mut self.calls[id.0].running {
            running.is_submitted = true;
        }
    }

    /// Cancels the call that is waiting for the form to be submitted, and says if there was one.
    pub(super) fn cancel_review(&mut self, form: NodeId) -> bool {
        let waiting = self.running_on(form).find(|(_, running)| !running.is_submitted);
        waiting.inspect(|(id, _)| self.finish(*id, Err(Exception::AbortError))).is_some()
    }

    pub(super) fn cancel_all(&mut self, form: NodeId) {
        while let Some(id) = self.current_call(form) {
            self.finish(id, Err(Exception::AbortError));
        }
    }

    /// Whether any form has been filled in by a call that has not ended.
    pub fn has_running_call(&self) -> bool {
        self.calls.iter().any(|call| call.running.is_some())
    }

    /// Whether it matches `:tool-form-active`.
    pub fn is_form_active(&self, element: NodeId) -> bool {
        self.current_call(element).is_some()
    }

    /// Whether it matches `:tool-submit-active`.
    pub fn is_submit_active(&self, element: NodeId) -> bool {
        let latest = self.owner(element).and_then(|form| self.running_on(form).last());
        latest.is_some_and(|(_, running)| running.button == Some(element))
    }
}
