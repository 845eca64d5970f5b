//! The commands. Each has a module with its arguments and an `execute`.

mod against;
mod browser_choice;
mod call;
mod check;
mod choice;
mod compare;
pub mod console;
mod coverage;
mod debug;
mod export;
mod findings;
mod fuzz;
mod github;
pub mod inputs;
mod judge;
mod known;
mod list;
mod ranking;
mod record;
mod reduce;
mod report;
mod run;
mod serve_tests;
mod sites;
mod smoke;
mod sources;
mod summary;
mod tools;
mod watch;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use webmcp_conform_system::{child, interrupt};

/// Conformance suite and fuzzer for the WebMCP Declarative API
#[derive(Parser)]
#[command(
    name = "webmcp-conform",
    version,
    after_help = "Exit status: 0 as expected; 1 unexpected results, findings or page errors; 2 the job could not be done, or nothing was tested."
)]
pub enum Command {
    /// Run the suite against an implementation
    Run(run::Args),
    /// Check a set-up step by step, and name the first thing wrong
    Smoke(smoke::Args),
    /// Open one case in a visible browser with DevTools, paused before its steps
    Debug(debug::Args),
    /// List the suite's cases
    List(list::Args),
    /// Print the tools of HTML files or running pages, one JSON line for each
    Tools(tools::Args),
    /// Fill in a case file's missing expected values from a browser
    Record(record::Args),
    /// Look for bugs in an implementation, and write each as a case
    Fuzz(fuzz::Args),
    /// Cut a page down to the cases that show how an implementation gets it wrong
    Reduce(reduce::Args),
    /// Write a site, a summary, JUnit XML and badges from results files
    Report(report::Args),
    /// List regressions, fixes and new cases between two runs
    Compare(compare::Args),
    /// Tell a page's author what an agent will not see
    Check(check::Args),
    /// Call a page's tool as an agent would, and show what happens
    Call(call::Args),
    /// Write cases as files for other runners
    Export(export::Args),
    /// Run cases on request, for the npm package
    #[command(hide = true)]
    ServeTests(serve_tests::Args),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    AsExpected = 0,
    Unexpected = 1,
    CouldNot = 2,
}

impl Outcome {
    pub fn unexpected_if(condition: bool) -> Self {
        if condition { Self::Unexpected } else { Self::AsExpected }
    }
}

/// From now on an interrupt lets the command save its results and stop its processes.
pub fn stop_tidily() {
    // Without a handler the signal still stops us, only less tidily.
    let _ = ctrlc::set_handler(interrupt::request);
    child::adopt_orphans();
}

impl Command {
    /// Whether an interrupt must let it save results and stop processes. The others just end.
    pub fn has_work_to_keep(&self) -> bool {
        matches!(
            self,
            Self::Run(_)
                | Self::Smoke(_)
                | Self::Debug(_)
                | Self::Tools(_)
                | Self::Call(_)
                | Self::Record(_)
                | Self::Fuzz(_)
                | Self::Reduce(_)
        )
    }

    pub fn execute(self) -> Result<Outcome> {
        match self {
            Self::Run(args) => args.execute(),
            Self::Smoke(args) => args.execute(),
            Self::Debug(args) => args.execute(),
            Self::List(args) => args.execute(),
            Self::Tools(args) => args.execute(),
            Self::Record(args) => args.execute(),
            Self::Fuzz(args) => args.execute(),
            Self::Reduce(args) => args.execute(),
            Self::Report(args) => args.execute(),
            Self::Compare(args) => args.execute(),
            Self::Check(args) => args.execute(),
            Self::Call(args) => args.execute(),
            Self::Export(args) => args.execute(),
            Self::ServeTests(args) => args.execute(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "webmcp-conform", &mut script);
                console::write(&script).map(|()| Outcome::AsExpected)
            }
        }
    }
}
