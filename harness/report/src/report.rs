//! Runs laid side by side: a row for each case and a column for each run.

use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::IndexMap;
use webmcp_conform_core::{CaseResult, Level, Rule, Status};
use webmcp_conform_system::slug::Slugs;

use crate::Run;
use crate::score::{Score, Tier};

/// The topic of cases that state none.
const NO_TOPIC: &str = "general";

pub struct Report<'a> {
    pub columns: Vec<Column<'a>>,
    pub rows: Vec<Row<'a>>,
    /// In the order of their first cases.
    pub rules: IndexMap<&'a str, CitedRule<'a>>,
    /// The positions of each topic's rows.
    pub topics: IndexMap<&'a str, Vec<usize>>,
}

pub struct Column<'a> {
    pub run: &'a Run,
    pub index: usize,
    /// One for each scored level.
    pub scores: [(Tier, Score); 3],
}

pub struct Row<'a> {
    /// The result that best describes the case itself.
    pub case: &'a CaseResult,
    /// The suite revision of that description.
    pub revision: Option<&'a str>,
    pub slug: String,
    /// One for each column.
    pub cells: Vec<Cell<'a>>,
}

#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Ran(&'a CaseResult),
    /// The run's suite has the case, and the results do not.
    Missing,
    /// Only other revisions are known to have the case.
    Foreign,
}

pub struct CitedRule<'a> {
    pub id: &'a str,
    pub level: Level,
    pub anchor: String,
    /// Results need not carry their rules.
    pub definition: Option<&'a Rule>,
    pub rows: Vec<usize>,
}

impl<'a> Report<'a> {
    pub fn new(runs: &'a [Run]) -> Self {
        // The fullest run of the report's revision sets the order and the wording.
        let mut by_authority: Vec<_> = runs.iter().enumerate().collect();
        by_authority.sort_by_key(|(_, run)| (run.is_on_other_revision(), Reverse(run.results.cases.len())));
        let rows = rows(&by_authority, runs);

        let definitions = by_authority.iter().rev().flat_map(|(_, run)| &run.results.rules);
        let definitions: HashMap<_, _> = definitions.map(|rule| (rule.id.as_str(), rule)).collect();
        let (mut rules, mut topics) = (IndexMap::new(), IndexMap::<_, Vec<_>>::new());
        let mut anchors = Slugs::default();
        for (position, row) in rows.iter().enumerate() {
            let id = row.case.rule.as_str();
            let rule = rules.entry(id).or_insert_with(|| CitedRule {
                id,
                level: row.case.level,
                anchor: format!("rule-{}", anchors.unique(id)),
                definition: definitions.get(id).copied(),
                rows: Vec::new(),
            });
            rule.rows.push(position);
            topics.entry(row.topic()).or_default().push(position);
        }

        let column = |(index, run)| {
            let mut column = Column { run, index, scores: Tier::SCORED.map(|tier| (tier, Score::default())) };
            column.scores = Tier::SCORED.map(|tier| (tier, column.score(&rows, |counted| counted == tier)));
            column
        };
        Self { columns: runs.iter().enumerate().map(column).collect(), rows, rules, topics }
    }

    pub fn rows_at(&self, positions: &[usize]) -> Vec<&Row<'a>> {
        positions.iter().map(|&position| &self.rows[position]).collect()
    }

    pub fn rule(&self, row: &Row<'a>) -> &CitedRule<'a> {
        &self.rules[row.case.rule.as_str()]
    }

    pub fn revision(&self) -> Option<&'a str> {
        self.columns.iter().find(|column| !column.run.is_on_other_revision())?.run.revision()
    }

    pub fn flagged(&self) -> Vec<&'a Run> {
        self.columns.iter().map(|column| column.run).filter(|run| !run.flags.is_empty()).collect()
    }

    /// The tiers that have cases, with how many.
    pub fn tiers(&self) -> Vec<(Tier, usize)> {
        let sized = |tier| (tier, self.rows.iter().filter(|row| row.tier() == tier).count());
        Tier::SCORED.into_iter().chain(Tier::UNSCORED).map(sized).filter(|(_, size)| *size > 0).collect()
    }
}

fn rows<'a>(by_authority: &[(usize, &'a Run)], runs: &'a [Run]) -> Vec<Row<'a>> {
    let mut rows = IndexMap::new();
    let mut slugs = Slugs::default();
    let blank: Vec<_> =
        runs.iter().map(|run| if run.revision().is_some() { Cell::Foreign } else { Cell::Missing }).collect();
    for &(index, run) in by_authority {
        let revision = run.revision();
        let peers: Vec<_> = (0..runs.len()).filter(|&peer| runs[peer].revision() == revision).collect();
        for case in &run.results.cases {
            let row = rows.entry(&case.id).or_insert_with(|| Row {
                case,
                revision,
                slug: slugs.unique(&case.id),
                cells: blank.clone(),
            });
            if row.case.scenario.is_none() && case.scenario.is_some() && row.revision == revision {
                row.case = case;
            }
            if matches!(row.cells[index], Cell::Foreign) {
                peers.iter().for_each(|&peer| row.cells[peer] = Cell::Missing);
            }
            row.cells[index] = Cell::Ran(case);
        }
    }
    rows.into_values().collect()
}

impl Column<'_> {
    /// The run's score on those of the rows whose tier counts.
    pub fn score<'r>(
        &self,
        rows: impl IntoIterator<Item = &'r Row<'r>>,
        counts: impl Fn(Tier) -> bool,
    ) -> Score {
        let statuses = rows.into_iter().filter_map(|row| match row.cells[self.index] {
            // Another revision may give the case another level, so each run keeps its own.
            Cell::Ran(case) => counts(Tier::of(case)).then_some(Some(case.status)),
            Cell::Missing => counts(row.tier()).then_some(None),
            Cell::Foreign => None,
        });
        Score::count(statuses, self.run.flags.is_empty())
    }
}

impl<'a> Row<'a> {
    pub fn tier(&self) -> Tier {
        Tier::of(self.case)
    }

    pub fn topic(&self) -> &'a str {
        if self.case.topic.is_empty() { NO_TOPIC } else { &self.case.topic }
    }

    pub fn title(&self) -> &'a str {
        if self.case.title.is_empty() { &self.case.id } else { &self.case.title }
    }
}

impl<'a> Cell<'a> {
    pub fn result(self) -> Option<&'a CaseResult> {
        if let Self::Ran(result) = self { Some(result) } else { None }
    }

    pub fn failure(self) -> Option<&'a CaseResult> {
        self.result().filter(|result| result.status.is_failure())
    }

    pub fn passed(self) -> bool {
        self.result().is_some_and(|result| result.status == Status::Pass)
    }

    /// The status, or `missing` or `foreign`.
    pub fn class(self) -> String {
        match self {
            Self::Ran(result) => result.status.to_string(),
            Self::Missing => "missing".into(),
            Self::Foreign => "foreign".into(),
        }
    }

    pub fn words(self) -> String {
        if self.result().is_some() { self.class() } else { "not run".into() }
    }
}
