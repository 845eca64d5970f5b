//! `check` for a running page: the rules on what it rendered, and a call of each of its tool forms.

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use webmcp_conform_check::running::{Observed, quoted};
use webmcp_conform_check::{Checked, Diagnostic, check_rendered};
use webmcp_conform_core::Tool;
use webmcp_conform_system::{interrupt, pool};

use crate::call::BrokeOff;
use crate::findings::{call_diagnostics, page_stopped, why_inconclusive};
use crate::page::RenderedDocument;
use crate::{CallOptions, CallReport, Request, Site, Visit, Visitor};

/// How much [`inspect`] does.
#[derive(Clone, Copy, Debug)]
pub struct InspectOptions {
    /// Whether each tool form is called. No request of a call is ever sent.
    pub calls: bool,
    /// How many browsers may run at once.
    pub jobs: usize,
}

/// What came of checking a page.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Inspection {
    /// The diagnostics, with the texts that they point into.
    #[serde(skip)]
    pub texts: Vec<JudgedText>,
    /// How many forms are meant to be tools.
    pub tool_forms: usize,
    /// How many tools were called.
    pub calls: usize,
    /// The requests for other origins that the page made as it loaded.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blocked: Vec<Request>,
    /// What was not seen or not tried, and why.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// A file or a rendered document, and its faults.
#[derive(Debug)]
#[non_exhaustive]
pub struct JudgedText {
    /// What to call it.
    pub name: String,
    /// Its markup.
    pub html: String,
    /// What is wrong in it.
    pub diagnostics: Vec<Diagnostic>,
}

impl Inspection {
    /// For a page that was not run.
    pub fn of_markup(name: String, html: String, checked: Checked) -> Self {
        let text = JudgedText { name, html, diagnostics: checked.diagnostics };
        Self { texts: vec![text], tool_forms: checked.tool_forms, ..Self::default() }
    }

    /// Adds a fault of the page as a whole.
    pub fn add(&mut self, fault: Observed) {
        if let Some(text) = self.texts.first_mut() {
            text.diagnostics.push(fault.unplaced());
        }
    }
}

/// Loads a page, judges what it rendered, and tries its tool forms. For a local page, `source` is
/// the file's text and diagnostics; a fault that is both there and in the rendered page is shown there.
pub fn inspect(
    visitor: &Visitor,
    site: &Site,
    source: Option<(String, Checked)>,
    options: InspectOptions,
) -> Result<Inspection> {
    let mut visit = visitor.open(site)?;
    let mut inspection =
        Inspection { blocked: visit.blocked(), notes: visit.notes(), ..Inspection::default() };
    let documents = std::mem::take(&mut visit.rendered.documents);
    let mut tools = visit.tools();
    tools.retain(|tool| visit.rendered.forms.contains(&tool.name));
    tools.dedup_by(|one, other| one.name == other.name);
    if tools.is_empty() && visit.tool_forms() > 0 && visit.missing_api().is_none() {
        inspection
            .notes
            .push("the browser lists none of the page's forms as a tool, so none was called".into());
    }
    tools.retain(|_| options.calls);
    let Trials { observed, concluded } =
        try_each(visitor, site, visit, &tools, options.jobs, &mut inspection)?;
    let context = || format!("cannot check {}", site.name());
    let mut unplaced = observed.clone();
    for (index, RenderedDocument { url, html, listeners }) in documents.into_iter().enumerate() {
        unplaced.extend(listeners.dead());
        let mut checked = check_rendered(&html).with_context(context)?;
        checked.add_observed(&html, &mut unplaced, &concluded).with_context(context)?;
        checked.diagnostics.iter_mut().for_each(|found| found.is_rendered = true);
        inspection.tool_forms += checked.tool_forms;
        let name = format!("{} (rendered)", if index == 0 { site.name() } else { &url });
        inspection.texts.push(JudgedText { name, html, diagnostics: checked.diagnostics });
    }
    if let Some(((html, mut checked), rendered)) = source.zip(inspection.texts.first_mut()) {
        checked.add_observed(&html, &mut observed.clone(), &concluded).with_context(context)?;
        checked.keep_confirmed(&mut rendered.diagnostics);
        let file = JudgedText { name: site.name().into(), html, diagnostics: checked.diagnostics };
        inspection.texts.insert(0, file);
    }
    Ok(inspection)
}

#[derive(Default)]
struct Trials {
    observed: Vec<Observed>,
    /// The tools whose calls showed whether they work.
    concluded: Vec<String>,
}

/// Calls each tool in a browser of its own. The first takes the one that is open.
fn try_each(
    visitor: &Visitor,
    site: &Site,
    open: Visit,
    tools: &[Tool],
    jobs: usize,
    inspection: &mut Inspection,
) -> Result<Trials> {
    let try_in = |visit: Result<Visit>, tool: &Tool| {
        let call = visit.and_then(|mut visit| {
            let arguments = visit.arguments_for(&tool.name)?;
            visit.call(&tool.name, arguments, CallOptions { send: false, press: true })
        });
        (tool.name.clone(), call)
    };
    let mut trials = Trials::default();
    let mut record = |(tool, call): (String, Result<CallReport>)| {
        let (observed, doubt) = match &call {
            Ok(call) => (call_diagnostics(call), why_inconclusive(call)),
            Err(error) if error.is::<BrokeOff>() => (vec![page_stopped(&tool)], None),
            Err(error) => {
                inspection.notes.push(format!("{} was not called: {error:#}", quoted(&tool)));
                return Ok(());
            }
        };
        match doubt {
            Some(doubt) => {
                inspection.notes.push(format!("cannot tell whether {} works: {doubt}", quoted(&tool)))
            }
            None => trials.concluded.push(tool),
        }
        inspection.calls += 1;
        trials.observed.extend(observed);
        Ok(())
    };
    if let Some((first, others)) = tools.split_first() {
        record(try_in(Ok(open), first))?;
        pool::map(others, jobs, || Ok(()), |(), tool| try_in(visitor.open(site), tool), record)?;
    }
    ensure!(!interrupt::is_requested(), "interrupted");
    Ok(trials)
}
