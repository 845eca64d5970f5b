//! `respondWith`, and the promises that it takes.

use serde_json::Value;

use super::{Answer, CallId, EventId, Exception, Page};
use crate::value::json;

/// A promise that a handler has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PromiseId(usize);

/// How a promise settles.
#[derive(Clone, Debug)]
pub enum Response {
    /// It resolves with a value that JSON can hold.
    Value(Value),
    /// It resolves with `undefined`.
    Undefined,
    /// An object on which `JSON.stringify` throws.
    Unserializable,
    /// It rejects.
    Rejected,
}

#[derive(Default)]
pub(super) struct Promise {
    response: Option<Response>,
    waiting: Option<CallId>,
}

impl From<Response> for Answer {
    fn from(response: Response) -> Self {
        match response {
            Response::Value(value) => Ok(Some(json::to_text(&value))),
            Response::Undefined => Ok(Some("undefined".into())),
            Response::Unserializable | Response::Rejected => Err(Exception::OperationError),
        }
    }
}

impl Page {
    /// A pending promise.
    pub fn promise(&mut self) -> PromiseId {
        self.promises.push(Promise::default());
        PromiseId(self.promises.len() - 1)
    }

    /// Settles a promise, unless it has settled before.
    pub fn settle_promise(&mut self, id: PromiseId, response: Response) {
        self.promises[id.0].response.get_or_insert(response);
        self.deliver(id);
    }

    /// `event.respondWith(promise)`. The last response to an event is the one that counts.
    pub fn respond_with(&mut self, id: EventId, promise: PromiseId) -> Result<(), Exception> {
        let event = self.event_mut(id);
        if event.call.is_none() || !event.is_prevented || !event.is_dispatching {
            return Err(Exception::InvalidStateError);
        }
        event.response = Some(promise);
        Ok(())
    }

    pub(super) fn await_response(&mut self, call: CallId, id: PromiseId) {
        self.promises[id.0].waiting = Some(call);
        self.deliver(id);
    }

    fn deliver(&mut self, id: PromiseId) {
        if let Promise { response: Some(response), waiting: Some(call) } = &self.promises[id.0] {
            let (call, result) = (*call, response.clone().into());
            self.microtasks.push_back(Box::new(move |page| page.finish(call, result)));
        }
    }
}
