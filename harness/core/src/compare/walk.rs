//! Walks two views side by side, and says what each difference is about.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use super::{Deviation, Difference, Place, Subject, Symptom, agree, align, child};
use crate::{CallOutcome, EntryKind, SchemaClaim};

/// More names or entries than this, in one list, say nothing new.
const MAX_EXTRAS: usize = 100;

type Side<'v> = Option<&'v Value>;

/// A part of a view.
#[derive(Clone, Debug, PartialEq)]
enum Part {
    View,
    /// An object with this part under each tool's name.
    ByTool(Box<Part>),
    /// The names of tools, parameters or required parameters.
    Names(Subject),
    Tool,
    Schema,
    Properties,
    Parameter,
    Items,
    Trace,
    Entry(Option<EntryKind>),
    /// Something whose inside says no more about what is wrong.
    Leaf(Subject),
    /// The inside of a leaf.
    Within(Subject),
}

/// A part of a view, with the way there.
#[derive(Clone)]
pub(super) struct Cursor {
    part: Part,
    place: Place,
    path: String,
}

impl Cursor {
    pub fn at(path: &str) -> Self {
        let start = Self { part: Part::View, place: Place::default(), path: String::new() };
        let (pointer, claim) = SchemaClaim::split_path(path);
        let keys = pointer.split('/').skip(1).map(|key| key.replace("~1", "/").replace("~0", "~"));
        let cursor = keys.fold(start, |cursor, key| cursor.enter(&key));
        Self { part: claim.map_or(cursor.part, Part::Leaf), place: cursor.place, path: path.into() }
    }

    fn enter(&self, key: &str) -> Self {
        let mut place = self.place.clone();
        let by_tool = |part| Part::ByTool(Box::new(part));
        let part = match (&self.part, key) {
            (Part::View | Part::Entry(None | Some(EntryKind::Tools)), "names") => Part::Names(Subject::Tool),
            (Part::View | Part::Entry(None | Some(EntryKind::Tools)), "tools") => by_tool(Part::Tool),
            (Part::View | Part::Entry(_), "parameters") => by_tool(Part::Names(Subject::Parameter)),
            (Part::View | Part::Entry(_), "required") => by_tool(Part::Names(Subject::Required)),
            (Part::View, "trace") => Part::Trace,
            (Part::ByTool(part), _) => {
                place.tool = Some(key.into());
                (**part).clone()
            }
            (Part::Tool, "title") => Part::Leaf(Subject::Title),
            (Part::Tool, "description") => Part::Leaf(Subject::Description),
            (Part::Tool, "inputSchema") => Part::Schema,
            (Part::Schema, "properties") => Part::Properties,
            (Part::Schema, "required") => Part::Names(Subject::Required),
            (Part::Schema, _) => Part::Leaf(Subject::SchemaKeyword(key.into())),
            (Part::Properties, _) => {
                place.parameter = Some(key.into());
                Part::Parameter
            }
            (Part::Parameter, "items") => Part::Items,
            (Part::Parameter | Part::Items, _) => Part::Leaf(Subject::Keyword(key.into())),
            (Part::Trace, _) => Part::Entry(None),
            (Part::Entry(Some(kind)), _) => Part::Leaf(Subject::Field(*kind, key.into())),
            (Part::View | Part::Entry(None), _) => Part::Leaf(Subject::Other),
            (Part::Tool | Part::Names(_) | Part::Leaf(_) | Part::Within(_), _) => {
                Part::Within(self.subject())
            }
        };
        Self { part, place, path: child(&self.path, key) }
    }

    fn subject(&self) -> Subject {
        match &self.part {
            Part::ByTool(_) | Part::Names(Subject::Tool) => Subject::ToolList,
            Part::Names(Subject::Required) if self.path.ends_with("/inputSchema/required") => {
                Subject::SchemaKeyword("required".into())
            }
            // These lists are there for every tool.
            Part::Tool | Part::Names(_) => Subject::Tool,
            Part::Schema => Subject::Schema,
            Part::Properties => Subject::Properties,
            Part::Parameter => Subject::Parameter,
            Part::Items => Subject::Keyword("items".into()),
            Part::Entry(Some(kind)) => Subject::Entry(*kind),
            Part::View | Part::Trace | Part::Entry(None) => Subject::Other,
            Part::Leaf(subject) | Part::Within(subject) => subject.clone(),
        }
    }

    pub fn collect_subjects<'v>(mut self, expected: Side<'v>, found: &mut Vec<(Subject, Side<'v>)>) {
        if self.part == Part::Entry(None) {
            self.part = Part::Entry(expected.and_then(kind_of));
        }
        match (&self.part, expected) {
            (Part::Names(subject), _) => found.push((subject.clone(), expected)),
            (Part::Leaf(_) | Part::Within(_), _) => found.push((self.subject(), expected)),
            (Part::Trace, Some(Value::Array(entries))) => {
                found.push((self.subject(), expected));
                entries.iter().for_each(|entry| self.enter("0").collect_subjects(Some(entry), found));
            }
            _ => {
                found.push((self.subject(), expected));
                for (key, part) in expected.and_then(Value::as_object).into_iter().flatten() {
                    self.enter(key).collect_subjects(Some(part), found);
                }
            }
        }
    }

