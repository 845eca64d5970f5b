//! Puts a cause into words.

use rustc_hash::FxHashMap;
use webmcp_conform_core::compare::{Deviation, Subject, Symptom};
use webmcp_conform_core::{CaseResult, Cause, EntryKind, Status};
use webmcp_conform_system::text;

use crate::evidence::ClueCases;
use crate::failure::Failure;
use crate::grounds::Grounds;

/// A title is one line, though the names in it come from pages and implementations.
const MAX_CHARACTERS: usize = 200;
/// A clue that more than a quarter of the cases have would only puzzle the reader.
const MIN_RARITY: f64 = 2.0;

/// What goes wrong, and with which input. The first case is the smallest.
pub(crate) fn of<'e>(
    failure: &Failure,
    trigger: impl Iterator<Item = &'e ClueCases>,
    cases: &[&CaseResult],
) -> String {
    let wrong = what_goes_wrong(failure);
    let inputs = trigger.filter(|known| known.rarity >= MIN_RARITY).filter_map(|known| known.clue.words());
    let is_news = |words: &String| wrong.as_ref().is_some_and(|wrong| !wrong.contains(words));
    let inputs: Vec<_> = inputs.filter(is_news).collect();
    let title = match wrong {
        Some(wrong) if !inputs.is_empty() => format!("{wrong}, with {}", inputs.join(" and ")),
        Some(wrong) if cases.iter().all(|case| case.rule == cases[0].rule) => {
            format!("{wrong}, against the rule `{}`", cases[0].rule)
        }
        Some(wrong) => wrong,
        None if cases[0].title.is_empty() => "A wrong answer".into(),
        None => format!("A wrong answer in “{}”", cases[0].title),
    };
    text::shorten(&title.replace(['\n', '\r'], " "), MAX_CHARACTERS)
}

/// `None` where only the case knows what its values mean.
fn what_goes_wrong(failure: &Failure) -> Option<String> {
    let symptom @ Symptom { subject, deviation } = match failure {
        Failure::Differs(symptom) => symptom,
        Failure::Stale => return Some("The tools do not follow a change to the page".into()),
        Failure::Unrejected(grounds) => {
            let call = match grounds {
                Grounds::WrongArguments => "A call with wrong arguments",
                Grounds::InvalidForm => "A call that leaves its form invalid",
            };
            return Some(format!("{call} is not rejected"));
        }
        Failure::Ends(Status::Timeout) => return Some("No answer in time".into()),
        Failure::Ends(Status::Crash) => return Some("A crash".into()),
        Failure::Ends(Status::Error) => return Some("An error in place of an answer".into()),
        Failure::Ends(_) => return None,
    };
    let thing = match subject {
        Subject::Other | Subject::Entry(EntryKind::Log) | Subject::Field(EntryKind::Log, _) => return None,
        Subject::Validity | Subject::Acceptance => return Some(format!("A {symptom}")),
        Subject::Tool | Subject::Parameter => format!("A {subject}"),
        Subject::Required => "A name in `required`".into(),
        Subject::Keyword(keyword) => format!("`{keyword}`"),
        Subject::SchemaKeyword(keyword) => format!("The schema's own `{keyword}`"),
        Subject::Entry(kind) if kind.is_event() => format!("The `{kind}` event"),
        Subject::Field(kind, field) if kind.is_event() => format!("`{field}` of the `{kind}` event"),
        Subject::Field(kind @ (EntryKind::Result | EntryKind::Request | EntryKind::Threw), field) => {
            format!("`{field}` of the {}", Subject::Entry(*kind))
        }
        _ => format!("The {subject}"),
    };
    Some(match deviation {
        Deviation::Outcome { .. } => format!("A {symptom}"),
        Deviation::Missing => format!("{thing} is missing"),
        Deviation::Extra => format!("{thing} should not be there"),
        Deviation::Late => format!("{thing} comes late"),
        _ => format!("{thing} is wrong"),
    })
}

/// Tells causes with one title apart by their first cases.
pub(crate) fn make_distinct(mut causes: Vec<Cause>) -> Vec<Cause> {
    let mut uses = FxHashMap::<_, usize>::default();
    causes.iter().for_each(|cause| *uses.entry(cause.title.clone()).or_default() += 1);
    for cause in causes.iter_mut().filter(|cause| uses[&cause.title] > 1) {
        cause.title += &format!(", as in `{}`", cause.cases[0]);
    }
    causes
}
