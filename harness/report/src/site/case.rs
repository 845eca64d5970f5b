//! The page of one case.

use askama::Template;
use webmcp_conform_core::diff::{self, ChangeTag};
use webmcp_conform_core::{CaseResult, Check};

use super::{Page, markup, steps};
use crate::report::{CitedRule, Column, Report};
use crate::row::{Cell, Row};

#[derive(Template)]
#[template(path = "case.html")]
pub struct CasePage<'a> {
    report: &'a Report<'a>,
    rule: &'a CitedRule<'a>,
    pub row: &'a Row<'a>,
    /// The neighbours among the rule's cases.
    previous: Option<&'a Row<'a>>,
    next: Option<&'a Row<'a>>,
}

impl Page for CasePage<'_> {
    const ROOT: &'static str = "../";
}

pub fn pages<'a>(report: &'a Report<'a>, rule: &'a CitedRule<'a>) -> impl Iterator<Item = CasePage<'a>> {
    let at = |index: usize| rule.rows.get(index).map(|&position| &report.rows[position]);
    rule.rows.iter().enumerate().map(move |(index, &position)| CasePage {
        report,
        rule,
        row: &report.rows[position],
        previous: index.checked_sub(1).and_then(at),
        next: at(index + 1),
    })
}

/// A line of one side of a diff, with a class that says whether it differs.
type Side = (&'static str, String);

impl<'a> CasePage<'a> {
    fn verdicts(&self) -> Vec<(&'a Column<'a>, Cell<'a>)> {
        self.report.columns.iter().map(|column| (column, self.row.cells[column.index])).collect()
    }

    /// The runs that have something to show, failures first.
    fn results(&self) -> Vec<(&'a Column<'a>, &'a CaseResult)> {
        let ran = self.verdicts().into_iter().filter_map(|(column, cell)| Some((column, cell.result()?)));
        let mut results: Vec<_> = ran.collect();
        results.sort_by_key(|(_, result)| !result.status.is_failure());
        results
    }
}

/// Each pointer that the case asserts, with what must stand there.
pub fn expected<'a>(report: &Report<'a>, row: &Row<'a>) -> Vec<(&'a str, String)> {
    let same_case = report.columns.iter().filter(|column| column.run.revision() == row.revision);
    let cells = same_case.map(|column| row.cells[column.index]);
    // A failure can cut the checks short, or move one to the parent of its pointer.
    let fullest = cells.filter_map(|cell| Some((cell.passed(), &cell.result()?.checks)));
    let checks = fullest.max_by_key(|(passed, checks)| (!checks.is_empty(), *passed, checks.len()));
    let side = |check: &'a Check| {
        (check.path.as_str(), check.expected.as_ref().map_or("(absent)".into(), diff::layout))
    };
    checks.into_iter().flat_map(|(_, checks)| checks).map(side).collect()
}

/// Expected and actual lines in pairs, each removed line beside the line that took its place.
fn side_by_side(check: &Check) -> Vec<[Side; 2]> {
    let lines = diff::lines(check);
    let mut pairs = Vec::new();
    for stretch in lines.chunk_by(|a, b| (a.0 == ChangeTag::Equal) == (b.0 == ChangeTag::Equal)) {
        let side = |hidden: ChangeTag, class: &'static str| {
            let shown = stretch.iter().filter(move |(tag, _)| *tag != hidden);
            shown.map(move |(tag, line)| (if *tag == ChangeTag::Equal { "" } else { class }, line.clone()))
        };
        let (mut left, mut right) = (side(ChangeTag::Insert, "lacks"), side(ChangeTag::Delete, "adds"));
        while let pair @ ([Some(_), _] | [_, Some(_)]) = [left.next(), right.next()] {
            pairs.push(pair.map(|side| side.unwrap_or(("gap", String::new()))));
        }
    }
    pairs
}
