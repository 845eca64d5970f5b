//! What `fuzz` and `reduce` share: what they compare with, where findings go, and which are known.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use webmcp_conform::fuzzing::{Finding, Standard, Triage};
use webmcp_conform::{Change, Expectations, Factory, Info};
use webmcp_conform_system::{files, interrupt};

use super::against::AgainstArgs;
use super::{Outcome, console, known};

#[derive(clap::Args)]
pub struct FindingArgs {
    #[command(flatten)]
    pub against: AgainstArgs,
    /// Do not report the findings that this file lists
    #[arg(long, value_name = "FILE")]
    expectations: Option<PathBuf>,
    /// Add the signatures of this run's findings to the expectations file
    #[arg(long, requires = "expectations")]
    update: bool,
    /// Where each finding is written at once, as a case for `run --suite`
    #[arg(long, value_name = "DIR", default_value = "findings")]
    pub out: PathBuf,
    /// Write a summary with every finding
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Report only broken invariants, not differences from the model
    #[arg(long, conflicts_with = "AgainstArgs")]
    oracles_only: bool,
}

impl FindingArgs {
    pub fn expectations(&self) -> Result<Expectations> {
        known::load(self.expectations.as_deref(), self.update)
    }

    pub fn check_implementation(&self, expectations: &Expectations, info: &Info) -> Result<()> {
        known::check_implementation(expectations, info, self.update)
    }

    pub fn standard<'f>(&self, other: Option<&'f Factory<'f>>) -> Standard<&'f Factory<'f>> {
        other.map_or(if self.oracles_only { Standard::Invariants } else { Standard::Model }, Standard::Other)
    }

    /// Writes and shows each finding past the first `kept`, and counts it.
    pub fn keep_new(&self, triage: &Triage<'_>, kept: &mut usize) -> Result<()> {
        triage.findings()[*kept..].iter().try_for_each(|finding| {
            *kept += 1;
            self.keep(finding)
        })
    }

    /// Shows the finding even if its case cannot be written.
    fn keep(&self, finding: &Finding) -> Result<()> {
        let path = self.file_of(finding);
        // The user may have added to it.
        let is_there = path.is_file();
        let written = if is_there { Ok(()) } else { files::write_atomically(&path, &finding.case_file) };
        let scenario = &finding.input.scenario;
        let mut lines = vec![finding.signature.to_string(), scenario.html.clone()];
        lines.extend(scenario.handlers.iter().map(|handler| json!(handler).to_string()));
        lines.extend(scenario.steps.iter().map(|step| json!(step).to_string()));
        lines.push(finding.message.clone());
        lines.extend(finding.suite_case.iter().map(|id| format!("the suite's case {id} already shows this")));
        lines.push(match written {
            Ok(()) if is_there => format!("{} is already there, and is left as it is", path.display()),
            Ok(()) => path.display().to_string(),
            Err(_) => finding.case_file.clone(),
        });
        let shown = console::say(lines.join("\n  ") + "\n");
        written.and(shown)
    }

    fn file_of(&self, finding: &Finding) -> PathBuf {
        self.out.join(format!("{}.toml", finding.id))
    }

    /// Writes `--json`, with the findings after what the command has to say.
    pub fn save_summary(&self, mut summary: Value, triage: &Triage<'_>, has_failed: bool) -> Result<()> {
        let Some(path) = &self.json else { return Ok(()) };
        let listed = |finding: &Finding| {
            let mut listed = describe(finding);
            listed["file"] = json!(self.file_of(finding).display().to_string());
            listed["related"] = finding.related.iter().map(describe).collect();
            listed
        };
        summary["complete"] = json!(!has_failed && !interrupt::is_requested());
        summary["interrupted"] = json!(interrupt::is_requested());
        summary["findings"] = triage.findings().iter().map(listed).collect();
        summary["triage"] = json!(triage.tally);
        files::write_atomically(path, format!("{summary:#}\n"))
    }

    /// The counts that end a command's last line.
    pub fn counts(triage: &Triage<'_>) -> String {
        let (findings, tally) = (triage.findings(), &triage.tally);
        format!("{} findings, {} muted, {} unconfirmed", findings.len(), tally.muted.len(), tally.unconfirmed)
    }

    /// Lists the other symptoms of each finding, which came after the finding was shown.
    pub fn show_related(triage: &Triage<'_>) -> Result<()> {
        triage.findings().iter().filter(|finding| !finding.related.is_empty()).try_for_each(|finding| {
            let others: String =
                finding.related.iter().map(|other| format!("\n  {}", other.signature)).collect();
            console::say(format!("{} seems to be the cause of these too:{others}\n", finding.signature))
        })
    }

    /// Ends a command that has run to its end, or been interrupted.
    pub fn conclude(&self, triage: &Triage<'_>, info: &Info) -> Result<Outcome> {
        console::ensure_not_interrupted()?;
        if let Some(path) = self.expectations.as_deref().filter(|_| self.update) {
            known::update(path, info, |_| Ok(Change::adding(triage.entries_to_add())))?;
        }
        Ok(Outcome::unexpected_if(!self.update && !triage.findings().is_empty()))
    }
}

fn describe(finding: &Finding) -> Value {
    json!({
        "signature": finding.signature,
        "message": finding.message,
        "html": finding.input.scenario.html,
        "steps": finding.input.scenario.steps,
        "case": finding.suite_case,
    })
}
