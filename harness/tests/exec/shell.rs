//! Adapters that are a line of POSIX shell: odd replies, odd pipes and failed handshakes.

use std::fs;
use std::time::Instant;

use webmcp_conform::exec::{Config, Exec};
use webmcp_conform::testing::Trial;
use webmcp_conform::{Implementation, Observation, RunError, Scenario};

use crate::faults::{MOMENT, PATIENCE, start};
use crate::{conform, trial};

pub const HELLO: &str =
    r#"read -r _; echo '{"id":1,"protocol":1,"name":"sh","version":"1","capabilities":["tools"]}'"#;

/// A command, and part of what the harness says about it.
const BAD_HANDSHAKES: &[(&str, &str, &str)] = &[
    ("empty", " ", "is empty"),
    ("missing", "./no-such-adapter", "no-such-adapter"),
    ("exits", "echo no licence >&2; exit 7", "7) without replying\nstderr: no licence"),
    ("silent", "echo compiling >&2; sleep 600", "--start-timeout\nstderr: compiling"),
    ("banner", "echo Welcome; cat", "stdout: Welcome"),
    ("echo", "cat", "missing field `name`"),
    ("floods", "yes", "not a JSON object"),
    (
        "newer",
        r#"echo '{"id":1,"protocol":2}'; cat"#,
        "speaks protocol 2, and this release speaks protocol 1",
    ),
    (
        "unknown_capability",
        r#"echo '{"id":1,"protocol":1,"name":"a","version":"1","capabilities":["tool"]}'; cat"#,
        "unknown variant `tool`, expected one of `tools`",
    ),
];

pub fn trials() -> Vec<Trial> {
    let handshakes = BAD_HANDSHAKES.iter().map(|&(name, command, message)| {
        trial(&format!("handshake::{name}"), move || {
            let started = Instant::now();
            let (status, output) = conform(&["run", "--exec", command]);
            assert_eq!(status, 2, "{output}");
            assert!(output.contains(message), "{output}");
            assert!(started.elapsed() < PATIENCE / 2);
        })
    });
    let others = [
        trial("shell::errors_keep_the_process", errors_keep_the_process),
        trial("shell::replies_as_other_systems_write_them", replies_as_other_systems_write_them),
        trial("shell::a_request_is_one_line_to_any_reader", a_request_is_one_line_to_any_reader),
        trial("shell::a_full_input_pipe_times_out", a_full_input_pipe_times_out),
        trial("shell::an_exit_shows_through_an_open_pipe", an_exit_shows_through_an_open_pipe),
        trial("shell::it_may_tidy_up_at_the_end", it_may_tidy_up_at_the_end),
        trial("shell::failed_restarts_are_given_up", failed_restarts_are_given_up),
        trial("shell::smoke_names_the_first_thing_wrong", smoke_names_the_first_thing_wrong),
    ];
    handshakes.chain(others).map(|trial| trial.with_ignored_flag(cfg!(not(unix)))).collect()
}

/// An adapter that gives these replies, whatever it is asked.
fn replying(replies: &[&str]) -> String {
    replies.iter().fold(HELLO.into(), |script, reply| format!("{script}; read -r _; printf '{reply}\\n'"))
}

fn ask(exec: &mut Exec) -> Result<Observation, RunError> {
    exec.run(&Scenario::page(""), Instant::now() + PATIENCE)
}

fn errors_keep_the_process() {
    let mut exec = start(&replying(&[
        r#"{"id":2,"error":"too deep"}"#,
        r#"{"id":3,"error":"no shadow DOM","status":"skip"}"#,
        r#"{"id":4,"error":"lost the engine","status":"crash"}"#,
        r#"{"id":5}"#,
        r#"{"id":6,"tools":[]}"#,
    ]));
    assert_eq!(ask(&mut exec), Err(RunError::Protocol("too deep".into())));
    assert_eq!(ask(&mut exec), Err(RunError::Unsupported("no shadow DOM".into())));
    assert_eq!(ask(&mut exec), Err(RunError::Crash("lost the engine".into())));
    assert!(ask(&mut exec).unwrap_err().to_string().contains("neither `tools` nor `error`"));
    assert_eq!(ask(&mut exec), Ok(Observation::default()));
}

fn replies_as_other_systems_write_them() {
    let replies = [
        r#"\357\273\277{"id":2,"tools":[]}\r\n\r"#,
        r#"{"id":3,"tools":[],"trace":null,"error":null,"took":3}"#,
    ];
    let mut exec = start(&replying(&replies));
    assert_eq!([ask(&mut exec), ask(&mut exec)], [Ok(Observation::default()), Ok(Observation::default())]);
}

fn a_request_is_one_line_to_any_reader() {
    let mut exec = start(&format!(r#"{HELLO}; read -r line; printf %s "$line" >&2"#));
    let error =
        exec.run(&Scenario::page("\n\r\u{85}\u{2028}\u{2029}"), Instant::now() + PATIENCE).unwrap_err();
    assert!(error.to_string().contains(r#""html":"\n\r\u0085\u2028\u2029""#), "{error}");
}

fn a_full_input_pipe_times_out() {
    let mut exec = start(&format!("{HELLO}; sleep 600"));
    let started = Instant::now();
    assert_eq!(exec.run(&Scenario::page("x".repeat(1 << 20)), started + MOMENT), Err(RunError::Timeout));
    assert!(started.elapsed() < PATIENCE / 2);
}

fn an_exit_shows_through_an_open_pipe() {
    let error = ask(&mut start(&format!("{HELLO}; sleep 600 & exit 4"))).unwrap_err();
    assert!(error.to_string().contains("4) without replying"), "{error}");
}

fn it_may_tidy_up_at_the_end() {
    let folder = tempfile::tempdir().unwrap();
    let note = folder.path().join("note");
    drop(start(&format!("{HELLO}; read -r _; : > '{}'", note.display())));
    assert!(note.exists());
}

fn failed_restarts_are_given_up() {
    let folder = tempfile::tempdir().unwrap();
    let starts = folder.path().join("starts");
    let command = format!(
        "f='{}'; test -e \"$f\"; old=$?; echo >> \"$f\"; test $old = 0 && exit 5; {HELLO}",
        starts.display()
    );
    let mut exec = Exec::start(Config::new(command)).unwrap();
    let errors: Vec<_> = (0..10).map(|_| ask(&mut exec).unwrap_err().to_string()).collect();
    assert!(errors[9].contains("on a restart") && errors[9].contains("5) without replying"), "{errors:?}");
    assert_eq!(fs::read_to_string(starts).unwrap().lines().count(), 4);
}

fn smoke_names_the_first_thing_wrong() {
    let misspelt =
        r#""tools":[{"name":"search","description":"Search","input_schema":{"properties":{"q":{}}}}]"#;
    let (second, third) = (format!(r#"{{"id":3,{misspelt}}}"#), format!(r#"{{"id":4,{misspelt}}}"#));
    let (status, output) =
        conform(&["smoke", "--exec", &replying(&[r#"{"id":2,"tools":[]}"#, &second, &third])]);
    assert_eq!(status, 1, "{output}");
    assert!(output.contains("ok    a form becomes a tool\nFAIL  an input becomes a parameter"), "{output}");
    assert!(output.contains("`inputSchema`") && output.matches("FAIL").count() == 1, "{output}");

    let (status, output) = conform(&["smoke", "--exec", &HELLO.replace(r#""tools""#, "")]);
    assert_eq!(status, 1, "{output}");
    assert!(output.contains("every case is skipped"), "{output}");
}
