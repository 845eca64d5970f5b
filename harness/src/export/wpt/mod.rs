//! testharness.js files, laid out by the conventions of web-platform-tests.

mod addresses;
mod lint;
mod names;
mod obstacle;
mod scripts;
mod test_page;

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};
use webmcp_conform_core::{Capability, Case, Scenario, Suite};
use webmcp_conform_system::folder::Folder;

use self::addresses::Addresses;
use self::names::Names;
pub use self::obstacle::obstacle;
use self::test_page::TestPage;
use super::Exported;
use super::description::{Description, Document, documents};

/// Holds the pages that need no script and no header of their own, so that they share their headers.
const MARKUP: &str = "resources/markup";
/// Holds the other documents, each beside its headers.
const PAGES: &str = "resources/pages";

pub fn write(suite: &Suite, cases: &[&Case], folder: &mut Folder<'_>) -> Result<Vec<Exported>> {
    scripts::write(folder)?;
    folder.write(&format!("{MARKUP}/__dir__.headers"), header_lines(&documents(&Scenario::default())[0]))?;
    let (mut tests, mut resources, mut exported) = (Names::default(), Names::default(), Vec::new());
    for (name, group) in grouped(cases) {
        let described = group.iter().map(|case| write_documents(case, &mut resources, folder));
        let page = TestPage::new(suite.rule(group[0]), &group, &described.collect::<Result<Vec<_>>>()?);
        let file = format!("{}{}.html", tests.unique(&name), page.flags());
        folder.write(&file, page.to_string() + "\n")?;
        // The first document of an origin decides its agent cluster, and that is the test's.
        let mut headers = group[0].scenario.headers.iter();
        if let Some((name, value)) =
            headers.find(|(name, _)| name.eq_ignore_ascii_case("Origin-Agent-Cluster"))
        {
            folder.write(&format!("{file}.headers"), format!("{name}: {value}\n"))?;
        }
        exported.extend(group.iter().map(|case| Exported { id: case.id.clone(), file: file.clone() }));
    }
    Ok(exported)
}

fn is_markup(scenario: &Scenario) -> bool {
    let is_special = |need: &Capability| matches!(need, Capability::Script | Capability::Frames);
    scenario.pages.is_empty() && !scenario.needs.iter().any(is_special)
}

/// The cases of each test file, by its name. A rule's cases that only load markup share a file. Any
/// other may crash or hang a browser, and must not take more than its own result with it.
fn grouped<'a>(cases: &[&'a Case]) -> impl Iterator<Item = (String, Vec<&'a Case>)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &case in cases {
        let shares = is_markup(&case.scenario) && case.scenario.steps.is_empty() && !case.unreviewed;
        let name = if shares { format!("rule-{}", case.rule) } else { case.id.clone() };
        groups.entry((name, shares)).or_default().push(case);
    }
    groups.into_iter().map(|((name, _), group)| (name, group))
}

/// Writes a case's documents, and describes the case as its test needs it.
fn write_documents(case: &Case, names: &mut Names, folder: &mut Folder<'_>) -> Result<Value> {
    let (scenario, documents) = (&case.scenario, documents(&case.scenario));
    let place = if is_markup(scenario) { MARKUP } else { PAGES };
    let name = |(index, document): (usize, &Document<'_>)| {
        let stem = names.unique(&format!("{}{}", case.id, if index == 0 { "" } else { document.path }));
        format!("{stem}{}.html", addresses::flag(scenario, document.html))
    };
    let files: Vec<_> = documents.iter().enumerate().map(name).collect();
    let addresses = Addresses::new(scenario, &files[1..]);

    let mut places = Vec::new();
    for (document, file) in documents.iter().zip(&files) {
        let file = format!("{place}/{file}");
        folder.write(&file, addresses.rewrite(document.html, ""))?;
        if place == PAGES {
            let lines = header_lines(document);
            let flag = addresses::flag(scenario, &lines);
            folder.write(&format!("{file}{flag}.headers"), addresses.rewrite(&lines, ""))?;
        }
        places.push(json!({ "path": document.path, "file": file }));
    }
    let mut description = json!(Description::new(case, places));
    for key in ["handlers", "steps"] {
        if let Some(actions) = description.get_mut(key) {
            addresses.rewrite_strings(actions, &format!("{PAGES}/"));
        }
    }
    Ok(description)
}

fn header_lines(document: &Document<'_>) -> String {
    document.headers.iter().map(|(name, value)| format!("{name}: {value}\n")).collect()
}
