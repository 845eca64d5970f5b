//! The commands that need no browser: on more cores, and on more input.

use std::fs;

use crate::inputs::{self, KINDS};
use crate::measure::{self, conform};

pub fn on_two_cores() {
    measure::heading(&["10,000 files", "Two jobs", "One job", "Speed-up"]);
    for (name, rounds, pages) in [
        ("generated pages", 21, inputs::generated(10_000)),
        ("shop listings", 3, vec![inputs::listing(50); 10_000]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let files: Vec<_> = (0..pages.len()).map(|index| format!("{index}.html")).collect();
        files.iter().zip(&pages).for_each(|(file, page)| fs::write(folder.path().join(file), page).unwrap());
        for command in ["tools", "check"] {
            let run = |jobs| {
                let words: Vec<_> =
                    [command, "--jobs", jobs].into_iter().chain(files.iter().map(String::as_str)).collect();
                conform(folder.path(), &words);
            };
            measure::pair(
                &format!("`{command}`, {name}"),
                measure::medians(rounds, [&|| run("2"), &|| run("1")]),
            );
        }
    }
}

pub fn growth() {
    measure::heading(&["Work", "3,000", "30,000", "Ratio"]);
    let folder = tempfile::tempdir().unwrap();
    let row = |name: String, input: &dyn Fn(usize) -> Option<(String, String)>, words: &str| {
        let run = |count: usize| {
            let words = words.replace('#', &count.to_string());
            conform(folder.path(), &words.split(' ').collect::<Vec<_>>());
        };
        for (file, text) in [3000, 30_000].into_iter().filter_map(input) {
            fs::write(folder.path().join(file), text).unwrap();
        }
        measure::pair(&name, measure::medians(7, [&|| run(3000), &|| run(30_000)]));
    };
    for command in ["tools", "check"] {
        for (kind, (name, ..)) in KINDS.iter().enumerate() {
            let page = |count| Some((format!("{count}.html"), inputs::many(kind, count)));
            row(format!("`{command}`, {name}"), &page, &format!("{command} #.html"));
        }
    }
    let case = |n| {
        let html = inputs::many(0, 1);
        format!(
            "[[case]]\nid = 'c{n}'\nrule = 'form-becomes-tool'\ntitle = 'x'\nhtml = '{html}'\nexpect.'/names' = '[\"t\"]'\n"
        )
    };
    let cases = |count| Some((format!("{count}.toml"), (0..count).map(case).collect()));
    row("`run`, cases".into(), &cases, "run --suite #.toml --json #.json");
    row("`report`, results".into(), &|_| None, "report #.json --out site-#");
}
