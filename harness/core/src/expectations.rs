//! Known deviations of one implementation. They change the exit code, never the score.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use schemars::JsonSchema;
use serde::Deserialize;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, value};
use webmcp_conform_system::files;

use crate::{CaseResult, Status, Suite, current_format, ensure_format, stored};

/// An expectations file.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Expectations {
    #[serde(default = "current_format")]
    format: u32,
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
    pub reason: String,
    /// How the cases end. The default is `fail`.
    #[serde(default = "fail")]
    pub status: Status,
    #[serde(default)]
    pub cases: Vec<String>,
    /// Signatures that the fuzzer does not report. `*` stands for any text.
    #[serde(default)]
    pub findings: Vec<String>,
}

fn fail() -> Status {
    Status::Fail
}

impl Expectations {
    /// Starts the reason of an entry that `--update` wrote and nobody has explained yet.
    pub const UNEXPLAINED: &str = "Unexplained: ";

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

    pub fn entries(&self) -> &[Known] {
        &self.known
    }

    pub fn for_case(&self, id: &str) -> Option<&Known> {
        self.index.get(id).map(|&position| &self.known[position])
    }

    pub fn for_finding(&self, signature: &str) -> Option<&Known> {
        let matches =
            |pattern: &String| wildmatch::WildMatchPattern::<'*', '\0'>::new(pattern).matches(signature);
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

    /// Listed ids that the suite does not have.
    pub fn unknown_ids(&self, suite: &Suite) -> Vec<&str> {
        let listed = self.known.iter().flat_map(|known| &known.cases);
        listed.filter(|id| !suite.has_case(id)).map(String::as_str).collect()
    }

    /// The file's text, changed to match these results. Cases that did not run keep their entries.
    pub fn updated(&self, suite: &Suite, results: &[CaseResult]) -> Result<String> {
        let mut document: DocumentMut = self.text.parse()?;
        document.entry("format").or_insert(value(i64::from(crate::FORMAT)));
        let entries = document.entry("known").or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        let entries = entries.as_array_of_tables_mut().context("write each entry as a [[known]] table")?;

        let surprises: HashMap<_, _> = results
            .iter()
            .filter(|result| self.surprise(result).is_some())
            .map(|result| (&*result.id, result))
            .collect();
        for ids in entries.iter_mut().filter_map(|entry| entry.get_mut("cases")?.as_array_mut()) {
            ids.retain(|id| id.as_str().is_some_and(|id| suite.has_case(id) && !surprises.contains_key(id)));
        }
        entries.retain(|entry| {
            ["cases", "findings"]
                .iter()
                .any(|key| entry.get(key).and_then(Item::as_array).is_some_and(|a| !a.is_empty()))
        });

        let mut added: indexmap::IndexMap<_, Vec<&CaseResult>> = indexmap::IndexMap::new();
        for result in results {
            if surprises.contains_key(&*result.id) && result.status.is_failure() && result.level.is_scored() {
                added.entry((&result.rule, result.status)).or_default().push(result);
            }
        }
        entries.extend(added.values().map(|group| unexplained_entry(group)));
        Ok(document.to_string())
    }
}

fn unexplained_entry(group: &[&CaseResult]) -> Table {
    let mut entry = Table::new();
    let message = group[0].message.as_deref().unwrap_or_default();
    entry["reason"] = value(format!("{}{message}", Expectations::UNEXPLAINED));
    if group[0].status != Status::Fail {
        entry["status"] = value(group[0].status.to_string());
    }
    let mut ids: Array =
        group.iter().map(|result| toml_edit::Value::from(&result.id).decorated("\n    ", "")).collect();
    ids.set_trailing("\n");
    ids.set_trailing_comma(true);
    entry["cases"] = value(ids);
    entry
}
