//! Which WebDriver server to use, and how one is started.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fmt};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Map, Value, json};
use url::Url;

use super::display::Display;
use crate::process::{Process, Profile};

/// Stands for the port in a server's command.
const PORT: &str = "{port}";

/// Keeps a GTK browser on the virtual screen, off the user's desktop services, and from drawing with OpenGL.
const GTK_ENVIRONMENT: [(&str, &str); 7] = [
    ("GDK_BACKEND", "x11"),
    ("DBUS_SESSION_BUS_ADDRESS", "disabled:"),
    ("DBUS_SYSTEM_BUS_ADDRESS", "disabled:"),
    ("NO_AT_BRIDGE", "1"),
    ("GSETTINGS_BACKEND", "memory"),
    ("WEBKIT_DISABLE_COMPOSITING_MODE", "1"),
    ("WEBKIT_SKIA_ENABLE_CPU_RENDERING", "1"),
];

const WEBKIT_ARGUMENTS: [&str; 3] = [
    "--automation",
    "--javascript-can-open-windows-automatically=true",
    // The page driver learns of a form's request from this API, which WebKitGTK 2.50 has turned off.
    "--features=+NavigationAPI",
];

/// A server of classic WebDriver, and what to ask it for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WebDriverServer {
    /// Capabilities for each session, besides the harness's own.
    pub capabilities: Map<String, Value>,
    /// Whether to go on with a browser whose pages cannot be kept from the network.
    pub allows_network: bool,
    location: Location,
}

#[derive(Clone, Debug)]
enum Location {
    Address(Url),
    Command { program: PathBuf, arguments: Vec<String> },
}

/// The processes that were started for a server. They end when it is dropped.
pub(super) struct Started {
    pub process: Process,
    display: Option<Display>,
}

impl WebDriverServer {
    /// An `http://` address, or a command. A command gets its port in place of `{port}`, or else as `--port=N`.
    pub fn parse(text: &str) -> Result<Self> {
        if let Some(url) = Url::parse(text).ok().filter(Url::has_host) {
            ensure!(url.scheme() == "http", "a WebDriver server's address must start with http://");
            return Ok(Self::at(Location::Address(url)));
        }
        // A path may hold spaces and backslashes.
        let words = if Path::new(text).is_file() { Some(vec![text.into()]) } else { shlex::split(text) };
        let words = words.context("a quotation mark is not closed")?;
        let (name, arguments) = words.split_first().context("it names no address and no program")?;
        let program = which::which(name).map_err(|_| anyhow!("there is no program to run at {name}"))?;
        Ok(Self::at(Location::Command { program, arguments: arguments.into() }))
    }

    /// WebKitGTK's server, which starts its MiniBrowser with these arguments.
    pub(crate) fn webkit(program: &Path, browser_arguments: &[String]) -> Self {
        let mut server = Self::at(Location::Command { program: program.into(), arguments: Vec::new() });
        let arguments = [&WEBKIT_ARGUMENTS.map(String::from), browser_arguments].concat();
        server.capabilities.insert("webkitgtk:browserOptions".into(), json!({ "args": arguments }));
        server
    }

    fn at(location: Location) -> Self {
        Self { capabilities: Map::new(), allows_network: false, location }
    }

    /// The server's address, once it listens there.
    pub(super) fn reach(&self, deadline: Instant) -> Result<(String, Option<Started>)> {
        match &self.location {
            Location::Address(url) => {
                TcpStream::connect(&*url.socket_addrs(|| None)?).context("nothing listens there")?;
                Ok((url.to_string(), None))
            }
            Location::Command { program, arguments } => {
                let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
                let mut started = start(program, arguments, port, deadline)?;
                let connects = |_: &str| TcpStream::connect((Ipv4Addr::LOCALHOST, port)).ok();
                let listening = started.process.wait_until(deadline, connects);
                listening.map_err(|error| anyhow!("{error}{}", started.last_words()))?;
                Ok((format!("http://127.0.0.1:{port}"), Some(started)))
            }
        }
    }
}

impl fmt::Display for WebDriverServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            Location::Address(url) => url.fmt(f),
            Location::Command { program, .. } => program.display().fmt(f),
        }
    }
}

impl Started {
    /// What the server or its browser last said, and the usual cause if that applies.
    pub fn last_words(&self) -> String {
        let has_screen = self.display.is_some()
            || ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(|name| env::var_os(name).is_some());
        let lacks_screen = cfg!(target_os = "linux") && !has_screen;
        self.process.last_words() + if lacks_screen { "; there is no display, so install Xvfb" } else { "" }
    }
}

fn start(program: &Path, arguments: &[String], port: u16, deadline: Instant) -> Result<Started> {
    let (profile, display) = (Profile::create(program)?, Display::start(deadline)?);
    let mut command = Command::new(program);
    command.args(arguments.iter().map(|argument| argument.replace(PORT, &port.to_string())));
    if !arguments.iter().any(|argument| argument.contains(PORT)) {
        command.arg(format!("--port={port}"));
    }
    if let Some(display) = &display {
        command.env("DISPLAY", &display.name).env_remove("WAYLAND_DISPLAY").envs(GTK_ENVIRONMENT);
        command.env("HOME", profile.path()).env("XDG_RUNTIME_DIR", profile.path());
    }
    Ok(Started { process: profile.spawn(command)?, display })
}
