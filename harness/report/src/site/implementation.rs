//! The page of one implementation.

use std::cmp::Reverse;

use askama::Template;
use indexmap::IndexMap;
use webmcp_conform_core::{CaseResult, Level, Status};

use super::{Page, markup};
use crate::badge::{self, Badge};
use crate::causes::RankedCause;
use crate::report::{Column, Feature, Report};
use crate::score::{Score, Tier};
use crate::{Run, SiteAddress};

#[derive(Template)]
#[template(path = "implementation.html")]
pub struct Implementation<'a> {
    report: &'a Report<'a>,
    column: &'a Column<'a>,
    address: Option<&'a SiteAddress>,
    badges: [Badge; 3],
}

impl Page for Implementation<'_> {
    const ROOT: &'static str = "../";
}

/// What one feature lacks.
struct FeatureSection<'a> {
    feature: &'a Feature<'a>,
    /// The levels at which it has rules.
    scores: Vec<(Level, Score)>,
    /// Each cause, with how many of the feature's cases it fails at each level.
    causes: Vec<(&'a RankedCause<'a>, [(Level, usize); 3])>,
}

impl FeatureSection<'_> {
    fn skipped(&self) -> usize {
        self.scores.iter().map(|(_, score)| score.cases.skipped).sum()
    }
}

pub fn path(run: &Run) -> String {
    format!("implementations/{}.html", run.slug)
}

impl<'a> Implementation<'a> {
    pub fn new(report: &'a Report<'a>, column: &'a Column<'a>, address: Option<&'a SiteAddress>) -> Self {
        Self { report, column, address, badges: badge::for_column(column) }
    }

    fn sections(&self) -> Vec<FeatureSection<'a>> {
        self.report.scored_features().into_iter().map(|feature| self.section(feature)).collect()
    }

    fn section(&self, feature: &'a Feature<'a>) -> FeatureSection<'a> {
        let is_own = |case: &&CaseResult| self.report.feature_of(case) == Some(feature.name);
        let by_level = |cause: &RankedCause<'_>| {
            let own: Vec<_> = cause.cases.iter().copied().filter(is_own).collect();
            Tier::SCORED_LEVELS.map(|level| (level, own.iter().filter(|case| case.level == level).count()))
        };
        let mut causes: Vec<_> =
            self.column.causes.ranked.iter().map(|cause| (cause, by_level(cause))).collect();
        causes.retain(|(_, counts)| counts.iter().any(|&(_, count)| count > 0));
        // What decides whether the feature works comes first.
        causes.sort_by_key(|&(_, counts)| Reverse(counts));
        let scores =
            self.column.scores.features.get(feature.name).into_iter().flat_map(|scores| scores.levels);
        let scores = scores.filter(|(_, score)| !score.is_empty()).collect();
        FeatureSection { feature, scores, causes }
    }

    /// How many scored cases were skipped for each reason.
    fn skips(&self) -> IndexMap<&'a str, usize> {
        let mut skips = IndexMap::new();
        let cases = self.column.run.results.cases.iter();
        for case in cases.filter(|case| case.status == Status::Skip && Tier::of(case).is_scored()) {
            *skips.entry(case.message.as_deref().unwrap_or("no reason given")).or_default() += 1;
        }
        skips
    }

    fn unscored_failures(&self) -> usize {
        let failures = self.column.run.results.cases.iter().filter(|case| case.status.is_failure());
        failures.count() - self.column.causes.failures()
    }

    /// The badge as a link to this page, for a README.
    fn markdown(&self, badge: &Badge, site: &SiteAddress) -> String {
        format!("[![{}]({site}{}.svg)]({site}{})", badge.label, badge.path, path(self.column.run))
    }

    fn has_rivals(&self) -> bool {
        self.report.witnesses().iter().any(|other| other.index != self.column.index)
    }
}
