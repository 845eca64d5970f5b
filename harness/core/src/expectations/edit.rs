//! Makes a change to the text of an expectations file, and leaves its comments and layout alone.

use anyhow::{Context, Result};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, RawString, Table, Value, value};

use super::{Change, Known, host_name};
use crate::{FORMAT, Info, Status};

const INDENT: &str = "    ";

/// The text with the change made, and with the name of its implementation if it had none.
pub fn apply(text: &str, info: &Info, change: &Change) -> Result<String> {
    let (header, body) = split_header(text);
    let mut document: DocumentMut = body.parse()?;
    let had_keys = document.iter().any(|(_, item)| item.is_value());
    document.entry("format").or_insert(value(i64::from(FORMAT)));
    if !document.contains_key("implementation") {
        document["implementation"] = value(&info.name);
        if let Some(host) = host_name(info) {
            document["host"] = value(host);
        }
    }
    if document.get("known").and_then(Item::as_array).is_some_and(Array::is_empty) {
        document.remove("known");
    }
    let entries = document.entry("known").or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
    let entries = entries.as_array_of_tables_mut().context("write each entry as a [[known]] table")?;
    if let Some(first) = entries.get_mut(0).filter(|_| !had_keys) {
        let comments = format!("\n{}", raw(first.decor().prefix()));
        first.decor_mut().set_prefix(comments);
    }
    let orphaned = remove(entries, change);
    change.added.iter().for_each(|known| add(entries, known));
    document.set_trailing(orphaned + raw(Some(document.trailing())));
    Ok(format!("{header}{document}"))
}

/// The comment that opens the file, and the rest. TOML would take it for part of the first entry.
fn split_header(text: &str) -> (String, &str) {
    let is_comment = |line: &&str| line.trim_start().starts_with('#') || line.trim().is_empty();
    let comments = &text[..text.split_inclusive('\n').take_while(is_comment).map(str::len).sum()];
    let header = Some(detached(comments)).filter(|header| !header.is_empty()).unwrap_or(comments);
    let line_end = if header.is_empty() || header.ends_with('\n') { "" } else { "\n" };
    (format!("{header}{line_end}"), &text[header.len()..])
}

/// The comments that a blank line sets apart from what follows them.
fn detached(comments: &str) -> &str {
    comments.rfind("\n\n").map_or("", |end| &comments[..end + 2])
}

fn add(entries: &mut ArrayOfTables, known: &Known) {
    let status = known.status.to_string();
    let is_same = |entry: &Table| {
        entry.get("reason").and_then(Item::as_str) == Some(&known.reason)
            && entry.get("status").map_or(known.status == Status::Fail, |own| own.as_str() == Some(&status))
    };
    let found = entries.iter().position(is_same);
    let position = found.unwrap_or_else(|| {
        let mut entry = Table::from_iter([("reason", &known.reason)]);
        entry.extend((known.status != Status::Fail).then_some(("status", &status)));
        entries.push(entry);
        entries.len() - 1
    });
    let entry = entries.get_mut(position).expect("it was found or pushed");
    for (key, items) in [("cases", &known.cases), ("findings", &known.findings)] {
        for item in items {
            let list =
                entry.entry(key).or_insert(value(Array::new())).as_array_mut().expect("the file has loaded");
            push_item(list, item);
        }
    }
}

/// Appends an item on a line of its own, after any comment on the line before.
fn push_item(list: &mut Array, item: &str) {
    if list.iter().any(|listed| listed.as_str() == Some(item)) {
        return;
    }
    let mut end = String::new();
    let mut indent = INDENT.to_owned();
    if let Some(last) = list.iter_mut().last() {
        end += raw(last.decor().suffix());
        last.decor_mut().set_suffix("");
        indent = raw(last.decor().prefix()).rsplit_once('\n').map_or(indent, |(_, own)| own.into());
    }
    end += raw(Some(list.trailing()));
    list.push_formatted(Value::from(item).decorated(format!("{}\n{indent}", end.trim_end()), ""));
    list.set_trailing("\n");
    list.set_trailing_comma(true);
}

/// Removes cases, and each entry that this leaves empty. Gives the comments that no entry is left to bear.
fn remove(entries: &mut ArrayOfTables, change: &Change) -> String {
    let (mut kept, mut headings) = (Vec::new(), String::new());
    for mut entry in std::mem::take(entries) {
        let mut is_emptied = false;
        if let Some(cases) = entry.get_mut("cases").and_then(Item::as_array_mut) {
            for index in (0..cases.len()).rev() {
                let id = cases.get(index).and_then(Value::as_str).unwrap_or_default();
                if change.removed.contains_key(id) {
                    remove_item(cases, index);
                    is_emptied = cases.is_empty();
                }
            }
        }
        let has_findings =
            entry.get("findings").and_then(Item::as_array).is_some_and(|list| !list.is_empty());
        let comments = raw(entry.decor().prefix()).to_owned();
        if is_emptied && !has_findings {
            headings += detached(&comments).strip_suffix('\n').unwrap_or_default();
        } else {
            entry.decor_mut().set_prefix(std::mem::take(&mut headings) + &comments);
            kept.push(entry);
        }
    }
    entries.extend(kept);
    headings
}

/// Removes an item with the comment on its line. TOML stores that with the next item.
fn remove_item(list: &mut Array, index: usize) {
    let removed = list.remove(index);
    let (before, after) = (raw(removed.decor().prefix()), raw(removed.decor().suffix()));
    let joined = |next: &str| match (before.rfind('\n'), next.find('\n')) {
        (Some(end), Some(start)) => format!("{}{}", &before[..end], &next[start..]),
        (None, Some(_)) => next.to_owned(),
        (_, None) => before.to_owned(),
    };
    if let Some(next) = list.get_mut(index) {
        let prefix = joined(raw(next.decor().prefix()));
        next.decor_mut().set_prefix(prefix);
    } else {
        let trailing = joined(&format!("{after}{}", raw(Some(list.trailing()))));
        list.set_trailing(if trailing.contains('\n') { &trailing } else { "" });
    }
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}
