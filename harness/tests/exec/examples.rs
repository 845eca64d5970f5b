//! The example adapters, and the guide that shows them.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use webmcp_conform::testing::{Trial, requiring};
use webmcp_conform::{Results, Status};
use webmcp_conform_system::files;

use crate::common::{repository, run_in};
use crate::trial;

pub fn trials() -> Vec<Trial> {
    vec![
        trial("guide::its_code_is_that_of_the_examples", its_code_is_that_of_the_examples),
        requiring("guide::its_commands_print_what_it_shows", program("node"), |()| {
            its_commands_print_what_it_shows()
        }),
    ]
}

fn program(name: &str) -> Result<()> {
    Command::new(name).arg("--version").output().map(drop).with_context(|| format!("{name} is not installed"))
}

/// The guide's code blocks in one language.
fn blocks(language: &str) -> Vec<String> {
    let guide = fs::read_to_string(repository("docs/adapters.md")).unwrap();
    let fenced = guide.split("```").skip(1).step_by(2);
    let blocks: Vec<_> = fenced
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
        .collect();
    assert!(!blocks.is_empty(), "the guide has no {language}");
    blocks
}

fn its_code_is_that_of_the_examples() {
    let sources = files::find(&repository("examples"), &["mjs", "rs", "toml"]).unwrap();
    let sources: Vec<_> = sources.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    // The npm package's tests run the block that imports the package.
    let shown = ["js", "rust", "toml"].into_iter().flat_map(blocks);
    for block in shown.filter(|block| !block.contains("webmcp-conform/adapter")) {
        assert!(sources.iter().any(|source| source.contains(&block)), "no example holds:\n{block}");
    }
}

/// Each line that the guide shows is printed, in that order. `…` stands for any text.
fn its_commands_print_what_it_shows() -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("adapter.mjs"), &blocks("js")[0])?;
    for session in blocks("console").concat().split("$ webmcp-conform ").skip(1) {
        let (command, shown) = session.split_once('\n').context("a command ends its line")?;
        let words = shlex::split(command).context("a command has paired quotes")?;
        let ended = run_in(folder.path(), &words.iter().map(String::as_str).collect::<Vec<_>>());
        assert_ne!(ended.code, Some(2), "{command}: {ended:?}");
        let printed = ended.stderr + &ended.stdout;
        let mut rest = printed.as_str();
        for part in shown.split(['\n', '…']) {
            rest = rest
                .split_once(part)
                .with_context(|| format!("`{command}` did not print `{part}`:\n{printed}"))?
                .1;
        }
    }
    let results = Results::load(&folder.path().join("results.json"))?;
    let passes = results.cases.iter().filter(|case| case.status == Status::Pass).count();
    assert!(passes >= 100, "a newcomer's first run passes only {passes} cases");
    Ok(())
}
