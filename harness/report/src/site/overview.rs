//! The front page.

use askama::Template;

use super::{Page, markup};
use crate::report::Report;
use crate::score::{Support, Tier};

#[derive(Template)]
#[template(path = "overview.html")]
pub struct Overview<'a> {
    pub report: &'a Report<'a>,
}

impl Page for Overview<'_> {
    const NAME: &'static str = "Overview";
}

impl Overview<'_> {
    fn scored_cases(&self) -> usize {
        self.report.rows.values().filter(|row| row.tier().is_scored()).count()
    }

    fn last_day(&self) -> Option<String> {
        self.report.columns.iter().filter_map(|column| column.run.day()).max()
    }
}