    pub fn compare(mut self, expected: Side<'_>, actual: Side<'_>) -> Vec<Difference> {
        if agree(&self.path, expected, actual) {
            return Vec::new();
        }
        if self.part == Part::Entry(None) {
            self.part = Part::Entry(expected.or(actual).and_then(kind_of));
        }
        let inner: Vec<_> = match (&self.part, expected, actual) {
            (Part::Trace, Some(Value::Array(a)), Some(Value::Array(b))) => self.compare_traces(a, b),
            (Part::Names(subject), Some(a), Some(b)) => self.compare_names(subject, a, b),
            (_, Some(Value::Object(a)), Some(Value::Object(b))) => a
                .keys()
                .chain(b.keys().filter(|key| !a.contains_key(*key)))
                .flat_map(|key| self.enter(key).compare(a.get(key), b.get(key)))
                .collect(),
            (_, Some(Value::Array(a)), Some(Value::Array(b))) if a.len() == b.len() => (0..a.len())
                .flat_map(|index| self.enter(&index.to_string()).compare(a.get(index), b.get(index)))
                .collect(),
            _ => Vec::new(),
        };
        if inner.is_empty() { vec![self.whole(expected, actual)] } else { inner }
    }

    /// The difference of this part as a whole.
    fn whole(&self, expected: Side<'_>, actual: Side<'_>) -> Difference {
        let outcome = |side: Side<'_>| CallOutcome::deserialize(side?).ok();
        let says = |side: Side<'_>, word: &str| side.is_some_and(|value| value == word);
        let mut subject = self.subject();
        let deviation = match &self.part {
            Part::Leaf(Subject::Field(EntryKind::Result, field))
                if field == "outcome"
                    && let Some((expected, actual)) = outcome(expected).zip(outcome(actual)) =>
            {
                Deviation::Outcome { expected, actual }
            }
            Part::Leaf(Subject::Validity) if says(actual, SchemaClaim::NO_TOOL) => {
                subject = Subject::Tool;
                Deviation::Missing
            }
            Part::Leaf(Subject::Acceptance) if says(expected, SchemaClaim::ACCEPTED) => Deviation::Missing,
            Part::Leaf(Subject::Acceptance) => Deviation::Extra,
            Part::Within(_) | Part::Leaf(Subject::Field(..)) => Deviation::Differs,
            _ => Deviation::between(expected, actual),
        };
        Difference {
            symptom: Symptom { subject, deviation },
            place: self.place.clone(),
            path: self.path.clone(),
            expected: expected.cloned(),
            actual: actual.cloned(),
        }
    }

    /// One difference for each name that only one list has.
    fn compare_names(&self, subject: &Subject, expected: &Value, actual: &Value) -> Vec<Difference> {
        let [wanted, seen] = [expected, actual].map(|list| -> BTreeSet<_> {
            list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
        });
        let difference = |name: &&str| {
            let mut difference = self.whole(Some(expected), Some(actual));
            let deviation = Deviation::between(wanted.get(name), seen.get(name));
            difference.symptom = Symptom { subject: subject.clone(), deviation };
            let Place { tool, parameter } = &mut difference.place;
            *(if *subject == Subject::Tool { tool } else { parameter }) = Some((*name).into());
            difference
        };
        wanted.symmetric_difference(&seen).take(MAX_EXTRAS).map(difference).collect()
    }

    fn compare_traces(&self, expected: &[Value], actual: &[Value]) -> Vec<Difference> {
        let partners = align::partners(expected, actual);
        let entry = |index: usize| self.enter(&index.to_string());
        let mut found: Vec<_> = (expected.iter().zip(&partners).enumerate())
            .flat_map(|(index, (own, partner))| {
                entry(index).compare(Some(own), partner.map(|at| &actual[at]))
            })
            .collect();
        let extras = (0..actual.len()).filter(|index| !partners.contains(&Some(*index))).take(MAX_EXTRAS);
        found.extend(extras.flat_map(|index| entry(index).compare(None, actual.get(index))));
        // Order means little until both sides have the same entries.
        let is_complete = expected.len() == actual.len() && partners.iter().all(Option::is_some);
        let is_late = |index: &usize| partners[index + 1..].iter().any(|later| *later < partners[*index]);
        if let Some(index) = (0..expected.len()).find(|index| is_complete && is_late(index)) {
            let cursor = Self { part: Part::Entry(kind_of(&expected[index])), ..entry(index) };
            let mut difference = cursor.whole(expected.get(index), actual.get(index));
            difference.symptom.deviation = Deviation::Late;
            found.push(difference);
        }
        found
    }
}

fn kind_of(entry: &Value) -> Option<EntryKind> {
    EntryKind::deserialize(&entry["type"]).ok()
}
