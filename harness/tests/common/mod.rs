//! What the integration tests share. Each uses only a part.
#![allow(dead_code, unused_imports)]

mod scratch;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Result, ensure};
use webmcp_conform::Info;
use webmcp_conform::browser::{Api, Browser, BrowserConfig, Engine, Polyfill};
use webmcp_conform::testing::Trial;

pub use self::scratch::Scratch;

/// Long enough that no loaded machine meets it.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A file that `npm ci` installs.
pub fn node_module(path: &str) -> Result<PathBuf> {
    let file = repository("node_modules").join(path);
    ensure!(file.exists(), "node_modules/{path} is missing; run npm ci");
    Ok(file)
}

pub fn polyfill_file() -> Result<PathBuf> {
    node_module("@mcp-b/webmcp-polyfill/dist/index.iife.js")
}

pub fn polyfill() -> Result<Api> {
    Ok(Api::Polyfill(Polyfill::load(&polyfill_file()?)?))
}

pub fn chromium() -> Result<PathBuf> {
    Engine::Chromium.locate(None)
}

/// The browser of this family that the machine has.
pub fn start(engine: Engine, api: Api) -> Result<Browser> {
    Browser::start(BrowserConfig::locate(engine, None, api)?)
}

/// `FOLDER/PREFIXchromium-156.toml`, for the browser that is or hosts this implementation.
pub fn expectations(folder: &str, prefix: &str, info: &Info) -> Result<PathBuf> {
    let browser = info.host.clone().unwrap_or_else(|| info.to_string()).replace(' ', "-");
    let name = format!("{folder}/{prefix}{}.toml", browser.split('.').next().unwrap_or_default());
    ensure!(repository(&name).exists(), "there is no {name}");
    Ok(repository(&name))
}

/// The binary under test.
pub fn command() -> Command {
    Command::new(env!("CARGO_BIN_EXE_webmcp-conform"))
}

/// How a command ended.
#[derive(Debug)]
pub struct Ended {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ended {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the command writes UTF-8");
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

/// Runs the binary in a folder.
pub fn run_in(folder: &Path, arguments: &[&str]) -> Ended {
    command().current_dir(folder).args(arguments).output().expect("the binary starts").into()
}

/// A test that fails by panicking.
pub fn trial(name: &str, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

/// The ids of the processes that have the folder among their arguments. It needs /proc.
pub fn processes_using(folder: &Path) -> Vec<i32> {
    let pattern = folder.to_str().unwrap();
    let mentions = |process: &fs::DirEntry| {
        fs::read(process.path().join("cmdline"))
            .is_ok_and(|line| String::from_utf8_lossy(&line).contains(pattern))
    };
    let processes = fs::read_dir("/proc").unwrap().flatten().filter(mentions);
    processes.filter_map(|process| process.file_name().to_str()?.parse().ok()).collect()
}

pub fn eventually(condition: impl Fn() -> bool) -> bool {
    let deadline = Instant::now() + PATIENCE;
    while !condition() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(50));
    }
    condition()
}

/// A trial for each function, named after it. Those after `with_chromium:` need the browser.
#[macro_export]
macro_rules! trials {
    ($($plain:ident),* $(; with_chromium: $($browser:ident),*)?) => {
        pub fn trials() -> Vec<webmcp_conform::testing::Trial> {
            let name = |test| format!("{}::{test}", module_path!().rsplit("::").next().unwrap());
            vec![
                $($crate::common::trial(&name(stringify!($plain)), $plain),)*
                $($(webmcp_conform::testing::requiring(name(stringify!($browser)), $crate::common::chromium(), |_| {
                    $browser();
                    Ok(())
                }),)*)?
            ]
        }
    };
}
