//! Known deviations of one implementation. They change the exit code, never the score.

mod change;
mod edit;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use schemars::JsonSchema;
use serde::Deserialize;
use webmcp_conform_system::files;

pub use self::change::Change;
use crate::{CaseResult, Info, Status, Suite, current_format, ensure_format, stored};

/// An expectations file.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Expectations {
    #[serde(default = "current_format")]
    format: u32,
    /// The name of the implementation that deviates. A run of any other cannot update the file.
    #[serde(default)]
    implementation: Option<String>,
    /// The name of the browser or other host that it runs in, without a version.
    #[serde(default)]
    host: Option<String>,
    #[serde(default)]
    known: Vec<Known>,
    /// Where each case stands in `known`.
    #[serde(skip)]
    index: HashMap<String, usize>,
    /// Kept so that an update leaves comments and layout alone.
    #[serde(skip)]
    text: String,
}

/// One cause, and the cases and fuzzer findings that show it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Known {
    /// Why the implementation deviates.
    pub reason: String,
    /// How the cases end. The default is `fail`.
    #[serde(default = "fail")]
    pub status: Status,
    /// The ids of the cases.
    #[serde(default)]
    pub cases: Vec<String>,
    /// Signatures that the fuzzer does not report. `*` stands for any text.
    #[serde(default)]
    pub findings: Vec<String>,
}

impl Known {
    /// An entry that lists nothing yet, and whose reason says that nobody has explained the symptom.
    pub fn draft(symptom: &str, status: Status) -> Self {
        let reason = format!("{}{symptom}", Expectations::UNEXPLAINED);
        Self { reason, status, cases: Vec::new(), findings: Vec::new() }
    }

    /// Whether its reason is still to be written.
    pub fn is_draft(&self) -> bool {
        self.reason.starts_with(Expectations::UNEXPLAINED)
    }
}

fn fail() -> Status {
    Status::Fail
}

impl Expectations {
    /// Starts the reason of an entry that `--update` wrote and nobody has explained yet.
    pub const UNEXPLAINED: &str = "Unexplained: ";

