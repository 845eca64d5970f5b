//! Submitting and resetting a form.

use html5ever::local_name;

use super::{Event, EventType, Exception, FormRequest, Page};
use crate::{Element, NodeId};

impl Page {
    /// `form.requestSubmit(submitter)`
    pub fn request_submit(&mut self, form: NodeId, submitter: Option<NodeId>) -> Result<(), Exception> {
        if let Some(button) = submitter {
            self.kind(button).filter(|kind| kind.is_submit_button()).ok_or(Exception::TypeError)?;
            self.owner(button).filter(|owner| *owner == form).ok_or(Exception::NotFoundError)?;
        }
        self.request_submission(form, submitter);
        Ok(())
    }

    /// Validates, fires `submit`, and then navigates or waits for the page's response.
    pub(super) fn request_submission(&mut self, form: NodeId, submitter: Option<NodeId>) {
        self.unless_busy(form, EventType::Submit, |page| {
            let call = page.current_call(form);
            let skips_validation = page.element(form).has("novalidate")
                || submitter.is_some_and(|button| page.element(button).has("formnovalidate"));
            let mut result = Err(Exception::OperationError);
            if skips_validation || page.report_validity(form) {
                call.inspect(|call| page.mark_submitted(*call));
                let event =
                    page.dispatch(Event { submitter, call, ..Event::new(EventType::Submit, Some(form)) });
                if let Some((call, response)) = call.zip(page.event(event).response) {
                    return page.await_response(call, response);
                }
                if !page.event(event).is_prevented {
                    page.navigate(form, submitter);
                    result = Ok(None);
                }
            }
            if let Some(call) = call {
                page.finish(call, result);
            }
        });
    }

    /// `form.submit()`
    pub fn submit(&mut self, form: NodeId) {
        self.navigate(form, None);
        if let Some(call) = self.current_call(form) {
            self.finish(call, Ok(None));
        }
    }

    /// Fires `invalid` at each invalid control and focuses the first whose event nobody cancels.
    fn report_validity(&mut self, form: NodeId) -> bool {
        let (mut is_valid, mut unhandled) = (true, Vec::new());
        for &(control, _) in self.controls(form).iter() {
            if self.is_invalid(control) {
                is_valid = false;
                if self.fire(EventType::Invalid, control) {
                    unhandled.push(control);
                }
            }
        }
        if let Some(first) = unhandled.into_iter().find(|control| self.is_focusable(*control)) {
            self.focus(first);
        }
        is_valid
    }

    fn navigate(&mut self, form: NodeId, submitter: Option<NodeId>) {
        let element = self.element(form);
        let entries = self.entry_list(form, submitter, FormRequest::encoding(element));
        let submitter = submitter.map(|button| self.element(button));
        if FormRequest::setting(element, submitter, "method").eq_ignore_ascii_case("dialog") {
            let dialog = element.ancestors().find(|outer| outer.is(local_name!("dialog"))).map(Element::id);
            if let Some(dialog) = dialog {
                self.set_attribute(dialog, "open", None);
            }
        } else if let Some(request) =
            FormRequest::of(element, submitter, &entries).filter(|_| element.is_connected())
        {
            self.document.budget().write(request.url.len());
            self.requests.insert(form, request);
        }
    }

    /// The requests that have been made since this was last asked.
    pub fn take_requests(&mut self) -> Vec<FormRequest> {
        std::mem::take(&mut self.requests).into_values().collect()
    }

    /// `form.reset()`
    pub fn reset(&mut self, form: NodeId) {
        self.unless_busy(form, EventType::Reset, |page| {
            if page.fire(EventType::Reset, form) {
                page.controls(form).iter().for_each(|(control, _)| page.reset_control(*control));
                page.cancel_all(form);
            }
        });
    }
}
