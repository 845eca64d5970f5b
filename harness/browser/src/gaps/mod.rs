//! What a polyfill's host lacks. A case that depends on such a gap says nothing of the polyfill.
//!
//! The checks in `hosts/gaps*.js` find a host's gaps by trying it with no polyfill. The tables here say,
//! under the same names, which scenarios each gap affects. Neither knows of any case or host.

mod behaviour;
mod parsing;
mod usage;

use std::time::Instant;

use webmcp_conform_core::{RunError, Scenario};

use self::usage::Usage;
use crate::Session;
use crate::scripts::{REUSED_FRAME_NAME, link_with, literal};

/// The modules that find gaps, by file name. The first is the entry.
pub(crate) const MODULES: &[(&str, &str)] = &[
    ("gaps.js", include_str!("../../hosts/gaps.js")),
    ("gaps-of-behaviour.js", include_str!("../../hosts/gaps-of-behaviour.js")),
    ("gaps-of-parsing.js", include_str!("../../hosts/gaps-of-parsing.js")),
];

/// The name of a check, what a host that fails it does, and whether that matters to a scenario.
type Gap = (&'static str, &'static str, fn(&Usage<'_>) -> bool);

/// The gaps of one host.
#[derive(Clone, Debug, Default)]
pub struct Gaps(Vec<&'static Gap>);

impl Gaps {
    /// The gaps that a host has reported. A name from a later release is passed over.
    pub fn named(names: &[String]) -> Self {
        Self(all().filter(|(name, ..)| names.iter().any(|reported| reported == name)).collect())
    }

    /// Tries the browser, in frames of the page that it has loaded.
    pub(crate) fn find(session: &mut dyn Session, deadline: Instant) -> Result<Self, RunError> {
        let module = link_with(MODULES[0].1, MODULES);
        let expression = format!("{module}.findGapsInFrames(window, {})", literal(REUSED_FRAME_NAME));
        let names: Vec<String> = serde_json::from_str(&session.evaluate(&expression, deadline)?)
            .map_err(|error| RunError::Protocol(format!("the list of gaps makes no sense: {error}")))?;
        Ok(Self::named(&names))
    }

    /// Refuses a scenario that one of the gaps affects, with the reason.
    pub fn admit(&self, scenario: &Scenario) -> Result<(), RunError> {
        if self.0.is_empty() {
            return Ok(());
        }
        let usage = Usage::of(scenario);
        match self.0.iter().find(|(.., affects)| affects(&usage)) {
            Some((_, fault, _)) => Err(RunError::Unsupported(format!("the host {fault}"))),
            None => Ok(()),
        }
    }
}

fn all() -> impl Iterator<Item = &'static Gap> {
    parsing::GAPS.iter().chain(behaviour::GAPS)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_check_has_a_gap_and_each_gap_a_check() {
        let tables = MODULES[1..].iter().filter_map(|(_, source)| Some(source.split_once("export const")?.1));
        let keys = tables.flat_map(str::lines).filter_map(|line| line.strip_prefix("  ")?.split_once(": "));
        let checks: BTreeSet<_> =
            keys.map(|(key, _)| key.trim_matches('"')).filter(|key| !key.contains(' ')).collect();
        assert_eq!(checks, all().map(|(name, ..)| *name).collect());
    }
}
