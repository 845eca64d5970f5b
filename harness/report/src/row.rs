//! One case across all the runs.

use indexmap::IndexMap;
use webmcp_conform_core::{CaseResult, Status};
use webmcp_conform_system::slug::Slugs;

use crate::Run;
use crate::score::{Outcome, Tier};

/// The topic of cases that state none.
const NO_TOPIC: &str = "general";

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

/// The rows by id. The first run in `by_authority` that has a case describes it.
pub fn rows<'a>(by_authority: &[(usize, &'a Run)], runs: &'a [Run]) -> IndexMap<&'a str, Row<'a>> {
    let mut rows = IndexMap::new();
    let mut slugs = Slugs::default();
    let blank: Vec<_> =
        runs.iter().map(|run| if run.revision().is_some() { Cell::Foreign } else { Cell::Missing }).collect();
    for &(index, run) in by_authority {
        let revision = run.revision();
        let peers: Vec<_> = (0..runs.len()).filter(|&peer| runs[peer].revision() == revision).collect();
        for case in &run.results.cases {
            let row = rows.entry(case.id.as_str()).or_insert_with(|| Row {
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
    rows
}

impl<'a> Row<'a> {
    /// The case and its outcome in a column, if the run's suite has it.
    pub fn verdict(&self, column: usize) -> Option<(&'a CaseResult, Outcome)> {
        match self.cells[column] {
            // Another revision may give the case another level, so each run keeps its own.
            Cell::Ran(case) => Some((case, Outcome::of(case.status))),
            Cell::Missing => Some((self.case, Outcome::Missing)),
            Cell::Foreign => None,
        }
    }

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
