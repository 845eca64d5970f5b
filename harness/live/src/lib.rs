//! Loads a running site in a browser, and uses its tool forms as an agent would.
//!
//! A [`Visitor`] opens a [`Site`] in a new browser, whose only way out is a proxy of ours. The
//! [`Visit`] shows what was rendered, and makes at most one call. [`inspect`] does both for every
//! tool of a page, and turns what it sees into diagnostics.

#![warn(missing_docs)]

mod call;
mod call_report;
mod event;
mod findings;
mod gate;
mod inspection;
mod listeners;
mod page;
mod request;
mod site;
mod visit;

pub use call::CallOptions;
pub use call_report::{CallReport, Ending};
pub use event::Event;
pub use findings::call_diagnostics;
pub use inspection::{InspectOptions, Inspection, JudgedText, inspect};
pub use request::{Fate, Reply, Request, RequestKind};
pub use site::{Site, is_address, name_of, parse_origin};
pub use url::Origin;
pub use visit::{Visit, Visitor};
