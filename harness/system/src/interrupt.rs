//! One flag that tells every worker to stop, so that each can clean up on its way out.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// The longest that a blocking wait should go without looking at the flag.
pub const POLL: Duration = Duration::from_millis(100);

/// Asks every worker to stop.
pub fn request() {
    REQUESTED.store(true, Ordering::Relaxed);
}

/// Whether they have been asked to.
pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
