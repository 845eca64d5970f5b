//! Judges that need no expected value.

mod calls;
mod freshness;
mod irrelevance;
mod schemas;

use webmcp_conform_core::{Observation, Scenario, Tool};

pub(crate) use self::freshness::fresh_parse_of;
pub use self::irrelevance::Rewrite;
pub(crate) use self::schemas::schemas;
use crate::Violation;
use crate::recording::listings;

/// A page that must have the tools that a scenario ends with.
pub(crate) fn equivalent_page(scenario: &Scenario, rewrite: Option<Rewrite>) -> Option<String> {
    if scenario.steps.is_empty() { rewrite?.apply(&scenario.html) } else { fresh_parse_of(scenario) }
}

/// The first invariant that a scenario's steps break. `fresh` is what its equivalent page gave.
pub(crate) fn first_broken(
    scenario: &Scenario,
    actual: &Observation,
    fresh: Option<&Observation>,
) -> Option<Violation> {
    let mut broken = calls::calls(scenario, &actual.trace);
    for ((_, before), (step, after)) in listings(actual).zip(listings(actual).skip(1)) {
        // A tool that a step registered has no schema.
        let is_new = |tool: &&Tool| !tool.input_schema.is_null() && !before.contains(tool);
        broken.extend(
            schemas(after.iter().filter(is_new)).into_iter().map(|found| Violation { step, ..found }),
        );
    }
    let stale = fresh.and_then(|fresh| freshness::freshness(actual, fresh));
    broken.extend(stale.map(|found| Violation { step: scenario.steps.len(), ..found }));
    broken.into_iter().min_by_key(|violation| violation.step)
}
