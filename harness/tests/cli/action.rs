//! The GitHub Action's script, with files in the place of the runner's.

use std::process::Command;

use crate::common::{Ended, Scratch, repository};
use crate::fixtures::case;

crate::trials!(it_annotates_and_writes_a_summary, it_needs_an_implementation);

fn run_action(scratch: &Scratch, inputs: &[(&str, &str)]) -> Ended {
    let mut script = Command::new("bash");
    script.arg(repository(".github/action.sh")).current_dir(scratch.root()).envs(inputs.iter().copied());
    script.env("INPUT_PROGRAM", env!("CARGO_BIN_EXE_webmcp-conform")).env("RUNNER_TEMP", scratch.root());
    script.env("GITHUB_STEP_SUMMARY", "summary.md").env("GITHUB_OUTPUT", "outputs").output().unwrap().into()
}

fn it_annotates_and_writes_a_summary() {
    let commanding = case("bad", "[]").replace("</form>", "</form>\n::warning::100%");
    let scratch = Scratch::new()
        .with("my cases.toml", case("good", r#"["t"]"#) + &commanding)
        .with("a,b.toml", "[[known]]\nreason = 'good'\ncases = [\n  'good',\n  'gone',\n]\n");
    let inputs = [
        ("INPUT_IMPL", "reference"),
        ("INPUT_EXPECTATIONS", "a,b.toml"),
        ("INPUT_ARGS", "--suite\nmy cases.toml\n"),
    ];
    let ended = run_action(&scratch, &inputs);
    assert_eq!(ended.code, Some(1), "{ended:?}");

    let token = ended.stdout.lines().next().unwrap().strip_prefix("::stop-commands::").unwrap();
    let obeyed = ended.stdout.split_once(&format!("\n::{token}::\n")).unwrap().1;
    let commands: Vec<_> = obeyed.lines().filter(|line| line.trim_start().starts_with("::")).collect();
    let [failure, pass, unknown] = commands[..] else { panic!("{obeyed}") };
    assert!(failure.starts_with("::error title=") && failure.contains("::warning::100%25%0A"), "{failure}");
    assert!(pass.starts_with("::error file=a%2Cb.toml,line=4,title=good::unexpected pass"), "{pass}");
    assert!(unknown.starts_with("::error file=a%2Cb.toml,line=5,title=gone::"), "{unknown}");

    assert!(scratch.read("summary.md").contains("reference"));
    let outputs = scratch.read("outputs");
    assert_eq!(
        outputs.lines().filter(|line| scratch.path(line.split_once('=').unwrap().1).exists()).count(),
        2
    );
}

fn it_needs_an_implementation() {
    let ended = run_action(&Scratch::new(), &[]);
    assert!(ended.code == Some(2) && ended.stdout.contains("say what to test"), "{ended:?}");
}
