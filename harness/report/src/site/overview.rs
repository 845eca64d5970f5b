//! The front page, and the page of each implementation.

use askama::Template;
use indexmap::IndexMap;
use webmcp_conform_core::{CaseResult, Status};

use super::{Page, markup};
use crate::badge::{self, Badge};
use crate::report::{Column, Report, Row};
use crate::score::{Score, Tier};

pub struct Topic<'a> {
    name: &'a str,
    /// Of the scored cases, for each column.
    scores: Vec<Score>,
}

/// The topics that have scored cases, unless all are in one.
pub fn topics<'a>(report: &'a Report<'a>) -> Vec<Topic<'a>> {
    let topics = report.topics.iter().filter(|_| report.topics.len() > 1).map(|(name, positions)| {
        let rows = report.rows_at(positions);
        let scores = report.columns.iter().map(|column| column.score(rows.iter().copied(), Tier::is_scored));
        Topic { name, scores: scores.collect() }
    });
    topics.filter(|topic| topic.scores.iter().any(|score| score.total() > 0)).collect()
}

#[derive(Template)]
#[template(path = "overview.html")]
pub struct Overview<'a> {
    pub report: &'a Report<'a>,
    pub topics: &'a [Topic<'a>],
}

impl Page for Overview<'_> {
    const NAME: &'static str = "Overview";
}

impl Overview<'_> {
    fn implementations(&self) -> usize {
        self.report.columns.iter().filter(|column| !column.run.is_reference()).count()
    }

    fn last_day(&self) -> Option<String> {
        self.report.columns.iter().filter_map(|column| column.run.day()).max()
    }
}

#[derive(Template)]
#[template(path = "implementation.html")]
pub struct Implementation<'a> {
    report: &'a Report<'a>,
    column: &'a Column<'a>,
    topics: &'a [Topic<'a>],
    badges: [Badge; 3],
    /// Scored failures by their known reason; those with none come first.
    failures: IndexMap<Option<&'a str>, Vec<(&'a Row<'a>, &'a CaseResult)>>,
    /// How many scored cases were skipped for each reason.
    skips: IndexMap<&'a str, usize>,
}

impl Page for Implementation<'_> {
    const ROOT: &'static str = "../";
}

impl<'a> Implementation<'a> {
    pub fn new(report: &'a Report<'a>, column: &'a Column<'a>, topics: &'a [Topic<'a>]) -> Self {
        let (mut failures, mut skips) = (IndexMap::<_, Vec<_>>::new(), IndexMap::new());
        let results = report.rows.iter().filter_map(|row| Some((row, row.cells[column.index].result()?)));
        for (row, result) in results.filter(|(_, result)| Tier::of(result).is_scored()) {
            match result.status {
                Status::Pass => {}
                Status::Skip => {
                    *skips.entry(result.message.as_deref().unwrap_or("no reason given")).or_default() += 1
                }
                _ => failures.entry(result.known.as_deref()).or_default().push((row, result)),
            }
        }
        failures.sort_by_cached_key(|reason, cases| (reason.is_some(), std::cmp::Reverse(cases.len())));
        Self { report, column, topics, badges: badge::for_column(column), failures, skips }
    }
}
