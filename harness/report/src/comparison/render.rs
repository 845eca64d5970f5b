//! A comparison in words, for a terminal or in Markdown.

use std::fmt::Write;

use webmcp_conform_core::Status;

use super::{Change, Comparison, Conclusion, Kind};
use crate::escape::{markdown, one_line};
use crate::score::Tier;

struct Style {
    /// Keeps users' text as text.
    quote: fn(&str) -> String,
    heading: &'static str,
    item: &'static str,
}

impl Comparison<'_> {
    pub fn text(&self) -> String {
        self.render(&Style { quote: one_line, heading: "", item: "  " })
    }

    pub fn markdown(&self) -> String {
        self.render(&Style { quote: markdown, heading: "### ", item: "- " })
    }

    fn render(&self, style: &Style) -> String {
        let Style { quote, heading, item } = style;
        let [old, new] = [self.old, self.new].map(|run| quote(&run.info().to_string()));
        let mut out = format!("{heading}{old} -> {new}\n");
        let mut section = |title: &str, lines: Vec<String>| {
            if !lines.is_empty() {
                let _ = writeln!(out, "\n{heading}{title} ({})", lines.len());
                out.extend(lines.iter().map(|line| format!("{item}{line}\n")));
            }
        };
        section("Warnings", self.warnings(*quote));
        for (kind, changes) in &self.changes {
            section(kind.title(), changes.iter().map(|change| change.line(*quote)).collect());
        }
        out + "\n" + &self.last_line() + "\n"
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
