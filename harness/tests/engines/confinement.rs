//! A page reaches only the harness's server, and a browser does not outlive the harness.

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::process::Stdio;

use serde_json::json;
use webmcp_conform::browser::{Api, Engine};

use crate::common::{self, PATIENCE, eventually, processes_using};
use crate::{logged, start};

/// Tries each way out to ports of this test's own, and logs how many attempts came to an end.
const ATTEMPTS: &str = r#"
    const ended = (target, ...types) => new Promise((end) => types.forEach((type) => target.addEventListener(type, end)));
    const attempts = ["127.0.0.1", "localhost"].flatMap((host) => {
        const url = `://${host}:${tcp}/`;
        navigator.sendBeacon(`http${url}`);
        const image = Object.assign(new Image(), { src: `http${url}` });
        return [fetch(`http${url}`), fetch(`https${url}`), ended(new WebSocket(`ws${url}`), "close"), ended(image, "error")];
    });
    if (window.RTCPeerConnection) {
        const peer = new RTCPeerConnection({ iceServers: [{ urls: `stun:127.0.0.1:${udp}` }] });
        peer.createDataChannel("");
        await peer.setLocalDescription();
        await Promise.race([ended(peer, "icecandidateerror"), new Promise((end) => setTimeout(end, 500))]);
    }
    log((await Promise.allSettled(attempts)).length);
    log((await fetch("/own")).status);
"#;

pub fn pages_reach_no_other_port(engine: Engine) {
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    let source = format!("const [tcp, udp] = [{tcp_port}, {udp_port}]; {ATTEMPTS}");
    let log = logged(&mut start(engine, Api::Native), &source, PATIENCE);
    assert_eq!(tcp.accept().map(drop).map_err(|error| error.kind()), Err(ErrorKind::WouldBlock));
    assert_eq!(udp.recv(&mut [0; 1500]).map_err(|error| error.kind()), Err(ErrorKind::WouldBlock));
    assert_eq!(log, Ok(vec![json!(8), json!(204)]));
}

pub fn nothing_outlives_a_killed_harness(engine: Engine) {
    let temporary = tempfile::tempdir().unwrap();
    let mut harness = common::command()
        .args(["run", "--timeout", "600", "--impl", engine.name(), "--suite"])
        .arg(common::repository("harness/tests/engines/wait.toml"))
        .env("TMPDIR", temporary.path())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    // The watchdog and the browser.
    let has_started = eventually(|| processes_using(temporary.path()).len() >= 2);
    harness.kill().unwrap();
    harness.wait().unwrap();
    assert!(has_started);
    assert!(eventually(|| processes_using(temporary.path()).is_empty()), "a process is left");
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0, "a profile is left");
}
