//! Keeps docs/guide-coverage.md true. `UPDATE_DOCS=1` rewrites its lists of rules and checks.

mod common;

use std::collections::BTreeSet;
use std::fs;

use webmcp_conform::{CaseFile, Suite};
use webmcp_conform_core::stored;
use webmcp_conform_system::files;

const PAGE: &str = "docs/guide-coverage.md";

/// Each statement's id with the name of something that covers it.
type Tags = BTreeSet<(String, String)>;

/// The tags of the rules that have a case.
fn rule_tags() -> Tags {
    let suite = Suite::embedded().unwrap();
    let mut tested: Vec<_> = suite.cases.iter().map(|case| (suite.rule(case).clone(), "")).collect();
    // Parsed and not loaded, so that the frameworks' bundles need not be built.
    let paths = files::find(&common::repository("frameworks"), &["toml"]).unwrap();
    let parse = |path| stored::parse_toml::<CaseFile>(path, &fs::read_to_string(path).unwrap()).unwrap();
    let extra: Vec<_> = paths.iter().map(|path| parse(path)).collect();
    let cited: BTreeSet<_> = extra.iter().flat_map(|file| &file.cases).map(|case| &case.rule).collect();
    let rules = extra.iter().flat_map(|file| &file.rules).filter(|rule| cited.contains(&rule.id));
    tested.extend(rules.map(|rule| (rule.clone(), "†")));
    let tags = tested.iter().flat_map(|(rule, mark)| {
        rule.guide.iter().map(move |id| (id.clone(), format!("`{}`{mark}", rule.id)))
    });
    tags.collect()
}

fn check_tags() -> Tags {
    let rules = webmcp_conform_check::RULES.iter();
    rules.flat_map(|rule| rule.guide.iter().map(|id| (id.to_string(), format!("`{}`", rule.name)))).collect()
}

fn statements() -> Vec<String> {
    (1..=15).map(|n| format!("G{n}")).chain((1..=8).map(|n| format!("A{n}"))).collect()
}

fn cell(tags: &Tags, statement: &str) -> String {
    tags.iter().filter(|(id, _)| id == statement).map(|(_, name)| &**name).collect::<Vec<_>>().join(", ")
}

#[test]
fn implementations_have_rules_and_authors_have_checks() {
    let (rules, checks, statements) = (rule_tags(), check_tags(), statements());
    let is_bare = |id: &&String| cell(if id.starts_with('G') { &rules } else { &checks }, id).is_empty();
    let bare: Vec<_> = statements.iter().filter(is_bare).collect();
    assert!(bare.is_empty(), "nothing covers {bare:?}");
    for (id, name) in rules.iter().chain(&checks) {
        assert!(statements.contains(id), "{name} is tagged {id}, which is no statement of the guide");
    }
}

#[test]
fn the_tables_follow_the_tags() {
    let (rules, checks, statements) = (rule_tags(), check_tags(), statements());
    let written = fs::read_to_string(common::repository(PAGE)).unwrap();
    let (mut fresh, mut rows) = (String::new(), Vec::new());
    for line in written.lines() {
        match line.split('|').map(str::trim).collect::<Vec<_>>()[..] {
            ["", id, statement, _, _, ""] if statements.iter().any(|known| known == id) => {
                fresh += &format!("| {id} | {statement} | {} | {} |\n", cell(&rules, id), cell(&checks, id));
                rows.push(id);
            }
            _ => fresh += &format!("{line}\n"),
        }
    }
    assert_eq!(rows, statements, "{PAGE} needs one row for each statement");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return files::write_atomically(&common::repository(PAGE), fresh).unwrap();
    }
    for (written, fresh) in written.lines().zip(fresh.lines()) {
        assert_eq!(written, fresh, "{PAGE} is stale; run this test with UPDATE_DOCS=1");
    }
}
