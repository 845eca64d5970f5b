//! Changes to markup that must leave the tools as they are.

use webmcp_conform_core::Tool;

use crate::markup::{self, Piece, Tag};
use crate::violation::Claim;
use crate::{Fault, Invariant, Violation, differential};

const UNRELATED: &str = "zz-unrelated";

/// Past this many tags, a wrapper could cross the depth at which Chromium flattens the tree.
const MAX_TAGS_TO_WRAP: usize = 150;

/// A change that HTML's parser makes irrelevant, whatever the markup around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rewrite {
    /// An unknown element around each input.
    Wrappers,
    /// Each tag's attributes in reverse.
    AttributeOrder,
    /// The names of tags and attributes in upper case.
    LetterCase,
    /// A comment before each tag.
    Comments,
    /// Another tool's form at the start.
    UnrelatedForm,
}

impl Rewrite {
    /// Every rewrite.
    pub const ALL: [Self; 5] =
        [Self::Wrappers, Self::AttributeOrder, Self::LetterCase, Self::Comments, Self::UnrelatedForm];

    /// `None` where the change would not be irrelevant after all.
    pub(crate) fn apply(self, html: &str) -> Option<String> {
        let lower = html.to_ascii_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| lower.contains(word));
        let rewrite = |change: &dyn Fn(Tag) -> String| {
            let piece = |piece| match piece {
                Piece::Tag(tag) => change(tag),
                Piece::Other(text) => text,
            };
            Some(markup::split(html).into_iter().map(piece).collect())
        };
        match self {
            // A wrapper around an input that ends a select, or is moved out of a table, goes elsewhere.
            Self::Wrappers
                if mentions(&["<table", "<template", "<frameset"])
                    || html.matches('<').count() > MAX_TAGS_TO_WRAP =>
            {
                None
            }
            Self::Wrappers => rewrite(&|tag| {
                if tag.name == "input" { format!("<x-wrapper>{tag}</x-wrapper>") } else { tag.to_string() }
            }),
            Self::AttributeOrder => rewrite(&|mut tag| {
                tag.attributes.reverse();
                tag.to_string()
            }),
            Self::LetterCase => rewrite(&|mut tag| {
                tag.name.make_ascii_uppercase();
                tag.attributes.iter_mut().for_each(|(name, _)| name.make_ascii_uppercase());
                tag.to_string()
            }),
            Self::Comments => rewrite(&|tag| format!("<!-- <input name=z> -->{tag}")),
            // Where the body starts matters to what comes before it, so the form goes where it does.
            Self::UnrelatedForm => {
                let start = ["<!doctype html>", ""]
                    .into_iter()
                    .find(|start| lower.starts_with(&format!("{start}<form ")))?;
                let form = format!(
                    "<form toolname={UNRELATED} tooldescription=z><label>z<input name=a required></label></form>"
                );
                (!mentions(&["<frameset", UNRELATED]))
                    .then(|| format!("{start}{form}{}", &html[start.len()..]))
            }
        }
    }

    pub(crate) fn judge(self, before: &[Tool], after: &[Tool]) -> Option<Violation> {
        let after: Vec<_> = after
            .iter()
            .filter(|tool| self != Self::UnrelatedForm || tool.name != UNRELATED)
            .cloned()
            .collect();
        let first = differential::tools(before, &after).into_iter().next()?;
        let mut violation = Violation::shown_by(Fault::Breaks(Invariant::Irrelevance(self)), &first);
        if let Claim::At(_, pointer, expected) = violation.claim {
            violation.claim = Claim::AtAfterRewrite(pointer, expected);
        }
        Some(violation)
    }
}
