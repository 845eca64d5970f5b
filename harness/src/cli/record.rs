//! `record`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;
use toml_edit::{DocumentMut, Item, Table, TableLike, value};
use webmcp_conform::runner::{self, Options, Worker};
use webmcp_conform::{Case, Expected, Info, Suite, view};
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
        let text = files::read_text(&self.file, stored::MAX_TOML_BYTES)?;
        let suite = Suite::parse(&self.file, &text)?;
        let mut document: DocumentMut = text.parse()?;
        let blank: Vec<_> = suite.cases.iter().enumerate().filter(|(_, case)| !case.is_recorded()).collect();
        let options = Options { isolate: true, ..self.implementation.options() };
        let progress = console::progress(blank.len());
        let mut recorded = 0;
        let work = |worker: &mut Worker<'_>, &(index, case): &(usize, &Case)| {
            (index, worker.observe(&case.scenario))
        };
        let ran = runner::with_workers(
            &blank,
            &*self.implementation.factory()?,
            options,
            work,
            |info, (index, observed)| {
                ensure!(info.name != Info::REFERENCE, REFUSAL);
                progress.inc(1);
                let case = &suite.cases[index];
                let table = document["case"][index].as_table_like_mut().context("a case must be a table")?;
                match observed
                    .map_err(anyhow::Error::from)
                    .and_then(|seen| fill(table, case, &view(&seen, &case.watch), info))
                {
                    Ok(()) => recorded += 1,
                    Err(error) => {
                        progress.suspend(|| console::error(&error.context(format!("case `{}`", case.id))))
                    }
                }
                Ok(())
            },
        );
        drop(progress);
        if recorded > 0 {
            files::write_atomically(&self.file, document.to_string())?;
        }
        ran?;
        console::ensure_not_interrupted()?;
        console::say(format!("recorded {recorded} of {} cases that lacked expected values", blank.len()))?;
        Ok(Outcome::unexpected_if(recorded < blank.len()))
    }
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
