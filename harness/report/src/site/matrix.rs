//! The matrix page. It carries its rows as data, and `matrix.js` draws those that the filters leave.

use askama::Template;
use indexmap::IndexMap;
use serde::Serialize;

use super::Page;
use crate::escape::visible;
use crate::report::{Report, Row};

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

/// The cases of one rule in one topic. `matrix.js` has the same types.
#[derive(Serialize)]
struct Group<'a> {
    topic: String,
    rule: String,
    level: String,
    anchor: &'a str,
    text: String,
    cases: Vec<Case<'a>>,
}

#[derive(Serialize)]
struct Case<'a> {
    id: String,
    slug: &'a str,
    title: String,
    tier: String,
    statuses: Vec<String>,
    /// The columns whose failure has a known reason.
    known: Vec<usize>,
}

impl<'a> Matrix<'a> {
    pub fn new(report: &'a Report<'a>) -> serde_json::Result<Self> {
        let mut groups = IndexMap::new();
        for row in report.topics.values().flat_map(|positions| report.rows_at(positions)) {
            let rule = report.rule(row);
            let group = groups.entry((row.topic(), rule.id)).or_insert_with(|| Group {
                topic: visible(row.topic()),
                rule: visible(rule.id),
                level: rule.level.to_string(),
                anchor: &rule.anchor,
                text: rule.definition.map(|rule| visible(&rule.text)).unwrap_or_default(),
                cases: Vec::new(),
            });
            group.cases.push(Case::new(row));
        }
        let data = serde_json::to_string(&Vec::from_iter(groups.values()))?.replace('<', "\\u003c");
        Ok(Self { report, data })
    }

    /// The model is no witness, so it is hidden at first if two implementations can be compared.
    fn hides_model(&self) -> bool {
        self.report.columns.iter().filter(|column| !column.run.is_reference()).count() > 1
    }
}

impl<'a> Case<'a> {
    fn new(row: &'a Row<'a>) -> Self {
        let is_known = |&index: &usize| row.cells[index].failure().is_some_and(|case| case.known.is_some());
        Self {
            id: visible(&row.case.id),
            slug: &row.slug,
            title: visible(&row.case.title),
            tier: row.tier().to_string(),
            statuses: row.cells.iter().map(|cell| cell.class()).collect(),
            known: (0..row.cells.len()).filter(is_known).collect(),
        }
    }
}
