//! The network block. A server may accept a proxy and not use it, so the block is also tried.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;
use std::{io, thread};

use anyhow::Result;
use serde_json::{Value, json};
use webmcp_conform_core::RunError;

use super::client::Client;

/// Everything goes to our server as a proxy, which refuses what is not for itself.
pub(super) fn proxy(port: u16) -> Value {
    let address = format!("127.0.0.1:{port}");
    json!({ "proxyType": "manual", "httpProxy": address, "sslProxy": address })
}

/// Sends the browser to a second port of our own, and says whether it was kept from arriving.
pub(super) fn holds(session: &Client, deadline: Instant) -> Result<bool> {
    let decoy = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let address = decoy.local_addr()?;
    let (was_reached, is_over) = (AtomicBool::new(false), AtomicBool::new(false));
    thread::scope(|scope| {
        // Each connection is closed at once, so that a browser which arrives does not wait for a page.
        scope.spawn(|| {
            for _ in decoy.incoming().take_while(|_| !is_over.load(Ordering::SeqCst)) {
                was_reached.store(true, Ordering::SeqCst);
            }
        });
        let visit = |scheme| match session.post(
            "/url",
            &json!({ "url": format!("{scheme}://{address}/") }),
            deadline,
        ) {
            // A page that cannot be loaded is what we hope for.
            Ok(_) | Err(RunError::Protocol(_)) => Ok(()),
            Err(error) => Err(error),
        };
        let visited = ["https", "http"].into_iter().try_for_each(visit);
        is_over.store(true, Ordering::SeqCst);
        let woken: io::Result<_> = TcpStream::connect(address);
        visited?;
        woken?;
        Ok(!was_reached.load(Ordering::SeqCst))
    })
}
