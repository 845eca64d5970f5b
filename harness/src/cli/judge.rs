//! Decides for each page of `check` whether its markup is enough, or it must be run.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow};
use webmcp_conform::model::MAX_PAGE_BYTES;
use webmcp_conform_check::running::{NO_TOOL_FORMS, Observed, SCRIPTS_NOT_RUN, Subject};
use webmcp_conform_check::{PageScripts, Unjudged, check_file, speaks_of_tools};
use webmcp_conform_live::{InspectOptions, Inspection, Site, Visitor, inspect, is_address};
use webmcp_conform_system::files;

use super::browser_choice::BrowserArgs;
use super::choice::seconds;
use super::sites::{DEFAULT_TIMEOUT, POINTER, SiteArgs};
use super::sources::Source;

#[derive(clap::Args)]
pub struct JudgeArgs {
    #[command(flatten)]
    site: SiteArgs,
    /// Run every HTML file that has scripts [default: named files, and those whose scripts seem to matter]
    #[arg(long)]
    scripts: bool,
    /// Run no file, and judge its markup alone
    #[arg(long, conflicts_with = "scripts")]
    no_scripts: bool,
    /// Judge what is rendered, and call no tool
    #[arg(long)]
    no_calls: bool,
    /// The longest wait for a page to load, to come to rest, and to answer a call
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIMEOUT, value_parser = seconds)]
    timeout: Duration,
    #[command(flatten, next_help_heading = "Browser")]
    browser: BrowserArgs,
}

/// Checks the pages of one run. It starts a browser only when a page needs one.
pub struct Judge<'a> {
    args: &'a JudgeArgs,
    options: InspectOptions,
    is_one_page: bool,
    visitor: OnceLock<Result<Visitor, String>>,
    /// Whether each script file speaks of tools. A site's pages share theirs.
    script_files: Mutex<HashMap<PathBuf, bool>>,
}

#[derive(Default)]
pub struct Judged {
    pub inspection: Inspection,
    pub has_unrun_scripts: bool,
    /// A folder's source file that could not be judged. Its note says why.
    pub is_passed_over: bool,
}

impl<'a> Judge<'a> {
    pub fn new(args: &'a JudgeArgs, pages: usize, jobs: usize) -> Self {
        let options = InspectOptions { calls: !args.no_calls, jobs: (jobs / pages.max(1)).max(1) };
        Self {
            args,
            options,
            is_one_page: pages == 1,
            visitor: OnceLock::new(),
            script_files: Mutex::default(),
        }
    }

    pub fn judge(&self, source: &Source) -> Result<Judged> {
        let mut judged = if is_address(&source.path) {
            let site = self.site(source)?;
            let inspection = inspect(self.visitor()?, &site, None, self.options)?;
            Judged { inspection, ..Judged::default() }
        } else {
            match self.judge_file(source) {
                // A site's folder may well hold a bundle, or code in a dialect of its own.
                Err(error) if source.folder.is_some() && !source.is_html_file() => passed_over(&error),
                judged => judged?,
            }
        };
        if judged.inspection.tool_forms == 0 && (self.is_one_page || is_address(&source.path)) {
            let help = if judged.has_unrun_scripts || !judged.inspection.notes.is_empty() {
                POINTER
            } else {
                "give a `<form>` a `toolname` and a `tooldescription`"
            };
            let message = "the page has no tool form".into();
            judged.inspection.add(Observed {
                rule: NO_TOOL_FORMS,
                subject: Subject::Page,
                message,
                help: help.into(),
            });
        }
        Ok(judged)
    }

    fn judge_file(&self, source: &Source) -> Result<Judged> {
        let (name, page) = (source.path.to_string_lossy(), source.read()?);
        let mut checked = check_file(&source.path, &page).map_err(|error| match error {
            Unjudged::Refused(refusal) => anyhow!("cannot check {name}: {refusal}"),
            other => anyhow!("cannot check {name}: {other}; {POINTER}"),
        })?;
        let (html, scripts) = (page.text.into_owned(), checked.scripts.take());
        let mut warning = None;
        if let Some(scripts) = scripts.as_ref().filter(|_| !self.args.no_scripts) {
            let seem_to_matter = self.seem_to_matter(source, scripts);
            if self.args.scripts || seem_to_matter || source.folder.is_none() {
                match self.obstacle(source, scripts)? {
                    None => {
                        let inspection = inspect(
                            self.visitor()?,
                            &self.site(source)?,
                            Some((html, checked)),
                            self.options,
                        )?;
                        return Ok(Judged { inspection, ..Judged::default() });
                    }
                    Some(obstacle) => warning = seem_to_matter.then(|| not_run(&obstacle)),
                }
            }
        }
        let note = checked
            .has_unjudged_forms
            .then(|| format!("not judged: a `toolname` that code or a component handles; {POINTER}"));
        let mut inspection = Inspection::of_markup(name.into(), html, checked);
        inspection.notes.extend(note);
        warning.into_iter().for_each(|warning| inspection.add(warning));
        Ok(Judged { inspection, has_unrun_scripts: scripts.is_some(), is_passed_over: false })
    }

    /// Why the page cannot be run. It is an error only for a user who asked for a browser.
    fn obstacle(&self, source: &Source, scripts: &PageScripts) -> Result<Option<String>> {
        if !source.is_html_file() {
            return Ok(Some("it is not an .html file".into()));
        }
        if scripts.are_in_template && !self.args.scripts {
            return Ok(Some("it seems to be a template".into()));
        }
        match self.visitor() {
            Err(error) if self.args.scripts || !self.args.browser.arguments().is_empty() => Err(error),
            started => Ok(started.err().map(|error| error.to_string())),
        }
    }

    fn seem_to_matter(&self, source: &Source, scripts: &PageScripts) -> bool {
        let speaks = |file: PathBuf| {
            let mut known = self.script_files.lock().expect("nothing panics with the lock");
            *known.entry(file).or_insert_with_key(|file| {
                files::read_bytes(file, MAX_PAGE_BYTES)
                    .is_ok_and(|bytes| speaks_of_tools(&String::from_utf8_lossy(&bytes)))
            })
        };
        let in_files = |site: Site| scripts.files.iter().filter_map(|src| site.file_for(src)).any(speaks);
        scripts.speak_of_tools || scripts.fill_empty_page || self.site(source).is_ok_and(in_files)
    }

    fn site(&self, source: &Source) -> Result<Site> {
        self.args.site.site(&source.path, source.folder.as_deref())
    }

    fn visitor(&self) -> Result<&Visitor> {
        let start = || {
            super::stop_tidily();
            Visitor::new(self.args.browser.config()?, self.args.timeout)
        };
        let started = self.visitor.get_or_init(|| start().map_err(|error| format!("{error:#}")));
        started.as_ref().map_err(|error| anyhow!("{error}"))
    }
}

fn passed_over(error: &anyhow::Error) -> Judged {
    let mut judged = Judged { is_passed_over: true, ..Judged::default() };
    judged.inspection.notes.push(format!("not judged: {error:#}"));
    judged
}

fn not_run(obstacle: &str) -> Observed {
    let message =
        format!("scripts may render or handle this page's tool forms, and it was not run: {obstacle}");
    Observed { rule: SCRIPTS_NOT_RUN, subject: Subject::Page, message, help: POINTER.into() }
}
