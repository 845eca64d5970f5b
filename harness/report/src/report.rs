//! Runs laid side by side: a row for each case and a column for each run.

use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use webmcp_conform_core::{CaseResult, Level, Rule};
use webmcp_conform_system::slug::Slugs;

use crate::Run;
use crate::causes::Causes;
use crate::row::{Row, rows};
use crate::score::{Counts, Features, Score, Scorecard, Tier};

pub struct Report<'a> {
    pub columns: Vec<Column<'a>>,
    /// By the id of the case.
    pub rows: IndexMap<&'a str, Row<'a>>,
    /// By id. Built-in rules are in the suite's order, and others in that of their first cases.
    pub rules: IndexMap<&'a str, CitedRule<'a>>,
    /// By name.
    pub features: IndexMap<&'a str, Feature<'a>>,
}

pub struct Column<'a> {
    pub run: &'a Run,
    pub index: usize,
    pub scores: Scorecard,
    pub causes: Causes<'a>,
}

pub struct CitedRule<'a> {
    pub id: &'a str,
    pub level: Level,
    pub anchor: String,
    /// Results need not carry their rules.
    pub definition: Option<&'a Rule>,
    pub feature: &'a str,
    /// The positions of its cases' rows.
    pub rows: Vec<usize>,
}

pub struct Feature<'a> {
    pub name: &'a str,
    pub anchor: String,
    /// The ids of its rules.
    pub rules: Vec<&'a str>,
}

impl<'a> Report<'a> {
    pub fn new(runs: &'a [Run]) -> Self {
        // The fullest run of the report's revision sets the order and the wording.
        let mut by_authority: Vec<_> = runs.iter().enumerate().collect();
        by_authority.sort_by_key(|(_, run)| (run.is_on_other_revision(), Reverse(run.results.cases.len())));
        let rows = rows(&by_authority, runs);

        let definitions = by_authority.iter().rev().flat_map(|(_, run)| &run.results.rules);
        let definitions: HashMap<_, _> = definitions.map(|rule| (rule.id.as_str(), rule)).collect();
        let lookup = Features::new(definitions.values().copied());
        let (mut rules, mut anchors) = (IndexMap::new(), Slugs::default());
        for (position, row) in rows.values().enumerate() {
            let id = row.case.rule.as_str();
            let rule = rules.entry(id).or_insert_with(|| CitedRule {
                id,
                level: row.case.level,
                anchor: format!("rule-{}", anchors.unique(id)),
                definition: definitions.get(id).copied(),
                feature: lookup.of(id),
                rows: Vec::new(),
            });
            rule.rows.push(position);
        }
        rules.sort_by_cached_key(|id, _| Features::rule_order(id));

        let columns = runs.iter().enumerate().map(|(index, run)| {
            let verdicts = rows.values().filter_map(|row| row.verdict(index));
            let verdicts = verdicts.map(|(case, outcome)| lookup.verdict(case, outcome));
            let scores = Scorecard::new(verdicts, run.flags.is_empty());
            Column { run, index, scores, causes: Causes::of(&run.results) }
        });
        Self { columns: columns.collect(), features: features(&rules), rows, rules }
    }

    pub fn rows_of(&self, rule: &CitedRule<'a>) -> Vec<&Row<'a>> {
        rule.rows.iter().map(|&position| &self.rows[position]).collect()
    }

    pub fn rules_of(&self, feature: &Feature<'a>) -> Vec<&CitedRule<'a>> {
        feature.rules.iter().map(|id| &self.rules[id]).collect()
    }

    pub fn feature_of(&self, case: &CaseResult) -> Option<&'a str> {
        self.rules.get(case.rule.as_str()).map(|rule| rule.feature)
    }

    pub fn scored_features(&self) -> Vec<&Feature<'a>> {
        let is_scored =
            |name: &str| self.columns.iter().any(|column| column.scores.features.contains_key(name));
        self.features.values().filter(|feature| is_scored(feature.name)).collect()
    }

    pub fn topics(&self) -> IndexSet<&'a str> {
        self.rows.values().map(Row::topic).collect()
    }

    /// The columns but the model's, which is no witness.
    pub fn implementations(&self) -> Vec<&Column<'a>> {
        self.columns.iter().filter(|column| !column.run.is_reference()).collect()
    }

    /// The columns whose disagreement is of interest. The model is one only if it must be.
    pub fn witnesses(&self) -> Vec<&Column<'a>> {
        let implementations = self.implementations();
        if implementations.len() > 1 { implementations } else { self.columns.iter().collect() }
    }

    pub fn revision(&self) -> Option<&'a str> {
        self.columns.iter().find(|column| !column.run.is_on_other_revision())?.run.revision()
    }

    pub fn flagged(&self) -> Vec<&'a Run> {
        self.columns.iter().map(|column| column.run).filter(|run| !run.flags.is_empty()).collect()
    }

    /// The tiers that have cases, with how many.
    pub fn tiers(&self) -> Vec<(Tier, usize)> {
        let sized = |tier| (tier, self.rows.values().filter(|row| row.tier() == tier).count());
        Tier::all().map(sized).filter(|(_, size)| *size > 0).collect()
    }
}

fn features<'a>(rules: &IndexMap<&'a str, CitedRule<'a>>) -> IndexMap<&'a str, Feature<'a>> {
    let (mut features, mut anchors) = (IndexMap::new(), Slugs::default());
    for rule in rules.values() {
        let name = rule.feature;
        let new = || Feature { name, anchor: format!("feature-{}", anchors.unique(name)), rules: Vec::new() };
        features.entry(name).or_insert_with(new).rules.push(rule.id);
    }
    features.sort_by_cached_key(|name, _| Features::order(name));
    features
}

impl Column<'_> {
    /// How the run did on one rule's rows. Unreviewed cases count only in a rule that has no others.
    pub fn counts(&self, rows: &[&Row<'_>]) -> Counts {
        let has_reviewed = rows.iter().any(|row| !row.case.unreviewed);
        let verdicts = rows.iter().filter_map(|row| row.verdict(self.index));
        let counted = verdicts.filter(|(case, _)| !(case.unreviewed && has_reviewed));
        Counts::of(counted.map(|(_, outcome)| outcome), self.run.flags.is_empty())
    }

    /// The score that says whether the feature works, and its level.
    pub fn headline(&self, feature: &Feature<'_>) -> (Level, Score) {
        let scores = self.scores.features.get(feature.name);
        scores.map_or((Level::Documented, Score::default()), |scores| scores.headline())
    }
}
