//! Finding and starting browsers as users have them.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde_json::json;
use webmcp_conform::browser::{Api, Browser, BrowserConfig, Engine};
use webmcp_conform::testing::Trial;

use crate::common::{self, Ended, PATIENCE, Scratch};
use crate::{logged, needing, trial};

/// What Chromium logs where it may not make its sandbox, and then a helper that outlives it.
const REFUSED_SANDBOX: &str = "echo '[1:1:FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox!' >&2
echo '[2:2:ERROR:file_io_posix.cc(145)] a harmless complaint' >&2";

pub fn trials() -> Vec<Trial> {
    let full = ["chromium", "google-chrome"].map(|name| Engine::Chromium.locate(Some(Path::new(name))));
    let full = full.into_iter().reduce(Result::or).expect("there are two");
    vec![
        needing(
            "the_full_browser_starts_with_a_long_tmpdir",
            full,
            the_full_browser_starts_with_a_long_tmpdir,
        ),
        trial(Engine::Chromium, "a_refused_browser_gives_way", |_| a_refused_browser_gives_way()),
        trial(Engine::Chromium, "arguments_join_our_own", |_| arguments_join_our_own()),
        trial(Engine::Chromium, "arguments_are_recorded", |_| arguments_are_recorded()),
        common::trial("a_failed_start_shows_the_fatal_line", a_failed_start_shows_the_fatal_line),
        common::trial("a_snap_gets_a_profile_that_it_can_read", a_snap_gets_a_profile_that_it_can_read),
        common::trial("no_argument_lifts_the_network_block", no_argument_lifts_the_network_block),
    ]
}

/// A folder with a shell script in it that can be run.
fn with_program(name: &str, script: &str) -> Scratch {
    let scratch = Scratch::new().with(name, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(scratch.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    scratch
}

/// Lists the tools of one form.
fn tools(arguments: &[&str], variable: &str, value: impl AsRef<std::ffi::OsStr>) -> Ended {
    let scratch = Scratch::new().with("page.html", "<form toolname=found tooldescription=d></form>");
    let mut command = common::command();
    command.current_dir(scratch.root()).args(["tools", "page.html", "--timeout", "90"]).args(arguments);
    command.env_remove("CHROME_PATH").env(variable, value).output().unwrap().into()
}

fn the_full_browser_starts_with_a_long_tmpdir(program: PathBuf) {
    let scratch = Scratch::new();
    let long = scratch.path(&"long".repeat(30));
    fs::create_dir(&long).unwrap();
    let ended = tools(&["--browser", program.to_str().unwrap()], "TMPDIR", &long);
    assert!(ended.stdout.contains("found"), "{ended:?}");
    assert_eq!(fs::read_dir(long).unwrap().count(), 0);
}

fn a_refused_browser_gives_way() {
    let scratch = with_program("chromium-headless-shell", &format!("touch \"$0.tried\"\n{REFUSED_SANDBOX}"));
    let path = format!("{}:{}", scratch.root().display(), std::env::var("PATH").unwrap());
    let ended = tools(&["--impl", "chromium"], "PATH", path);
    assert!(ended.stdout.contains("found"), "{ended:?}");
    assert!(scratch.path("chromium-headless-shell.tried").exists());
}

/// No other browser is tried in place of one that the user named.
fn a_failed_start_shows_the_fatal_line() {
    let scratch = with_program("chrome", REFUSED_SANDBOX);
    let ended = tools(&["--impl", "chromium"], "CHROME_PATH", scratch.path("chrome"));
    assert_eq!(ended.code, Some(2));
    assert!(ended.stderr.contains("No usable sandbox!") && !ended.stderr.contains("harmless"), "{ended:?}");
    let ended = tools(&["--impl", "chromium"], "CHROME_PATH", scratch.path("gone"));
    assert!(ended.stderr.contains("gone, which CHROME_PATH names"), "{ended:?}");
}

fn a_snap_gets_a_profile_that_it_can_read() {
    let home = with_program(
        "firefox",
        "# Ubuntu's script ends with: exec /snap/bin/firefox \"$@\"\necho \"$@\" >&2",
    );
    let ended = tools(&["--browser", home.path("firefox").to_str().unwrap()], "HOME", home.root());
    let folder = home.path("snap/firefox/common");
    assert!(ended.stderr.contains(&format!("--profile {}/", folder.display())), "{ended:?}");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
}

fn arguments_join_our_own() {
    let arguments = ["--user-agent=mine", "--enable-features=NoSuchFeature"].map(String::from);
    let config = BrowserConfig::locate(Engine::Chromium, None, Api::Native).unwrap();
    let mut browser = Browser::start(config.with_arguments(&arguments).unwrap()).unwrap();
    let log = logged(&mut browser, "log(navigator.userAgent); log('modelContext' in document)", PATIENCE);
    assert_eq!(log, Ok(vec![json!("mine"), json!(true)]));
}

fn arguments_are_recorded() {
    let scratch = Scratch::new();
    scratch.run("run form-becomes-tool -j1 --timeout 90 --browser-arg --mute-audio --json results.json", 0);
    assert_eq!(
        scratch.json("results.json")["arguments"],
        json!(["--browser-arg=--mute-audio", "--timeout", "90"])
    );
}

fn no_argument_lifts_the_network_block() {
    let scratch = with_program("browser", "touch started");
    for (engine, argument) in [
        ("chromium", "--no-proxy-server"),
        ("chromium", "-Proxy-Bypass-List=*"),
        ("chromium", "--host-resolver-rules="),
        ("chromium", "--"),
        ("firefox", "-P"),
        ("firefox", "--profile=."),
        ("webkit", "--ignore-host=localhost"),
    ] {
        let ended =
            scratch.run(&format!("run --impl {engine} --browser ./browser --browser-arg={argument}"), 2);
        assert!(ended.stderr.contains(&format!("--browser-arg {argument} is ")), "{ended:?}");
    }
    assert!(!scratch.path("started").exists());
}
