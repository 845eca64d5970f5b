//! The reference model as an [`Implementation`]: an interpreter that plays a scenario's steps and
//! handlers on the model's page, as the page driver does in a browser.

#![warn(missing_docs)]

mod actions;
mod allowance;
mod entries;
mod script;
mod selecting;

use std::path::Path;
use std::time::Instant;

use anyhow::Context;
use webmcp_conform_core::{Capability, Implementation, Info, Observation, RunError, Scenario, Tool};
use webmcp_conform_model::{self as model, Decoded, Document, Refusal};
use webmcp_conform_system::files;

pub use self::selecting::{selector_of, selects};

/// A saved page, in whatever encoding it marks or declares.
pub fn read_page(path: &Path) -> anyhow::Result<Decoded<'static>> {
    let bytes = files::read_bytes(path, model::MAX_PAGE_BYTES)?;
    let page = model::decode(&bytes).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(page.into_owned())
}

/// The model. It needs no browser and has no JavaScript engine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reference;

impl Reference {
    /// Runs a scenario that needs nothing the model lacks.
    pub fn observe(scenario: &Scenario) -> Result<Observation, RunError> {
        if scenario.steps.is_empty() {
            return Ok(Observation {
                tools: Self::tools(&scenario.html).map_err(refused)?,
                trace: Vec::new(),
            });
        }
        let (page, trace) = script::Script::play(scenario)?;
        Ok(Observation { tools: entries::tools(&page), trace })
    }

    /// Reads the DOM as it is after a scenario's last step.
    pub fn with_final_document<T>(
        scenario: &Scenario,
        reader: impl FnOnce(&Document) -> T,
    ) -> Result<T, RunError> {
        script::Script::play(scenario).map(|(page, _)| reader(page.document()))
    }

    /// The tools of a freshly loaded page and its `srcdoc` frames, sorted by name.
    pub fn tools(html: &str) -> Result<Vec<Tool>, Refusal> {
        Self::with_tools(html, |tools| tools.iter().map(|tool| entries::tool(tool.into())).collect())
    }

    /// The same tools, still borrowed from their page, for a caller that only writes them out.
    pub fn with_tools<T>(html: &str, reader: impl FnOnce(&[model::FormTool<'_>]) -> T) -> Result<T, Refusal> {
        let page = Document::parse(html)?;
        let frames = model::framed_documents(&page)?;
        Ok(reader(&model::tools(std::iter::once(&page).chain(&frames))?))
    }
}

fn refused(refusal: Refusal) -> RunError {
    RunError::Protocol(refusal.to_string())
}

impl Implementation for Reference {
    fn info(&self) -> Info {
        use Capability::{Agent, Input, Requests, Steps, Tools};
        Info {
            name: Info::REFERENCE.into(),
            version: env!("CARGO_PKG_VERSION").into(),
            host: None,
            capabilities: [Tools, Steps, Input, Requests, Agent].into(),
        }
    }

    fn run(&mut self, scenario: &Scenario, _deadline: Instant) -> Result<Observation, RunError> {
        self.info().admit(scenario)?;
        Self::observe(scenario)
    }
}
