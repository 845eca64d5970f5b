//! `call`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde_json::{Map, Value};
use webmcp_conform_check::running::Observed;
use webmcp_conform_check::{Diagnostic, Severity};
use webmcp_conform_live::{CallOptions, CallReport, Ending, Fate, Request, Visitor, call_diagnostics};
use webmcp_conform_system::text::{labelled, shorten};

use super::browser_choice::BrowserArgs;
use super::choice::seconds;
use super::sites::{DEFAULT_TIMEOUT, SiteArgs, note};
use super::{Outcome, console};

/// The characters of a body that the text format shows.
const LONGEST_BODY: usize = 2000;

#[derive(clap::Args)]
pub struct Args {
    /// An HTML file, or an http or https address
    #[arg(value_name = "PAGE_OR_URL")]
    page: PathBuf,
    /// The tool's name
    tool: String,
    /// The arguments, as a JSON object [default: ordinary values that the form accepts]
    #[arg(long, value_name = "JSON", value_parser = object)]
    args: Option<Map<String, Value>>,
    /// Let the call's requests reach the server. Without this they are shown and held back
    #[arg(long, requires = "args")]
    send: bool,
    /// If the form waits for review, press its button as the user would
    #[arg(long)]
    press: bool,
    /// How to print what happened
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The longest wait for the page to load, to come to rest, and to answer
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIMEOUT, value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    site: SiteArgs,
    #[command(flatten, next_help_heading = "Browser")]
    browser: BrowserArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// One JSON object
    Json,
}

#[derive(Serialize)]
struct Line<'a> {
    page: &'a str,
    #[serde(flatten)]
    call: &'a CallReport,
    diagnostics: &'a [Diagnostic],
    blocked: &'a [Request],
    notes: &'a [String],
}

fn object(text: &str) -> Result<Map<String, Value>> {
    match serde_json::from_str(text).context("it is not JSON")? {
        Value::Object(arguments) => Ok(arguments),
        _ => bail!(r#"it must be an object, such as {{"query":"tea"}}"#),
    }
}

impl Args {
    pub fn execute(self) -> Result<Outcome> {
        let site = self.site.site(&self.page, None)?;
        let mut visit = Visitor::new(self.browser.config()?, self.timeout)?.open(&site)?;
        let (blocked, notes) = (visit.blocked(), visit.notes());
        notes.iter().for_each(|text| console::note(note(site.name(), text)));
        let arguments = self.args.map_or_else(|| visit.arguments_for(&self.tool), Ok)?;
        let call = visit.call(&self.tool, arguments, CallOptions { send: self.send, press: self.press })?;
        let diagnostics: Vec<_> = call_diagnostics(&call).into_iter().map(Observed::unplaced).collect();
        match self.format {
            Format::Text => console::say(describe(&call, &diagnostics).trim_end())?,
            Format::Json => {
                let line = Line {
                    page: site.name(),
                    call: &call,
                    diagnostics: &diagnostics,
                    blocked: &blocked,
                    notes: &notes,
                };
                console::write(format!("{}\n", serde_json::to_string(&line)?).as_bytes())?;
            }
        }
        let has_error = diagnostics.iter().any(|found| found.rule.severity == Severity::Error);
        let is_answered = matches!(call.result, Ending::Resolved { .. } | Ending::AwaitingReview);
        Ok(Outcome::unexpected_if(has_error || !(is_answered || call.was_cut_short())))
    }
}

fn describe(call: &CallReport, diagnostics: &[Diagnostic]) -> String {
    let mut out = String::new();
    let mut section = |label: &str, items: Vec<String>| {
        out += &labelled(label, 10, items.iter().flat_map(|item| item.lines()));
    };
    section("call", vec![format!("{} {}", call.tool, Value::from(call.arguments.clone()))]);
    section("values", call.values.iter().map(|(name, value)| format!("{name} = {value}")).collect());
    section("events", call.events.iter().map(ToString::to_string).collect());
    section(
        "requests",
        if call.requests.is_empty() {
            vec!["none".into()]
        } else {
            call.requests.iter().map(request_lines).collect()
        },
    );
    section("threw", call.errors.clone());
    section("result", vec![result_line(call)]);
    for Diagnostic { rule, message, help, .. } in diagnostics {
        section(
            &rule.severity.to_string(),
            vec![format!("{message} [{}]", rule.name), format!("help: {help}")],
        );
    }
    if call.requests.iter().any(|request| request.fate == Fate::HeldBack) {
        section(
            "note",
            vec![
                "nothing was sent, so the result may differ from a real call's; --send lets requests through"
                    .into(),
            ],
        );
    }
    out
}

fn request_lines(request: &Request) -> String {
    let fate = match (&request.fate, &request.reply) {
        (Fate::Sent, Some(reply)) => format!("sent, status {}", reply.status),
        (Fate::Sent, None) => "sent".into(),
        (Fate::HeldBack, _) => "held back".into(),
        (Fate::Unreachable(cause), _) => format!("not sent: {cause}"),
        _ => "blocked: another origin".into(),
    };
    let body: String =
        shorten(&request.body, LONGEST_BODY).lines().map(|line| format!("\n  {line}")).collect();
    format!("{} {} ({fate}){body}", request.method, request.url)
}

fn result_line(call: &CallReport) -> String {
    match &call.result {
        Ending::Resolved { value: Some(value) } => format!("resolved: {value}"),
        Ending::Resolved { value: None } => "resolved, with no value".into(),
        Ending::Rejected { error } => format!("rejected: {error}"),
        Ending::AwaitingReview => "none yet: the form waits for review, and --press would submit it".into(),
        Ending::PageReplaced => "unknown: the page was replaced during the call".into(),
        _ => "none: the call did not settle".into(),
    }
}
