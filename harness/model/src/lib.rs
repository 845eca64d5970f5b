//! A reference model of the WebMCP Declarative API.
//!
//! For a freshly loaded page it gives Chromium's tools, oddities included, unless that schema is
//! invalid JSON Schema. It knows nothing of cases or browsers.
//!
//! ```
//! use webmcp_conform_model::{Document, tools};
//!
//! let page = Document::parse("<form toolname=find tooldescription=Search><input name=q required>")?;
//! let tools = tools([&page])?;
//! assert_eq!(tools[0].name, "find");
//! assert_eq!(tools[0].input_schema.required, ["q"]);
//! # Ok::<(), webmcp_conform_model::Refusal>(())
//! ```

#![warn(missing_docs)]

mod control;
mod description;
mod dom;
mod forms;
mod frames;
mod limits;
pub mod page;
mod parameter;
mod schema;
mod text;
mod tool;
pub mod value;

pub use control::{ControlType, options};
pub use dom::{Child, Decoded, Document, Element, NodeId, decode};
pub use forms::FormIndex;
pub use frames::framed_documents;
pub use limits::{
    MAX_ATTRIBUTES, MAX_DEPTH, MAX_DIAGNOSTICS, MAX_EXPANSION_BYTES, MAX_NODES, MAX_PAGE_BYTES, Refusal,
};
pub use parameter::{Omission, Parameter, Parameters, Shape};
pub use schema::{Choice, InputSchema, Property};
pub use tool::{FormTool, Unregistered, is_valid_tool_name, registrations, tools};
