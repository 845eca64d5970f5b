//! `check`

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde::Serialize;
use webmcp_conform_check::output::{json, sarif, text};
use webmcp_conform_check::running::NO_TOOL_FORMS;
use webmcp_conform_check::{CheckRule, RULES, Severity};
use webmcp_conform_live::{Inspection, name_of};
use webmcp_conform_system::pool;

use super::console::counted;
use super::judge::{Judge, JudgeArgs, Judged};
use super::sites::note;
use super::sources::{self, Found, Source};
use super::{Outcome, console};

#[derive(clap::Args)]
pub struct Args {
    /// Addresses of running pages, HTML and source files, folders to search for them, or - for standard input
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
    /// Threads, and browsers at once [default: one for each core, up to 8]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    judging: JudgeArgs,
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
    tally: Tally,
    notes: Vec<String>,
    /// Why some pages were not checked.
    errors: Vec<String>,
}

#[derive(Default)]
struct Tally {
    /// How many diagnostics have each severity.
    by_severity: [usize; 3],
    pages: usize,
    tool_forms: usize,
    calls: usize,
    with_unrun_scripts: usize,
}

/// What a page's JSON line has besides its diagnostics.
#[derive(Serialize)]
struct Facts<'a> {
    #[serde(flatten)]
    inspection: &'a Inspection,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: &'a Option<String>,
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let jobs = self.jobs.map_or_else(pool::default_jobs, NonZeroUsize::get);
        let Found { pages, notes, errors } = sources::find(&self.pages, jobs)?;
        let mut total = Output { errors, ..Output::default() };
        let judge = Judge::new(&self.judging, pages.len(), jobs);
        let colour =
            std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
        let work = |(): &mut (), batch: &&[Source]| {
            let mut output = Output::default();
            batch.iter().for_each(|source| self.report(source, judge.judge(source), colour, &mut output));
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
                let is_first = self.format == Format::Sarif && total.tally.by_severity == [0; 3];
                let write = if colour && self.format == Format::Text {
                    console::write_styled
                } else {
                    console::write
                };
                write(output.bytes.get(usize::from(is_first)..).unwrap_or_default())?;
                output.notes.iter().for_each(console::note);
                total.tally.add(&output.tally);
                total.errors.extend(output.errors);
                Ok(())
            },
        )?;
        console::ensure_not_interrupted()?;
        notes.iter().for_each(console::note);
        total.errors.iter().for_each(|error| console::error(&anyhow!("{error}")));
        let tally = &mut total.tally;
        if tally.with_unrun_scripts > 0 {
            let pages = counted(tally.with_unrun_scripts, "page", "pages");
            console::note(format!(
                "note: the scripts of {pages} were not run; name a page's URL, or pass --scripts"
            ));
        }
        // A page that is checked alone has a diagnostic of its own.
        if tally.tool_forms == 0 && tally.pages > 0 && pages.len() > 1 && !self.is_allowed(NO_TOOL_FORMS) {
            console::note(format!("warning[{}]: none of the pages has a tool form", NO_TOOL_FORMS.name));
            tally.by_severity[Severity::Warning as usize] += 1;
        }
        match self.format {
            Format::Text => console::note(tally.summary()),
            Format::Json => {}
            Format::Sarif => console::write(sarif::closing(&total.errors).as_bytes())?,
        }
        let [errors, warnings, _] = tally.by_severity;
        let fails = errors > 0 || (self.deny_warnings && warnings > 0);
        Ok(if total.errors.is_empty() { Outcome::unexpected_if(fails) } else { Outcome::CouldNot })
    }

    fn report(&self, source: &Source, judged: Result<Judged>, colour: bool, output: &mut Output) {
        let error = judged.as_ref().err().map(|error| format!("{error:#}"));
        let Judged { mut inspection, has_unrun_scripts, is_passed_over } = judged.unwrap_or_default();
        for text in &mut inspection.texts {
            text.diagnostics.retain(|found| !self.is_allowed(found.rule));
        }
        let name = name_of(&source.path);
        let diagnostics: Vec<_> = inspection.texts.iter().flat_map(|text| &text.diagnostics).collect();
        match self.format {
            Format::Text => inspection.texts.iter().for_each(|judged| {
                text::write(&mut output.bytes, &judged.name, &judged.html, &judged.diagnostics, colour);
            }),
            Format::Json => json::write(
                &mut output.bytes,
                &name,
                &diagnostics,
                Facts { inspection: &inspection, error: &error },
            ),
            Format::Sarif => inspection.texts.iter().for_each(|judged| {
                sarif::write(&mut output.bytes, Path::new(&*name), &judged.diagnostics);
            }),
        }
        let tally = &mut output.tally;
        diagnostics.iter().for_each(|found| tally.by_severity[found.rule.severity as usize] += 1);
        tally.pages += usize::from(error.is_none() && !is_passed_over);
        tally.tool_forms += inspection.tool_forms;
        tally.calls += inspection.calls;
        tally.with_unrun_scripts += usize::from(has_unrun_scripts);
        output.notes.extend(inspection.notes.iter().map(|text| note(&name, text)));
        output.errors.extend(error);
    }

    fn is_allowed(&self, rule: &CheckRule) -> bool {
        self.allow.iter().any(|name| name == rule.name)
    }
}

impl Tally {
    fn add(&mut self, other: &Self) {
        self.by_severity =
            std::array::from_fn(|severity| self.by_severity[severity] + other.by_severity[severity]);
        self.pages += other.pages;
        self.tool_forms += other.tool_forms;
        self.calls += other.calls;
        self.with_unrun_scripts += other.with_unrun_scripts;
    }

    fn summary(&self) -> String {
        let [errors, warnings, advice] = self.by_severity;
        format!(
            "{} checked: {}, {}, {}\n{} found{}",
            counted(self.pages, "page", "pages"),
            counted(errors, "error", "errors"),
            counted(warnings, "warning", "warnings"),
            counted(advice, "piece of advice", "pieces of advice"),
            counted(self.tool_forms, "tool form", "tool forms"),
            if self.calls > 0 { format!(", {} called", self.calls) } else { String::new() },
        )
    }
}
