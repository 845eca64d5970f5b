//! An .html and a .json file for each case.

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use webmcp_conform_core::{Case, FORMAT, Rule, Suite};
use webmcp_conform_system::folder::Folder;
use webmcp_conform_system::slug::Slugs;

use super::Exported;
use super::description::{Description, documents};

#[derive(Serialize)]
struct File<'a> {
    format: u32,
    #[serde(flatten)]
    case: Description<'a>,
    topic: &'a str,
    rule: &'a Rule,
    scored: bool,
}

pub fn write(suite: &Suite, cases: &[&Case], folder: &mut Folder<'_>) -> Result<Vec<Exported>> {
    let mut slugs = Slugs::default();
    // The cases choose first, so that no other document takes the name of one.
    let stems: Vec<_> = cases.iter().map(|case| slugs.unique(&case.id)).collect();
    let mut exported = Vec::new();
    for (case, stem) in cases.iter().zip(stems) {
        let mut places = Vec::new();
        for document in documents(&case.scenario) {
            let name = if places.is_empty() { &stem } else { &slugs.unique(&(stem.clone() + document.path)) };
            folder.write(&format!("cases/{name}.html"), document.html)?;
            places.push(
                json!({ "path": document.path, "file": format!("{name}.html"), "headers": document.headers }),
            );
        }
        let rule = suite.rule(case);
        let scored = rule.level.is_scored() && !case.unreviewed;
        let contents =
            File { format: FORMAT, case: Description::new(case, places), topic: &case.topic, rule, scored };
        let file = format!("cases/{stem}.json");
        folder.write(&file, serde_json::to_string_pretty(&contents)? + "\n")?;
        exported.push(Exported { id: case.id.clone(), file });
    }
    Ok(exported)
}
