//! Decides each request's fate and records it, under one lock, so that none slips past a call's start.

use std::collections::{HashMap, HashSet};
use std::io;
use std::net::{Shutdown, TcpStream};
use std::sync::{Mutex, MutexGuard};

use crate::{Fate, Reply, Request};

#[derive(Default)]
pub(crate) struct Ledger(Mutex<State>);

#[derive(Default)]
struct State {
    phase: Phase,
    requests: Vec<Request>,
    /// How many of the requests came before the call.
    before_call: Option<usize>,
    /// The requests whose answers are still due, by their place in the list.
    awaited: HashSet<usize>,
    /// The open connections to servers, by their request's place.
    connections: HashMap<usize, TcpStream>,
}

/// It only moves forward: a page may keep a refused request and make it again later.
#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Loading,
    Sending,
    Holding,
    Closed,
}

/// Leave for one request to go to its server. The request is over when this is dropped.
pub(super) struct Pass<'a> {
    ledger: &'a Ledger,
    place: usize,
    pub is_during_call: bool,
}

impl Ledger {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("nothing panics with the lock")
    }

    /// From now on requests belong to the call, and leave only if `send` is set.
    pub fn begin_call(&self, send: bool) {
        let state = &mut *self.state();
        if state.phase == Phase::Loading {
            state.phase = if send { Phase::Sending } else { Phase::Holding };
            state.before_call = Some(state.requests.len());
            state.awaited.clear();
        }
    }

    /// The requests from before the call.
    pub fn while_loading(&self) -> Vec<Request> {
        let state = self.state();
        state.requests[..state.before_call.unwrap_or(state.requests.len())].to_vec()
    }

    pub fn during_call(&self) -> Vec<Request> {
        let state = self.state();
        state.before_call.map_or(Vec::new(), |count| state.requests[count..].to_vec())
    }

    pub fn count(&self) -> usize {
        self.state().requests.len()
    }

    /// Whether the page is waiting for a server.
    pub fn is_busy(&self) -> bool {
        !self.state().awaited.is_empty()
    }

    /// Whether a request for an allowed origin would be sent now.
    pub(super) fn is_open(&self) -> bool {
        self.state().phase.sends()
    }

    pub(super) fn is_closed(&self) -> bool {
        self.state().phase == Phase::Closed
    }

    pub(super) fn close(&self) {
        let mut state = self.state();
        state.phase = Phase::Closed;
        // One that the server has closed needs nothing more.
        state.connections.values().for_each(|connection| drop(connection.shutdown(Shutdown::Both)));
    }

    /// Records a request with its fate, and gives a pass if it is to be sent.
    pub(super) fn admit(&self, mut request: Request, is_allowed: bool) -> Option<Pass<'_>> {
        let mut state = self.state();
        let (place, sends) = (state.requests.len(), is_allowed && state.phase.sends());
        request.fate = match (sends, is_allowed) {
            (true, _) => Fate::Sent,
            (false, true) => Fate::HeldBack,
            (false, false) => Fate::Blocked,
        };
        state.requests.push(request);
        sends.then(|| {
            state.awaited.insert(place);
            Pass { ledger: self, place, is_during_call: state.before_call.is_some() }
        })
    }
}

impl Phase {
    fn sends(self) -> bool {
        matches!(self, Self::Loading | Self::Sending)
    }
}

impl Pass<'_> {
    /// Lets the gate end this connection when it closes.
    pub fn connected(&self, connection: &TcpStream) -> io::Result<()> {
        let mut state = self.ledger.state();
        if state.phase == Phase::Closed {
            return Err(io::ErrorKind::ConnectionAborted.into());
        }
        state.connections.insert(self.place, connection.try_clone()?);
        Ok(())
    }

    pub fn unreachable(&self, error: &io::Error) {
        self.ledger.state().requests[self.place].fate = Fate::Unreachable(error.to_string());
    }

    pub fn answered(&self, reply: Reply) {
        self.ledger.state().requests[self.place].reply = Some(reply);
    }

    /// For an answer that never ends, which the page cannot be waiting for.
    pub fn stop_awaiting(&self) {
        self.ledger.state().awaited.remove(&self.place);
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        let mut state = self.ledger.state();
        state.awaited.remove(&self.place);
        state.connections.remove(&self.place);
    }
}
