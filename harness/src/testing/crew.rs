//! Instances that outlive single tests. An instance cannot change threads, so each has its own.

use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};
use webmcp_conform_core::runner::{Options, Worker};
use webmcp_conform_core::{Factory, Info, Observation, RunError, Scenario};

type Outcome = Result<Observation, RunError>;

/// Grows to as many instances as there are tests running at once. Dropping it stops them.
pub(super) struct Crew {
    factory: Arc<Factory<'static>>,
    idle: Mutex<Vec<Member>>,
    pub info: Info,
}

struct Member {
    scenarios: mpsc::Sender<Scenario>,
    outcomes: mpsc::Receiver<Outcome>,
    thread: JoinHandle<()>,
}

impl Crew {
    pub fn start(factory: Arc<Factory<'static>>) -> Result<Self> {
        let (member, info) = Member::start(factory.clone())?;
        Ok(Self { factory, idle: Mutex::new(vec![member]), info })
    }

    pub fn observe(&self, scenario: &Scenario) -> Result<Outcome> {
        let idle = || self.idle.lock().expect("nothing panics with the lock");
        let found = idle().pop();
        let member =
            found.map_or_else(|| Member::start(self.factory.clone()).map(|started| started.0), Ok)?;
        member.scenarios.send(scenario.clone())?;
        let outcome = member.outcomes.recv()?;
        idle().push(member);
        Ok(outcome)
    }
}

impl Member {
    fn start(factory: Arc<Factory<'static>>) -> Result<(Self, Info)> {
        let (scenarios, inbox) = mpsc::channel::<Scenario>();
        let (outbox, outcomes) = mpsc::channel();
        let (announce, started) = mpsc::channel();
        // A failed send means that the crew has gone, and then the inbox ends too.
        let thread = thread::spawn(move || match Worker::start(&*factory, Options::default()) {
            Ok(mut worker) => {
                let _ = announce.send(Ok(worker.info.clone()));
                inbox.iter().for_each(|scenario| drop(outbox.send(worker.observe(&scenario))));
            }
            Err(error) => drop(announce.send(Err(error))),
        });
        let info = started.recv().context("the implementation panicked as it started")??;
        Ok((Self { scenarios, outcomes, thread }, info))
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        for Member { scenarios, thread, .. } in self.idle.get_mut().into_iter().flat_map(std::mem::take) {
            drop(scenarios);
            // Waiting lets a browser be cleared away before the test process ends.
            let _ = thread.join();
        }
    }
}
