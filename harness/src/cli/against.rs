//! The second implementation of `fuzz` and `reduce`.

use std::path::Path;

use anyhow::{Context, Result};
use clap::Parser;
use webmcp_conform::Factory;

use super::choice::ImplementationArgs;

/// Each takes a value, and says what is under test and not what hosts it.
const OF_THE_TESTED: [&str; 4] = ["--polyfill", "--polyfill-name", "--exec", "--start-timeout"];

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct AgainstArgs {
    /// Report only what differs from this: `reference`, a browser's name, or a polyfill's file
    #[arg(long, value_name = "OTHER")]
    against: Option<String>,
    /// The same, for another build of a browser
    #[arg(long, value_name = "PATH")]
    against_browser: Option<String>,
    /// The same, for an adapter
    #[arg(long, value_name = "COMMAND")]
    against_exec: Option<String>,
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Other {
    #[command(flatten)]
    implementation: ImplementationArgs,
}

impl AgainstArgs {
    /// What starts the other implementation, unless there is none or it is the model.
    pub fn factory(&self, tested: &ImplementationArgs) -> Result<Option<Box<Factory<'static>>>> {
        let other = match (&self.against, &self.against_browser, &self.against_exec) {
            (Some(other), ..) => match Other::try_parse_from([format!("--impl={other}")]) {
                Ok(named) => named,
                Err(_) if Path::new(other).exists() => {
                    Other::try_parse_from(host_of(tested).chain([format!("--polyfill={other}")]))?
                }
                Err(_) => None.with_context(|| {
                    format!("--against {other}: it is not `reference`, a browser's name or a polyfill's file")
                })?,
            },
            (_, Some(program), _) => Other::try_parse_from([format!("--browser={program}")])?,
            (.., Some(command)) => {
                let arguments = tested.arguments();
                let patience =
                    arguments.windows(2).filter(|pair| pair[0] == "--start-timeout").flatten().cloned();
                Other::try_parse_from(patience.chain([format!("--exec={command}")]))?
            }
            _ => return Ok(None),
        };
        let other = other.implementation;
        (!other.is_reference())
            .then(|| other.screening_factory().context("the other implementation"))
            .transpose()
    }
}

/// The arguments that choose the tested implementation's browser, so that two polyfills share one.
fn host_of(tested: &ImplementationArgs) -> impl Iterator<Item = String> {
    let mut arguments = if tested.is_reference() { Vec::new() } else { tested.arguments() }.into_iter();
    std::iter::from_fn(move || {
        loop {
            match arguments.next()? {
                flag if OF_THE_TESTED.contains(&flag.as_str()) => drop(arguments.next()),
                flag if flag == "--without-webmcp" => {}
                kept => return Some(kept),
            }
        }
    })
}
