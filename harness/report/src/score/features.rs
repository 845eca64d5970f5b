//! Which feature each rule belongs to, and the order in which both are shown.

use std::collections::HashMap;
use std::sync::LazyLock;

use indexmap::IndexMap;
use webmcp_conform_core::{CaseResult, Rule, Suite};

use super::{Outcome, Tier, Verdict};

/// The feature of rules that have none.
const OTHER: &str = "Other rules";

static BUILT_IN: LazyLock<IndexMap<String, Rule>> =
    LazyLock::new(|| Suite::embedded_rules().into_iter().map(|rule| (rule.id.clone(), rule)).collect());

/// The features that results name, by the id of the rule.
pub struct Features<'a>(HashMap<&'a str, &'a str>);

impl<'a> Features<'a> {
    pub fn new(rules: impl IntoIterator<Item = &'a Rule>) -> Self {
        Self(
            rules.into_iter().filter_map(|rule| Some((rule.id.as_str(), rule.feature.as_deref()?))).collect(),
        )
    }

    /// Results need not name features, so the built-in rule with the same id stands in.
    pub fn of(&self, rule: &str) -> &'a str {
        self.0.get(rule).copied().or_else(|| BUILT_IN.get(rule)?.feature.as_deref()).unwrap_or(OTHER)
    }

    pub fn verdict(&self, case: &'a CaseResult, outcome: Outcome) -> Verdict<'a> {
        Verdict { tier: Tier::of(case), feature: self.of(&case.rule), rule: &case.rule, outcome }
    }

    /// A sort key that puts the built-in features first, in the suite's order, and rules with none last.
    pub fn order(feature: &str) -> (bool, usize) {
        let position = BUILT_IN.values().position(|rule| rule.feature.as_deref() == Some(feature));
        (feature == OTHER, position.unwrap_or(usize::MAX))
    }

    /// A sort key that puts the built-in rules first, in the suite's order.
    pub fn rule_order(rule: &str) -> usize {
        BUILT_IN.get_index_of(rule).unwrap_or(usize::MAX)
    }
}