    /// Reads and checks a file.
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(path, files::read_text(path, stored::MAX_TOML_BYTES)?)
    }

    /// `path` is only for messages.
    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let mut file: Self = stored::parse_toml(path, &text)?;
        file.text = text;
        file.build_index().with_context(|| path.display().to_string())?;
        Ok(file)
    }

    fn build_index(&mut self) -> Result<()> {
        ensure_format(self.format)?;
        for (position, known) in self.known.iter().enumerate() {
            let number = position + 1;
            ensure!(!known.reason.trim().is_empty(), "entry {number} has an empty reason");
            ensure!(known.status.is_failure(), "entry {number}: `{}` is not a deviation", known.status);
            for id in &known.cases {
                if self.index.insert(id.clone(), position).is_some() {
                    bail!("case `{id}` is listed twice");
                }
            }
        }
        Ok(())
    }

    /// The entries, in the file's order.
    pub fn entries(&self) -> &[Known] {
        &self.known
    }

    /// The entry that lists a case.
    pub fn for_case(&self, id: &str) -> Option<&Known> {
        self.index.get(id).map(|&position| &self.known[position])
    }

    /// The entry that mutes a finding. A pattern with no `{` ignores a signature's last part in braces.
    pub fn for_finding(&self, signature: &str) -> Option<&Known> {
        let braced = signature.rsplit_once(" {").filter(|_| signature.ends_with('}'));
        let short = braced.map_or(signature, |(start, _)| start);
        let matches = |pattern: &String| {
            let text = if pattern.contains('{') { signature } else { short };
            wildmatch::WildMatchPattern::<'*', '\0'>::new(pattern).matches(text)
        };
        self.known.iter().find(|known| known.findings.iter().any(matches))
    }

    /// Gives a result the reason that accounts for it, if there is one.
    pub fn annotate(&self, result: &mut CaseResult) {
        let known = self.for_case(&result.id).filter(|known| known.status == result.status);
        result.known = known.map(|known| known.reason.clone());
    }

    /// Why a result is not what this file leads one to expect.
    pub fn surprise(&self, result: &CaseResult) -> Option<String> {
        match self.for_case(&result.id) {
            Some(known) if known.status != result.status => {
                Some(format!("unexpected {}: listed as {} ({})", result.status, known.status, known.reason))
            }
            None if result.status.is_failure() && result.level.is_scored() => Some(result.status.to_string()),
            _ => None,
        }
    }

    /// Listed ids that the suite has never had.
    pub fn unknown_ids(&self, suite: &Suite) -> Vec<&str> {
        self.ids().filter(|id| !suite.has_case(id) && !suite.has_retired(id)).collect()
    }

    /// Refuses a file that has [`Self::unknown_ids`].
    pub fn ensure_ids_exist(&self, suite: &Suite) -> Result<()> {
        let unknown = self.unknown_ids(suite);
        ensure!(
            unknown.is_empty(),
            "the expectations list cases that the suite lacks: {}",
            unknown.join(", ")
        );
        Ok(())
    }

    /// The line of the file on which each case is listed, counting from 1.
    pub fn lines(&self) -> HashMap<&str, usize> {
        let document = toml_edit::Document::parse(&self.text).ok();
        let line_ends: Vec<_> = self.text.match_indices('\n').map(|(end, _)| end).collect();
        let line = |entry: usize, item: usize| {
            let start = document.as_ref()?.get("known")?.get(entry)?.get("cases")?.get(item)?.span()?.start;
            Some(1 + line_ends.partition_point(|&end| end < start))
        };
        let mut lines = HashMap::new();
        for (entry, known) in self.known.iter().enumerate() {
            let ids = known.cases.iter().enumerate();
            lines.extend(ids.filter_map(|(item, id)| Some((id.as_str(), line(entry, item)?))));
        }
        lines
    }

    /// Listed ids that the suite no longer has. They do no harm, and an update removes them.
    pub fn retired_ids(&self, suite: &Suite) -> Vec<&str> {
        self.ids().filter(|id| suite.has_retired(id)).collect()
    }

    fn ids(&self) -> impl Iterator<Item = &str> {
        self.known.iter().flat_map(|known| &known.cases).map(String::as_str)
    }

    /// Refuses an implementation other than the one that the file names. Versions do not matter.
    pub fn ensure_is_about(&self, info: &Info) -> Result<()> {
        let Some(name) = &self.implementation else { return Ok(()) };
        let is_same_host = self.host.is_none() || self.host.as_deref() == host_name(info);
        let host = self.host.as_ref().map(|host| format!(" in {host}")).unwrap_or_default();
        ensure!(
            *name == info.name && is_same_host,
            "the expectations are those of {name}{host}, but {info} ran"
        );
        Ok(())
    }

    /// Changes a file, or creates it, and gives its new entries and what changed.
    ///
    /// `plan` sees the file as it is now, and other updates wait meanwhile, so none undoes another.
    /// The file keeps its comments, layout, line ends and permissions.
    pub fn update(
        path: &Path,
        info: &Info,
        plan: impl FnOnce(&Self) -> Result<Change>,
    ) -> Result<(Self, Change)> {
        let updated = files::edit_text(path, stored::MAX_TOML_BYTES, |text| {
            let current = Self::parse(path, text.clone())?;
            current.ensure_is_about(info)?;
            let change = plan(&current)?;
            if !change.is_empty() || text.is_empty() {
                *text = current.text_after(&change, info)?;
            }
            Ok((Self::parse(path, text.clone())?, change))
        });
        updated.with_context(|| format!("{} was not updated", path.display()))
    }

    /// The file's text with the change made, and with the name of its implementation.
    pub fn text_after(&self, change: &Change, info: &Info) -> Result<String> {
        edit::apply(&self.text, info, change)
    }
}

/// A polyfill's host, without its version.
fn host_name(info: &Info) -> Option<&str> {
    info.host.as_deref()?.split(' ').next()
}
