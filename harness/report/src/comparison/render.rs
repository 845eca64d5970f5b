//! A comparison in words, for a terminal or in Markdown.

use std::cmp::Reverse;
use std::fmt::Write;

use indexmap::IndexMap;
use webmcp_conform_core::Status;

use super::{Change, Comparison, Conclusion, Kind};
use crate::causes::Causes;
use crate::counted;
use crate::escape::{markdown, markdown_prose, one_line};
use crate::score::{Scorecard, Tier};

struct Style {
    /// Keeps users' text as text.
    quote: fn(&str) -> String,
    /// The same, for text in which backticks mark code.
    prose: fn(&str) -> String,
    heading: &'static str,
    item: &'static str,
}

impl Comparison<'_> {
    /// For a terminal.
    pub fn text(&self) -> String {
        self.render(&Style { quote: one_line, prose: one_line, heading: "", item: "  " })
    }

    /// For a pull request or a job's summary.
    pub fn markdown(&self) -> String {
        self.render(&Style { quote: markdown, prose: markdown_prose, heading: "### ", item: "- " })
    }

    fn render(&self, style: &Style) -> String {
        let Style { quote, heading, item, .. } = style;
        let [old, new] = [self.old, self.new].map(|run| quote(&run.info().to_string()));
        let mut out = format!("{heading}{old} -> {new}\n");
        let mut section = |title: &str, size: usize, lines: Vec<String>| {
            if size > 0 {
                let _ = writeln!(out, "\n{heading}{title} ({size})\n{}", lines.join("\n"));
            }
        };
        for (title, lines) in [("Warnings", self.warnings(*quote)), ("Changed scores", self.changed_scores())]
        {
            section(title, lines.len(), lines.iter().map(|line| format!("{item}{line}")).collect());
        }
        let causes = [self.old, self.new].map(|run| Causes::of(&run.results));
        for (kind, changes) in &self.changes {
            section(kind.title(), changes.len(), by_cause(changes, &causes, style));
        }
        out + "\n" + &self.last_line() + "\n"
    }

    fn changed_scores(&self) -> Vec<String> {
        if !(self.old.flags.is_empty() && self.new.flags.is_empty()) {
            return Vec::new();
        }
        let [old, new] = [self.old, self.new].map(|run| Scorecard::of(&run.results).levels);
        let changed = old.iter().zip(&new).filter(|((_, old), (_, new))| old.percent() != new.percent());
        changed.map(|((level, old), (_, new))| format!("{level}: {old} -> {new}")).collect()
    }

    fn warnings(&self, quote: fn(&str) -> String) -> Vec<String> {
        let flags = [("old", self.old), ("new", self.new)].into_iter().flat_map(|(side, run)| {
            run.flags.iter().map(move |flag| format!("{side} run, {}: {}", flag.label(), flag.explain(quote)))
        });
        let revisions = self.revisions().map(|(old, new)| {
            format!(
                "different suite revisions, {} and {}: the cases may have changed",
                quote(old),
                quote(new)
            )
        });
        flags.chain(revisions).collect()
    }

    fn last_line(&self) -> String {
        let count = |kind| self.changes.get(&kind).map_or(0, Vec::len);
        let conclusion = match self.conclusion() {
            Conclusion::Clean => "No regressions",
            Conclusion::Regressed => "Regressed",
            Conclusion::Inconclusive => "Inconclusive, since a run lacks cases",
        };
        let (regressed, fixed, new) = (count(Kind::Regression), count(Kind::Fix), count(Kind::New));
        format!(
            "{conclusion}: {regressed} regressed, {fixed} fixed, {new} new, {} unchanged.",
            self.unchanged
        )
    }
}

/// The changes under their causes, the largest first, and then those that have none, such as skips.
fn by_cause(changes: &[Change<'_>], [old, new]: &[Causes<'_>; 2], style: &Style) -> Vec<String> {
    let Style { quote, prose, item, .. } = style;
    let (mut groups, mut others) = (IndexMap::new(), Vec::new());
    for change in changes {
        // A case that no longer fails is listed under the cause that it had.
        let mut found = [new, old].into_iter().enumerate();
        match found.find_map(|(side, causes)| Some((side, causes.of_case(&change.case.id)?))) {
            Some((side, cause)) => {
                groups.entry((side, cause.rank)).or_insert((cause, Vec::new())).1.push(change);
            }
            None => others.push(format!("{item}{}", change.line(*quote))),
        }
    }
    groups.sort_by_cached_key(|&key, (_, members)| (Reverse(members.len()), key));
    let mut lines = Vec::new();
    for (cause, members) in groups.values() {
        let whole = counted(cause.cases.len(), "case");
        let size = if members.len() == cause.cases.len() {
            whole
        } else {
            format!("{} of its {whole}", members.len())
        };
        lines.push(format!("{item}{} ({size})", prose(cause.title)));
        lines.extend(members.iter().map(|change| format!("  {item}{}", change.line(*quote))));
    }
    lines.extend(others);
    lines
}

impl Kind {
    fn title(self) -> &'static str {
        match self {
            Self::Regression => "Regressions",
            Self::Unchecked => "Could not be checked",
            Self::Fix => "Fixes",
            Self::New => "New cases",
            Self::Removed => "Removed cases",
            Self::Other => "Other changes",
        }
    }
}

impl Change<'_> {
    fn line(&self, quote: fn(&str) -> String) -> String {
        let word = |status: Option<Status>| status.map_or("missing".into(), |status| status.to_string());
        let (id, tier) = (quote(&self.case.id), Tier::of(self.case));
        let mut line = format!("{id} ({tier}): {} -> {}", word(self.before), word(self.after));
        if self.after.is_some() {
            line.extend(self.case.message.iter().map(|message| format!(": {}", quote(message))));
            line.extend(self.case.known.iter().map(|reason| format!(" (known: {})", quote(reason))));
        }
        line
    }
}
