//! What helps an implementer to find a fault: the log, coverage, DevTools, and a polyfill that loops.

use std::time::{Duration, Instant};

use webmcp_conform::browser::{Chromium, Launch, Server, Session};
use webmcp_conform::testing::{Trial, requiring};
use webmcp_conform::{LogKind, Results, RunError, Scenario, Status};

use crate::common::{self, Ended, PATIENCE, Scratch};

/// It throws on line 6 if a form has a title. A wide character comes first, so that offsets in bytes would be wrong.
const POLYFILL: &str = r#"const wide: string = "😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀";
function describe(form: HTMLFormElement) {
  if (form.hasAttribute("tooltitle")) {
    for (let line = 0; line < 99; line++) console.log(line, wide.repeat(99));
    console.warn("no titles yet", { form: 1 });
    throw new TypeError("titles are not supported");
  }
  return { name: form.getAttribute("toolname") };
}
(document as any).modelContext = {
  getTools: async () => [...document.forms].map(describe),
  executeTool() {
    return "only the harness's own samples call this";
  },
};
"#;

const SUITE: &str = r#"
    rule = [{ id = "r", level = "fidelity", text = "Forms are tools.", sources = ["this test"] }]
    case = [
      { id = "plain", rule = "r", title = "t", html = "<form toolname=a>", expect = { "/names" = '["a"]' } },
      { id = "twice", rule = "r", title = "t", html = "<form toolname=b>", expect = { "/names" = '["b"]' } },
      { id = "titled", rule = "r", title = "t", html = "<form toolname=a tooltitle=b>", expect = { "/names" = '["a"]' } },
    ]
"#;

pub fn trials() -> Vec<Trial> {
    let tests: [(&str, fn()); 5] = [
        ("a_failure_keeps_its_log", a_failure_keeps_its_log),
        (
            "coverage_is_of_the_sources_and_the_selected_cases",
            coverage_is_of_the_sources_and_the_selected_cases,
        ),
        ("a_loop_at_load_is_the_polyfills_fault", a_loop_at_load_is_the_polyfills_fault),
        ("what_cannot_be_done_is_refused", what_cannot_be_done_is_refused),
        ("only_a_browser_for_debugging_pauses", only_a_browser_for_debugging_pauses),
    ];
    let trial = |(name, test): (&str, fn())| {
        requiring(
            format!("debugging::{name}"),
            common::chromium().and(common::node_module("esbuild")),
            move |_| {
                test();
                Ok(())
            },
        )
    };
    tests.map(trial).into()
}

/// Runs in the repository, where esbuild is found. `@` stands for the scratch folder.
fn run(scratch: &Scratch, arguments: &str) -> Ended {
    scratch.write("polyfill.ts", POLYFILL);
    scratch.write("suite.toml", SUITE);
    let words = format!("run -j1 --polyfill @/polyfill.ts --suite @/suite.toml {arguments}");
    let words: Vec<_> =
        words.split(' ').map(|word| word.replace('@', scratch.root().to_str().unwrap())).collect();
    common::run_in(&common::repository(""), &Vec::from_iter(words.iter().map(String::as_str)))
}

fn a_failure_keeps_its_log() {
    let scratch = Scratch::new();
    let ended = run(&scratch, "--json @/results.json");
    assert!(ended.stdout.contains("load: listing-failed: TypeError: titles are not supported"), "{ended:?}");
    let cases = Results::load(&scratch.path("results.json")).unwrap().cases;
    assert_eq!((cases[0].status, cases[2].status), (Status::Pass, Status::Fail));
    assert_eq!(cases[0].log, []);
    let of_kind = |kind| Vec::from_iter(cases[2].log.iter().filter(|line| line.kind == kind));
    assert_eq!(of_kind(LogKind::Warning)[0].text, r#"no titles yet {"form":1}"#);
    assert_eq!(of_kind(LogKind::ListingFailed)[0].stack[0], "at describe (polyfill.ts:6:11)");
    assert_eq!(of_kind(LogKind::Log).len(), 10);
    assert!(cases[2].log.iter().all(|line| line.text.chars().count() <= 501));
}

fn coverage_is_of_the_sources_and_the_selected_cases() {
    let scratch = Scratch::new();
    let ended = run(&scratch, "--coverage @/lcov.info plain twice");
    assert_eq!(ended.code, Some(0), "{ended:?}");
    let lcov = scratch.read("lcov.info");
    assert!(lcov.contains("polyfill.ts\nDA:1,") && lcov.ends_with("end_of_record\n"), "{lcov}");
    let count = |line: u32| -> u32 {
        lcov.lines().find_map(|record| record.strip_prefix(&format!("DA:{line},"))).unwrap().parse().unwrap()
    };
    // Each case lists its one form twice.
    assert_eq!([3, 4, 6, 8, 13].map(count), [4, 0, 0, 4, 0], "{lcov}");
}

fn a_loop_at_load_is_the_polyfills_fault() {
    let ended = Scratch::new().with("loop.js", "for (;;);").run("run -j1 --polyfill loop.js --timeout 2", 2);
    assert!(
        ended.stderr.contains("the polyfill loop.js did not finish loading a small page within 2s"),
        "{ended:?}"
    );
}

fn what_cannot_be_done_is_refused() {
    let scratch = Scratch::new().with("p.js", "// mine");
    // Any program that exists will do for Firefox, since it is never started.
    for (words, cause) in [
        ("run --polyfill p.js --coverage p.js", "would replace a file"),
        (
            "run --polyfill p.js --impl firefox --browser cargo --coverage lcov.info",
            "only Chromium can record coverage",
        ),
        ("debug review", "no case has the id `review`"),
        ("debug review-pending --impl firefox --browser cargo", "only Chrome, Chromium and Edge"),
    ] {
        let ended = scratch.run(words, 2);
        assert!(ended.stderr.contains(cause), "{ended:?}");
    }
    assert_eq!(scratch.read("p.js"), "// mine");
}

/// The machine may have no screen, so this one is headless after all.
fn only_a_browser_for_debugging_pauses() {
    let (server, program, headless) =
        (Server::start().unwrap(), common::chromium().unwrap(), ["--headless".into()]);
    for is_visible in [false, true] {
        let mut launch = Launch::new(&program, server.port());
        (launch.is_visible, launch.arguments) = (is_visible, &headless);
        let (mut browser, deadline) = (Chromium::launch(&launch).unwrap(), Instant::now() + PATIENCE);
        browser.open_tab("", deadline).unwrap();
        browser.navigate(&server.serve(&Scenario::page("")), deadline).unwrap();
        let deadline = if is_visible { Instant::now() + Duration::from_secs(1) } else { deadline };
        let expected = if is_visible { Err(RunError::Timeout) } else { Ok("ran".into()) };
        assert_eq!(browser.evaluate("debugger; 'ran'", deadline), expected);
    }
}
