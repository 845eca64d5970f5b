//! Things that go wrong around a run: it recovers or says so, and keeps what it has finished.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use webmcp_conform::testing::{Trial, requiring};

use crate::common::{self, Ended, Scratch, eventually, processes_using};
use crate::fixtures::{PAGE, case};

crate::trials!(
    a_closed_pipe_keeps_the_results,
    an_unwritable_file_keeps_the_verdicts,
    an_unwritable_folder_is_named,
    an_interrupted_fuzzer_writes_its_summary;
    with_chromium: a_finding_that_cannot_be_written_is_printed,
    an_interrupt_keeps_finished_cases, a_killed_browser_costs_one_case, watching_outlasts_a_broken_polyfill
);

/// Ends after three seconds, by when a checkpoint of the results is due.
const SLOW: &str =
    "[[case]]\nid = 'slow'\nrule = 'form-becomes-tool'\ntitle = ''\nhtml = ''\nexpect.'/names' = '[]'
steps = [{ do = 'script', source = 'await new Promise((end) => setTimeout(end, 3000))' }]\n";

fn spawn(scratch: &Scratch, words: &str) -> Child {
    fs::create_dir(scratch.path("tmp")).unwrap();
    let mut command = common::command();
    command.current_dir(scratch.root()).env("TMPDIR", scratch.path("tmp")).args(words.split(' '));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Waits for the command, which must leave no process and no profile.
fn finish(scratch: &Scratch, child: Child) -> Ended {
    let ended = child.wait_with_output().unwrap().into();
    assert_eq!(processes_using(&scratch.path("tmp")), [0; 0]);
    assert_eq!(fs::read_dir(scratch.path("tmp")).unwrap().count(), 0);
    ended
}

fn statuses(scratch: &Scratch) -> Vec<String> {
    let results = scratch.json("out.json");
    results["cases"].as_array().unwrap().iter().map(|case| case["status"].as_str().unwrap().into()).collect()
}

/// A run that has finished its first case, and hangs in both of its browsers: the one that `-j 1`
/// asks for, and the one for cases that wait.
fn hanging_run() -> (Scratch, Child) {
    let [hang, too] = ["hang", "hang-too"].map(|id| SLOW.replace("slow", id).replace("3000", "1e6"));
    // It has the same needs as the others, or it would run before them.
    let last = SLOW.replace("slow", "last").replace("3000", "0");
    let scratch = Scratch::new().with("a.toml", [SLOW, &hang, &too, &last].concat());
    let child = spawn(&scratch, "run --suite a.toml --impl chromium -j 1 --timeout 600 --json out.json");
    assert!(eventually(|| scratch.path("out.json").exists()));
    // The browser that ran the first case must have reached its next.
    std::thread::sleep(std::time::Duration::from_secs(2));
    (scratch, child)
}

fn an_interrupt_keeps_finished_cases() {
    let (scratch, child) = hanging_run();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let ended = finish(&scratch, child);
    assert!(ended.code == Some(2) && ended.stderr.contains("interrupted"), "{ended:?}");
    assert_eq!(statuses(&scratch), ["pass"]);
    assert_eq!(scratch.json("out.json")["complete"], false);
}

fn a_killed_browser_costs_one_case() {
    let (scratch, child) = hanging_run();
    for process in processes_using(&scratch.path("tmp")) {
        // It may have gone with its parent.
        let _ = kill_process(Pid::from_raw(process).unwrap(), Signal::KILL);
    }
    assert_eq!(finish(&scratch, child).code, Some(1));
    assert_eq!(statuses(&scratch), ["pass", "crash", "crash", "pass"]);
}

fn an_interrupted_fuzzer_writes_its_summary() {
    let scratch = Scratch::new();
    let child = spawn(&scratch, "fuzz --time 600 --json out.json");
    // Its workers start after its signal handler.
    assert!(eventually(|| fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() > 3));
    std::thread::sleep(std::time::Duration::from_secs(3));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let ended = finish(&scratch, child);
    let summary = scratch.json("out.json");
    assert!(summary["documents"].as_u64() > Some(0), "{ended:?}");
    assert!(summary["interrupted"] == true && summary["complete"] == false, "{summary}");
    assert!(ended.code == Some(2) && ended.stdout.contains("0 findings"), "{ended:?}");
}

fn a_closed_pipe_keeps_the_results() {
    let scratch = Scratch::new();
    let mut child = spawn(&scratch, "run --json out.json");
    drop(child.stdout.take());
    let ended = finish(&scratch, child);
    assert!(ended.code == Some(2) && ended.stderr.contains("cannot write to standard output"), "{ended:?}");
    assert_eq!(scratch.json("out.json")["complete"], true);
}

fn an_unwritable_file_keeps_the_verdicts() {
    let scratch = Scratch::new().with("a.toml", case("a", r#"["t"]"#));
    for (file, cause) in [("/dev/full", "No space left"), ("a.toml/out.json", "cannot write a.toml/out.json")]
    {
        let ended = scratch.run(&format!("run --suite a.toml --json {file}"), 2);
        assert!(ended.stderr.contains(cause) && ended.stdout.contains("0 unexpected"), "{ended:?}");
    }
}

/// Unlike permissions, a file in the way stops root too.
fn an_unwritable_folder_is_named() {
    let scratch = Scratch::new().with("file", "");
    scratch.run("run form-becomes-tool --json a.json", 0);
    for command in ["report a.json", "export --format plain"] {
        let ended = scratch.run(&format!("{command} --out file/out"), 2);
        assert!(ended.stderr.contains("cannot write file/out/"), "{ended:?}");
    }
}

fn a_finding_that_cannot_be_written_is_printed() {
    let scratch = Scratch::new().with("file", "").with("a.html", PAGE.replace("input", "select"));
    let ended = scratch.run("reduce a.html --impl chromium --out file/out --json out.json", 2);
    assert!(
        ended.stderr.contains("cannot write file/out/") && ended.stdout.contains("[[case]]"),
        "{ended:?}"
    );
    assert_eq!(scratch.json("out.json")["findings"].as_array().unwrap().len(), 1);
}

fn watching_outlasts_a_broken_polyfill() {
    watch_in("chromium", Scratch::new());
}

pub fn watching_in_jsdom() -> Trial {
    requiring("faults::watching_in_jsdom", common::node_module("jsdom"), |jsdom| {
        watch_in("jsdom", Scratch::new().with_packages(&jsdom));
        Ok(())
    })
}

fn watch_in(host: &str, project: Scratch) {
    let listing =
        |name| format!("document.modelContext = {{ getTools: async () => [{{ name: '{name}' }}] }};");
    let scratch = project.with("cases.toml", case("good", r#"["t"]"#)).with("mine.js", listing("u"));
    let command = format!("run --suite cases.toml --impl {host} --polyfill mine.js --watch --json out.json");
    let mut child = spawn(&scratch, &command);
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut next_round =
        || notes.by_ref().take_while(|line| !line.starts_with("Waiting")).collect::<String>();
    next_round();
    assert_eq!(statuses(&scratch), ["fail"]);
    scratch.write("mine.js", "throw new Error('half written')");
    assert!(next_round().contains("half written"));
    scratch.write("mine.js", listing("t"));
    next_round();
    assert_eq!(statuses(&scratch), ["pass"]);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(finish(&scratch, child).code, Some(0));
}
