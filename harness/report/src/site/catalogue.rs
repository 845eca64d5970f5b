//! The rules by topic, to be read as a specification.

use askama::Template;
use indexmap::IndexMap;
use webmcp_conform_system::slug::Slugs;

use super::{Page, case, markup, steps};
use crate::Run;
use crate::report::{CitedRule, Report, Row};
use crate::score::{Score, Tier};

#[derive(Template)]
#[template(path = "rules.html")]
pub struct Catalogue<'a> {
    report: &'a Report<'a>,
    chapters: Vec<Chapter<'a>>,
}

impl Page for Catalogue<'_> {
    const NAME: &'static str = "Rules";
}

struct Chapter<'a> {
    topic: &'a str,
    anchor: String,
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    rule: &'a CitedRule<'a>,
    rows: Vec<&'a Row<'a>>,
    support: Vec<(&'a Run, Score)>,
}

impl<'a> Catalogue<'a> {
    pub fn new(report: &'a Report<'a>) -> Self {
        let mut chapters: IndexMap<_, Vec<_>> = IndexMap::new();
        for rule in report.rules.values() {
            let rows = report.rows_at(&rule.rows);
            let implementations = report.columns.iter().filter(|column| !column.run.is_reference());
            let support = implementations
                .map(|column| {
                    (column.run, column.score(rows.iter().copied(), |tier| tier != Tier::Unreviewed))
                })
                .filter(|(_, score)| score.total() > 0)
                .collect();
            chapters.entry(rows[0].topic()).or_default().push(Entry { rule, rows, support });
        }
        let mut anchors = Slugs::default();
        let chapter = |(topic, entries)| Chapter { topic, anchor: anchors.unique(topic), entries };
        Self { report, chapters: chapters.into_iter().map(chapter).collect() }
    }
}
