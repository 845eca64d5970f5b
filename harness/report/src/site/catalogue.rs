//! The rules by feature, to be read as a specification.

use std::cmp::Reverse;

use askama::Template;

use super::{Page, case, markup, steps};
use crate::Run;
use crate::report::{Column, Report};
use crate::row::{Cell, Row};

#[derive(Template)]
#[template(path = "rules.html")]
pub struct Catalogue<'a> {
    report: &'a Report<'a>,
    columns: Vec<&'a Column<'a>>,
}

impl Page for Catalogue<'_> {
    const NAME: &'static str = "Rules";
}

impl<'a> Catalogue<'a> {
    pub fn new(report: &'a Report<'a>) -> Self {
        Self { report, columns: report.witnesses() }
    }

    /// The case that says most about a rule: the first on which implementations disagree, or else
    /// the first that any fails, or else the first.
    fn example(&self, rows: &[&'a Row<'a>]) -> Option<&'a Row<'a>> {
        let interest = |row: &&Row<'_>| {
            let fails = self.cells(row).any(|(_, cell)| cell.failure().is_some());
            Reverse((fails, fails && self.passes(row) > 0, !row.case.unreviewed))
        };
        rows.iter().copied().filter(|row| row.case.scenario.is_some()).min_by_key(interest)
    }

    fn cells(&self, row: &Row<'a>) -> impl Iterator<Item = (&'a Run, Cell<'a>)> {
        self.columns.iter().map(|column| (column.run, row.cells[column.index]))
    }

    fn passes(&self, row: &Row<'a>) -> usize {
        self.cells(row).filter(|(_, cell)| cell.passed()).count()
    }
}
