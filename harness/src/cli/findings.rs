//! What `fuzz` and `reduce` share: where findings go, and which are already known.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use webmcp_conform::Expectations;
use webmcp_conform::fuzzing::{Finding, Judge};
use webmcp_conform_system::files;

#[derive(clap::Args)]
pub struct FindingArgs {
    /// Do not report the findings that this file lists
    #[arg(long, value_name = "FILE")]
    expectations: Option<PathBuf>,
    /// Where each finding is written at once, as a case for `run --suite`
    #[arg(long, value_name = "DIR", default_value = "findings")]
    pub out: PathBuf,
    /// Write a summary with every finding
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Report only broken invariants, not differences from the model
    #[arg(long)]
    oracles_only: bool,
}

/// A finding as the JSON summary lists it.
#[derive(Serialize)]
pub struct Listed {
    signature: String,
    message: String,
    html: String,
    file: String,
}

impl FindingArgs {
    pub fn expectations(&self) -> Result<Expectations> {
        self.expectations.as_deref().map_or_else(|| Ok(Expectations::default()), Expectations::load)
    }

    pub fn judge(&self) -> Judge {
        if self.oracles_only { Judge::Oracles } else { Judge::OraclesAndModel }
    }

    /// Writes a finding's case and shows the finding, trying both even if one fails.
    pub fn keep(&self, finding: &Finding, case: &str, listed: &mut Vec<Listed>) -> Result<()> {
        let path = self.out.join(format!("{}.toml", finding.id));
        let written = files::write_atomically(&path, case);
        let (scenario, file) = (&finding.probe.scenario, path.display().to_string());
        let steps: String =
            scenario.steps.iter().map(|step| format!("\n  {}", serde_json::json!(step))).collect();
        let place = if written.is_ok() { file.as_str() } else { case };
        let shown = super::console::say(format!(
            "{}\n  {}{steps}\n  {}\n  {place}\n",
            finding.signature, scenario.html, finding.violation.message
        ));
        listed.push(Listed {
            signature: finding.signature.clone(),
            message: finding.violation.message.clone(),
            html: scenario.html.clone(),
            file,
        });
        written.and(shown)
    }

    pub fn save_summary(&self, summary: &serde_json::Value) -> Result<()> {
        self.json.as_deref().map_or(Ok(()), |path| files::write_atomically(path, format!("{summary:#}\n")))
    }
}
