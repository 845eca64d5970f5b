//! The matrix page. It carries its rows as data, and `matrix.js` draws those that the filters leave.

use askama::Template;
use serde::Serialize;

use super::Page;
use crate::escape::visible;
use crate::report::{CitedRule, Column, Report};
use crate::row::Row;

#[derive(Template)]
#[template(path = "matrix.html")]
pub struct Matrix<'a> {
    report: &'a Report<'a>,
    /// JSON that cannot end its script element.
    data: String,
}

impl Page for Matrix<'_> {
    const NAME: &'static str = "Matrix";
}

/// `matrix-rows.js` has the same types.
#[derive(Serialize)]
struct Rule<'a> {
    id: String,
    feature: String,
    level: String,
    anchor: &'a str,
    text: String,
    /// For each column the class, the words and the shortfall of the whole rule.
    counts: Vec<(&'static str, String, String)>,
    cases: Vec<Case<'a>>,
}

#[derive(Serialize)]
struct Case<'a> {
    id: String,
    slug: &'a str,
    title: String,
    topic: String,
    tier: String,
    scored: bool,
    statuses: Vec<String>,
    /// The columns whose failure has a known reason.
    known: Vec<usize>,
}

impl<'a> Matrix<'a> {
    pub fn new(report: &'a Report<'a>) -> serde_json::Result<Self> {
        let rules = report.features.values().flat_map(|feature| report.rules_of(feature));
        let rules: Vec<_> = rules.map(|rule| Rule::new(report, rule)).collect();
        Ok(Self { report, data: serde_json::to_string(&rules)?.replace('<', "\\u003c") })
    }

    fn is_shown_at_first(&self, column: &Column<'_>) -> bool {
        self.report.witnesses().iter().any(|witness| witness.index == column.index)
    }
}

impl<'a> Rule<'a> {
    fn new(report: &'a Report<'a>, rule: &'a CitedRule<'a>) -> Self {
        let rows = report.rows_of(rule);
        let counts = report.columns.iter().map(|column| column.counts(&rows));
        Self {
            id: visible(rule.id),
            feature: visible(rule.feature),
            level: rule.level.to_string(),
            anchor: &rule.anchor,
            text: rule.definition.map(|rule| visible(&rule.text)).unwrap_or_default(),
            counts: counts.map(|counts| (counts.class(), counts.to_string(), counts.shortfall())).collect(),
            cases: rows.iter().map(|row| Case::new(row)).collect(),
        }
    }
}

impl<'a> Case<'a> {
    fn new(row: &'a Row<'a>) -> Self {
        let is_known = |&index: &usize| row.cells[index].failure().is_some_and(|case| case.known.is_some());
        Self {
            id: visible(&row.case.id),
            slug: &row.slug,
            title: visible(&row.case.title),
            topic: visible(row.topic()),
            tier: row.tier().to_string(),
            scored: row.tier().is_scored(),
            statuses: row.cells.iter().map(|cell| cell.class()).collect(),
            known: (0..row.cells.len()).filter(is_known).collect(),
        }
    }
}
