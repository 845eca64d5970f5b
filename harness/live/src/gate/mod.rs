//! The proxy through which a browser makes every request. It decides, outside the page, which of
//! them leave, and keeps a list of them all.

mod connection;
mod folder;
mod forward;
mod http;
mod injection;
mod ledger;
mod stream;
mod tls;
mod websocket;

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, OnceLock};
use std::thread;

use url::Origin;
use webmcp_conform_browser::Session;

pub(crate) use self::folder::Folder;
use self::injection::Injection;
pub(crate) use self::ledger::Ledger;
use crate::RequestKind;

/// What a page may reach.
#[derive(Clone, Debug)]
pub(crate) struct Policy {
    pub origins: Vec<Origin>,
    /// Served as the gate's own origin.
    pub folder: Option<Folder>,
    /// Whether a server's certificate is taken on trust.
    pub accepts_any_certificate: bool,
}

/// A proxy for one browser. Dropping it ends every connection to a server.
pub(crate) struct Gate(Arc<Shared>);

/// What the gate's threads share.
struct Shared {
    policy: Policy,
    ledger: Ledger,
    port: u16,
    /// Set once the browser is ready for the page. Until then it is only being tried out.
    injection: OnceLock<Option<Injection>>,
}

impl Gate {
    pub fn start(policy: Policy) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let shared = Arc::new(Shared {
            policy,
            ledger: Ledger::default(),
            injection: OnceLock::new(),
            port: listener.local_addr()?.port(),
        });
        let gate = Self(shared.clone());
        thread::Builder::new().spawn(move || {
            for stream in listener.incoming().take_while(|_| !shared.ledger.is_closed()).flatten() {
                let shared = shared.clone();
                // A connection that fails, or gets no thread, is a network error to the page.
                let _ = thread::Builder::new().spawn(move || connection::serve(stream, &shared));
            }
        })?;
        Ok(gate)
    }

    /// Starts to serve a session whose tab is open.
    pub fn open_for(&self, session: &dyn Session) {
        self.0.injection.get_or_init(|| Injection::for_session(session));
    }

    pub fn port(&self) -> u16 {
        self.0.port
    }

    /// Where the policy's folder is served.
    pub fn own_origin(&self) -> String {
        self.0.own_origin()
    }

    pub fn ledger(&self) -> &Ledger {
        &self.0.ledger
    }
}

impl Shared {
    /// What must go into the answer to a request of this kind.
    fn injection_for(&self, kind: RequestKind) -> Option<&Injection> {
        self.injection
            .get()?
            .as_ref()
            .filter(|_| matches!(kind, RequestKind::Navigation | RequestKind::Frame))
    }

    fn own_origin(&self) -> String {
        format!("http://{}:{}", Ipv4Addr::LOCALHOST, self.port)
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        self.0.ledger.close();
        // This wakes the thread that accepts connections, so that it ends.
        let _ = TcpStream::connect((Ipv4Addr::LOCALHOST, self.0.port));
    }
}
