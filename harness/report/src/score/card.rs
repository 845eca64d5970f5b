//! All the scores of one run.

use std::fmt;

use indexmap::IndexMap;
use webmcp_conform_core::{Level, Results};

use super::{Features, Outcome, Score, Tier, Verdict};
use crate::escape::one_line;

/// A run's score on each scored level, as a whole and for each feature. It displays as a table for
/// a terminal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scorecard {
    /// `documented`, `interop` and `fidelity`.
    pub levels: [(Level, Score); 3],
    /// The features that have scored cases, by name, in the suite's order.
    pub features: IndexMap<String, FeatureScore>,
}

/// A run's scores on one feature.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FeatureScore {
    /// `documented`, `interop` and `fidelity`.
    pub levels: [(Level, Score); 3],
}

impl Scorecard {
    /// Scores one run. If it lacks some of its suite's cases, it gets no percentages.
    pub fn of(results: &Results) -> Self {
        let features = Features::new(&results.rules);
        let verdicts = results.cases.iter().map(|case| features.verdict(case, Outcome::of(case.status)));
        let has_all = results.suite.as_ref().is_none_or(|suite| suite.cases == results.cases.len());
        Self::new(verdicts, results.complete && has_all)
    }

    pub(crate) fn new<'a>(verdicts: impl Iterator<Item = Verdict<'a>>, is_full: bool) -> Self {
        let scored: Vec<_> = verdicts.filter(|verdict| verdict.tier.is_scored()).collect();
        let mut by_feature = IndexMap::<_, Vec<_>>::new();
        for &verdict in &scored {
            by_feature.entry(verdict.feature).or_default().push(verdict);
        }
        by_feature.sort_by_cached_key(|name, _| Features::order(name));
        let levels = |verdicts: &[Verdict<'_>]| {
            Tier::SCORED_LEVELS.map(|level| {
                let at_level = verdicts.iter().filter(|verdict| verdict.tier == Tier::Level(level));
                (level, Score::new(at_level, is_full))
            })
        };
        let features =
            by_feature.into_iter().map(|(name, own)| (name.into(), FeatureScore { levels: levels(&own) }));
        Self { levels: levels(&scored), features: features.collect() }
    }

    /// A sort key: the better run has the greater one.
    pub(crate) fn rank(&self) -> [(u32, usize); 3] {
        self.levels.map(|(_, score)| (score.share(Outcome::Passed), score.cases.passed))
    }
}

impl FeatureScore {
    /// What says whether the feature works: its `documented` score, or else the first level with rules.
    pub fn headline(&self) -> (Level, Score) {
        self.levels.into_iter().find(|(_, score)| !score.is_empty()).unwrap_or(self.levels[0])
    }
}

impl fmt::Display for Scorecard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![(String::new(), String::new(), self.levels.map(|(level, _)| level.to_string()))];
        for (name, feature) in &self.features {
            let support = feature.headline().1.support().map(|support| support.to_string());
            let cells = feature
                .levels
                .map(|(_, score)| if score.is_empty() { "-".into() } else { score.rule_count() });
            rows.push((one_line(name), support.unwrap_or_default(), cells));
        }
        if self.levels.iter().any(|(_, score)| score.percent().is_some()) {
            rows.push(("Score".into(), String::new(), self.levels.map(|(_, score)| score.to_string())));
        }
        let width = rows.iter().map(|(name, ..)| name.chars().count()).max().unwrap_or(0);
        let lines = rows.iter().map(|(name, support, [first, second, third])| {
            format!("{name:width$}  {support:8}{first:>13}{second:>13}{third:>13}")
        });
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}
