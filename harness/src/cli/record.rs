//! `record`

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;
use toml_edit::{DocumentMut, Item, Table, TableLike, value};
use webmcp_conform::runner::{self, Options, Worker};
use webmcp_conform::{Case, Expected, Info, Observation, Suite, view};
use webmcp_conform_core::stored;
use webmcp_conform_system::files;

use super::choice::ImplementationArgs;
use super::{Outcome, console};

const REFUSAL: &str = "expected values never come from the reference model; record with --impl chromium";

#[derive(clap::Args)]
pub struct Args {
    /// A case file. Each `?`, and each case with no assertion, is filled in; nothing else changes
    #[arg(value_name = "CASES.toml")]
    file: PathBuf,
    #[command(flatten)]
    implementation: ImplementationArgs,
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        ensure!(!self.implementation.is_reference(), REFUSAL);
        files::ensure_writable(&self.file)?;
        let suite = Suite::parse(&self.file, &files::read_text(&self.file, stored::MAX_TOML_BYTES)?)?;
        let blank: Vec<_> = suite.cases.iter().filter(|case| !case.is_recorded()).collect();
        let mut recordings = Vec::new();
        let ran = self.observe(&blank, &mut recordings);
        let recorded = if recordings.is_empty() { 0 } else { self.save(&recordings)? };
        ran?;
        console::ensure_not_interrupted()?;
        console::say(format!("recorded {recorded} of {} cases that lacked expected values", blank.len()))?;
        ensure!(blank.is_empty() || !recordings.is_empty(), "the implementation could run none of them");
        Ok(Outcome::unexpected_if(recorded < blank.len()))
    }

    fn observe<'a>(&self, cases: &[&'a Case], recordings: &mut Vec<Recording<'a>>) -> Result<()> {
        let options = Options { isolate: true, ..self.implementation.options() };
        let progress = console::progress(cases.len());
        let work = |worker: &mut Worker<'_>, &case: &&'a Case| (case, worker.observe(&case.scenario));
        runner::with_workers(
            cases,
            &*self.implementation.factory()?,
            options,
            work,
            |info, (case, observed)| {
                ensure!(info.name != Info::REFERENCE, REFUSAL);
                progress.inc(1);
                match observed {
                    Ok(observation) => recordings.push(Recording { case, observation, by: info.clone() }),
                    Err(error) => progress.suspend(|| report(case, error.into())),
                }
                Ok(())
            },
        )
    }

    /// Fills in the file as it is now, since it may have been edited meanwhile. Gives the number of cases.
    fn save(&self, recordings: &[Recording<'_>]) -> Result<usize> {
        files::edit_text(&self.file, stored::MAX_TOML_BYTES, |text| {
            let suite = Suite::parse(&self.file, text).context("nothing was recorded")?;
            let current: HashMap<_, _> =
                suite.cases.iter().enumerate().map(|(index, case)| (&case.id, (index, case))).collect();
            let mut document: DocumentMut = text.parse()?;
            let mut record = |Recording { case, observation, by }: &Recording<'_>| {
                let same = current
                    .get(&case.id)
                    .filter(|(_, now)| now.scenario == case.scenario && !now.is_recorded());
                let &(index, now) = same.context("it was changed while it ran, and is left as it is")?;
                let table = document["case"][index].as_table_like_mut().context("a case must be a table")?;
                fill(table, now, &view(observation, &now.watch), by)
            };
            let outcomes = recordings.iter().map(|one| record(one).map_err(|error| report(one.case, error)));
            let recorded = outcomes.flatten().count();
            *text = document.to_string();
            Ok(recorded)
        })
    }
}

/// What an implementation did with a case, as the case was when it started.
struct Recording<'a> {
    case: &'a Case,
    observation: Observation,
    by: Info,
}

fn report(case: &Case, error: anyhow::Error) {
    console::error(&error.context(format!("case `{}`", case.id)));
}

fn fill(table: &mut dyn TableLike, case: &Case, view: &Value, info: &Info) -> Result<()> {
    let blanks = case.expect.iter().filter(|(_, expected)| **expected == Expected::Unrecorded);
    let observed = blanks.map(|(path, _)| {
        let seen = Expected::observed(view, path)
            .ok_or_else(|| anyhow!("neither `{path}` nor its parent exists"))?;
        Ok((path, String::from(seen)))
    });
    let observed = observed.collect::<Result<Vec<_>>>()?;
    table.insert("recorded", value(info.to_string()));
    let expect = table.entry("expect").or_insert(Item::Table(Table::new()));
    for (path, json) in observed {
        expect[path] = value(json);
    }
    Ok(())
}
