//! Instances that outlive single tests. An instance cannot change threads, so tests send it work.

use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};
use webmcp_conform_core::Factory;
use webmcp_conform_core::runner::{Options, Worker};
use webmcp_conform_system::pool;

type Job = Box<dyn FnOnce(Result<&mut Worker<'_>>) + Send>;

/// A pool whose instances start when they first get a job. Dropping it stops them.
pub(super) struct Instances {
    running: Option<(mpsc::Sender<Job>, JoinHandle<Result<()>>)>,
}

impl Instances {
    pub fn new(factory: Arc<Factory<'static>>, most: usize) -> Self {
        let (sender, jobs) = mpsc::channel::<Job>();
        let thread = thread::spawn(move || {
            let work = |started: &mut Option<_>, job: Job| match started {
                Some(worker) => job(Ok(worker)),
                None => {
                    job(Worker::start(&*factory, Options::default()).map(|worker| started.insert(worker)))
                }
            };
            pool::map(jobs, most, || Ok(None), work, Ok)
        });
        Self { running: Some((sender, thread)) }
    }

    /// Waits for a free instance to do the work.
    pub fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Worker<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = mpsc::channel();
        if let Some((jobs, _)) = &self.running {
            // If either send fails, the other end has gone, and the wait below says so.
            let _ = jobs.send(Box::new(move |worker| drop(reply.send(worker.map(work)))));
        }
        answer.recv().context("the implementation panicked as it started")?
    }
}

impl Drop for Instances {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            // Waiting lets a browser be cleared away before the test process ends.
            let _ = thread.join();
        }
    }
}
