//! `check`

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser};
use webmcp_conform::model;
use webmcp_conform_check::output::{json, sarif, text};
use webmcp_conform_check::{RULES, check_file};
use webmcp_conform_reference::read_page;
use webmcp_conform_system::{files, pool};

use super::{Outcome, console};

const EXTENSIONS: &[&str] = &["html", "htm"];
const STANDARD_INPUT: &str = "-";

#[derive(clap::Args)]
pub struct Args {
    /// HTML files, folders to search for .html and .htm files, or - for standard input
    #[arg(value_name = "PAGE")]
    pages: Vec<PathBuf>,
    /// How to print the diagnostics
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Turn rules off
    #[arg(long, short = 'A', value_name = "RULE", value_delimiter = ',', value_parser = rule_names())]
    allow: Vec<String>,
    /// Exit 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Threads [default: one for each core, up to 8]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Each diagnostic with its source and a fix
    Text,
    /// One line for each page
    Json,
    /// One SARIF 2.1.0 log
    Sarif,
}

fn rule_names() -> PossibleValuesParser {
    PossibleValuesParser::new(RULES.iter().map(|rule| PossibleValue::new(rule.name).help(rule.summary)))
}

/// What came of some pages.
#[derive(Default)]
struct Output {
    bytes: Vec<u8>,
    /// How many diagnostics have each severity.
    counts: [usize; 3],
    /// Why some pages were not checked.
    errors: Vec<String>,
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let mut total = Output::default();
        let jobs = self.jobs.map_or_else(pool::default_jobs, NonZeroUsize::get);
        let pages = self.find_pages(jobs, &mut total.errors)?;
        let unsearched = total.errors.len();
        let colour =
            std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
        let work = |(): &mut (), batch: &&[PathBuf]| {
            let mut output = Output::default();
            batch.iter().for_each(|path| self.check_page(path, colour, &mut output));
            output
        };
        if self.format == Format::Sarif {
            console::write(sarif::opening().as_bytes())?;
        }
        pool::map(
            &pool::batches(&pages, jobs),
            jobs,
            || Ok(()),
            work,
            |output| {
                let is_first = self.format == Format::Sarif && total.counts == [0; 3];
                let write = if colour && self.format == Format::Text {
                    console::write_styled
                } else {
                    console::write
                };
                write(output.bytes.get(usize::from(is_first)..).unwrap_or_default())?;
                total.counts =
                    std::array::from_fn(|severity| total.counts[severity] + output.counts[severity]);
                total.errors.extend(output.errors);
                Ok(())
            },
        )?;
        total.errors.iter().for_each(|error| console::error(&anyhow!("{error}")));
        let [errors, warnings, advice] = total.counts;
        match self.format {
            Format::Text => console::note(format!(
                "{} checked: {}, {}, {}",
                counted(pages.len() + unsearched - total.errors.len(), "page", "pages"),
                counted(errors, "error", "errors"),
                counted(warnings, "warning", "warnings"),
                counted(advice, "piece of advice", "pieces of advice"),
            )),
            Format::Json => {}
            Format::Sarif => console::write(sarif::closing(&total.errors).as_bytes())?,
        }
        let fails = errors > 0 || (self.deny_warnings && warnings > 0);
        Ok(if total.errors.is_empty() { Outcome::unexpected_if(fails) } else { Outcome::CouldNot })
    }

    /// The arguments, with each folder's pages in its place.
    fn find_pages(&self, jobs: usize, errors: &mut Vec<String>) -> Result<Vec<PathBuf>> {
        if self.pages.is_empty() {
            ensure!(!std::io::stdin().is_terminal(), "name a page or a folder, or pipe a page in");
            return Ok(vec![STANDARD_INPUT.into()]);
        }
        let from_input = self.pages.iter().filter(|path| path.as_os_str() == STANDARD_INPUT);
        ensure!(from_input.count() <= 1, "standard input can be read only once");
        let mut pages = Vec::new();
        // On all threads, since each argument costs a system call.
        let work =
            |(): &mut (), batch: &&[PathBuf]| batch.iter().map(|path| pages_at(path)).collect::<Vec<_>>();
        pool::map(
            &pool::batches(&self.pages, jobs),
            jobs,
            || Ok(()),
            work,
            |batch| {
                for found in batch {
                    found
                        .map(|found| pages.extend(found))
                        .unwrap_or_else(|error| errors.push(format!("{error:#}")));
                }
                Ok(())
            },
        )?;
        Ok(pages)
    }

    fn check_page(&self, path: &Path, colour: bool, output: &mut Output) {
        let file = path.to_string_lossy();
        let checked = read(path).and_then(|page| {
            let diagnostics =
                check_file(path, &page).with_context(|| format!("cannot check {file}"))?.diagnostics;
            Ok((page.text, diagnostics))
        });
        let error = checked.as_ref().err().map(|error| format!("{error:#}"));
        let (page, mut diagnostics) = checked.unwrap_or_default();
        diagnostics.retain(|found| !self.allow.iter().any(|name| name == found.rule.name));
        match self.format {
            Format::Text => text::write(&mut output.bytes, &file, &page, &diagnostics, colour),
            Format::Json => json::write(&mut output.bytes, &file, &diagnostics, error.as_deref()),
            Format::Sarif => sarif::write(&mut output.bytes, path, &diagnostics),
        }
        diagnostics.iter().for_each(|found| output.counts[found.rule.severity as usize] += 1);
        output.errors.extend(error);
    }
}

fn pages_at(path: &Path) -> Result<Vec<PathBuf>> {
    if path.as_os_str() == STANDARD_INPUT || !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let found = files::find(path, EXTENSIONS)?;
    ensure!(!found.is_empty(), "{} has no .html or .htm file", path.display());
    Ok(found)
}

fn read(path: &Path) -> Result<model::Decoded<'static>> {
    if path.as_os_str() != STANDARD_INPUT {
        return read_page(path);
    }
    let bytes = files::read_limited(std::io::stdin(), 0, model::MAX_PAGE_BYTES);
    bytes.and_then(|bytes| Ok(model::decode(&bytes)?.into_owned())).context("cannot read standard input")
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
