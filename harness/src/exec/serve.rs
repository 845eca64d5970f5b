//! The adapter's end of the protocol, for implementations in Rust.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::protocol::{self, HelloReply, Request, RunReply};
use crate::Implementation;

/// Answers the harness on standard input and output until it hangs up. A program that calls this
/// works with `--exec`, and so with every command.
///
/// ```no_run
/// use webmcp_conform::{ToolsOnly, exec};
///
/// fn main() -> anyhow::Result<()> {
///     exec::serve(ToolsOnly::new("mine", "0.1", |_html: &str| Vec::new()))
/// }
/// ```
pub fn serve(mut implementation: impl Implementation) -> Result<()> {
    let mut input = io::stdin().lock();
    while let Some(line) = protocol::read_line(&mut input)? {
        let reply = match serde_json::from_slice(&line).context("this is not a request of the protocol")? {
            Request::Hello { id, .. } => protocol::to_line(&HelloReply::new(id, implementation.info())),
            Request::Run { id, scenario, timeout_ms } => {
                let deadline = Instant::now() + Duration::from_millis(timeout_ms);
                let reply = RunReply::new(id, implementation.run(&scenario, deadline));
                protocol::to_line(&RunReply { notes: implementation.take_notes().pop(), ..reply })
            }
        };
        let mut output = io::stdout().lock();
        output.write_all(reply.as_bytes()).and_then(|()| output.flush()).context("cannot reply")?;
    }
    Ok(())
}
