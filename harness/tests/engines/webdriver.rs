//! Any server of classic WebDriver plugs in. ChromeDriver stands for them here.

use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::json;
use webmcp_conform::browser::Engine;
use webmcp_conform::testing::Trial;
use webmcp_conform_system::child::ChildGroup;

use crate::common::{self, Ended, Scratch, eventually};
use crate::needing;

/// Without it, Chromium sends nothing that is for the loopback address to a proxy.
const PROXY_LOOPBACK: &str = "--proxy-bypass-list=<-loopback>";

pub fn trials() -> Vec<Trial> {
    let server = || Engine::Chromium.locate(Some(Path::new("chromedriver")));
    vec![
        needing("a_server_plugs_in_by_its_address", server(), a_server_plugs_in_by_its_address),
        needing(
            "a_browser_that_passes_the_proxy_is_refused",
            server(),
            a_browser_that_passes_the_proxy_is_refused,
        ),
    ]
}

/// Checks the set-up of a headless Chromium behind the server.
fn smoke(server: &str, browser_arguments: &[&str], more: &[&str]) -> Ended {
    let as_root =
        std::os::unix::fs::MetadataExt::uid(&tempfile::tempfile().unwrap().metadata().unwrap()) == 0;
    let always: &[&str] = if as_root { &["--headless", "--no-sandbox"] } else { &["--headless"] };
    let capabilities =
        json!({ "goog:chromeOptions": { "args": ([always, browser_arguments].concat()) } }).to_string();
    let ours = ["smoke", "--timeout", "90", "--webdriver", server, "--capabilities", &capabilities];
    common::run_in(Path::new("."), &[&ours, more].concat())
}

fn a_server_plugs_in_by_its_address(program: PathBuf) {
    let (port, scratch) =
        (TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port(), Scratch::new());
    let mut command = Command::new(program);
    command.arg(format!("--port={port}")).env("TMPDIR", scratch.root()).stdout(Stdio::null());
    let _server = ChildGroup::spawn(&mut command).unwrap();
    assert!(eventually(|| TcpStream::connect(("127.0.0.1", port)).is_ok()));
    let ended = smoke(&format!("http://127.0.0.1:{port}"), &[PROXY_LOOPBACK], &[]);
    assert_eq!(ended.code, Some(0), "{ended:?}");
    assert!(ended.stdout.contains("ok    typing and clicking reach the page"), "{ended:?}");
}

fn a_browser_that_passes_the_proxy_is_refused(program: PathBuf) {
    let server = program.to_str().unwrap();
    let ended = smoke(server, &[], &[]);
    assert_eq!(ended.code, Some(2), "{ended:?}");
    assert!(ended.stderr.contains("could reach the network"), "{ended:?}");
    assert_eq!(smoke(server, &[], &["--allow-network"]).code, Some(0));
}
