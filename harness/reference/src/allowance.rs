//! How much a scenario may expand to as it is played.

use std::cell::Cell;
use std::io::{self, Write};

use serde::Serialize;
use webmcp_conform_model::MAX_EXPANSION_BYTES;

/// The bytes of JSON that are left for a trace, and for the actions that handlers repeat.
pub(super) struct Allowance(Cell<Option<usize>>);

impl Allowance {
    pub fn new() -> Self {
        Self(Some(MAX_EXPANSION_BYTES).into())
    }

    /// Pays for something that is kept, and says whether there was room.
    pub fn admits(&self, kept: &impl Serialize) -> bool {
        serde_json::to_writer(self, kept).is_ok()
    }

    pub fn is_spent(&self) -> bool {
        self.0.get().is_none()
    }
}

impl Write for &Allowance {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(|left| left?.checked_sub(bytes.len()));
        if self.is_spent() { Err(io::ErrorKind::QuotaExceeded.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
