//! Chromium's command line.

use std::path::Path;
use std::process::Command;

use crate::Launch;
use crate::arguments::listed;

const QUIET: &[&str] = &[
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-crash-reporter",
    "--disable-default-apps",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--disable-sync",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--lang=en-US",
    "--mute-audio",
    "--no-first-run",
    "--password-store=basic",
    "--use-mock-keychain",
];

/// Nothing may be put off or dropped because the tab is unseen, new or busy.
const PROMPT: &[&str] = &[
    "--allow-pre-commit-input",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-hang-monitor",
    "--disable-ipc-flooding-protection",
    "--disable-popup-blocking",
    "--disable-renderer-backgrounding",
];

/// With every frame in the tab's process, the preload script reaches them all.
const ONE_PROCESS: &str = "--disable-site-isolation-trials";

/// Otherwise the preload script runs in a frame only when some script first touches it.
const PRELOAD_AT_ONCE: &str = "forceMainWorldInitialization=true";

/// The first would have the full browser ask a server about every form, which halves its speed.
const DISABLED_FEATURES: &[&str] = &[
    "AutofillServerCommunication",
    "BackForwardCache",
    "DeferRendererTasksAfterInput",
    "IsolateSandboxedIframes",
    "PaintHolding",
    "RenderDocument",
    "Translate",
];

/// Chromium passes over the names that it does not know.
const WEBMCP_FEATURES: &[&str] = &["WebMCP", "WebMCPTesting", "DeclarativeWebmcp", "DevToolsWebMCPSupport"];

/// A socket's path holds about 104 bytes, and Chromium adds up to 45 to its temporary folder's.
const LONGEST_TEMPORARY_PATH: usize = 56;

pub(super) fn command(launch: &Launch<'_>, profile: &Path) -> Command {
    let mut command = Command::new(launch.program);
    command.arg(if launch.is_visible { "--auto-open-devtools-for-tabs" } else { "--headless" });
    // Of two switches with one name Chromium reads the last, so what must hold comes after the user's.
    command.args(QUIET).args(PROMPT).args(launch.arguments);
    command.arg(ONE_PROCESS).args(lists(launch)).args(confinement(launch.port));
    command.arg(format!("--user-data-dir={}", profile.display()));
    if profile.as_os_str().len() > LONGEST_TEMPORARY_PATH {
        command.current_dir(profile).env("TMPDIR", ".");
    }
    #[cfg(unix)]
    if rustix::process::geteuid().is_root() {
        command.arg("--no-sandbox");
    }
    command.arg("about:blank");
    command
}

/// The switches that hold lists, with our items and the user's. The user has the last word on a feature.
fn lists(launch: &Launch<'_>) -> [String; 3] {
    let (on, off) = if launch.native { (WEBMCP_FEATURES, &[][..]) } else { (&[][..], WEBMCP_FEATURES) };
    let switch = |name: &str, ours: &[&str], opposite: Option<&str>| {
        let overruled = opposite.map_or(Vec::new(), |opposite| listed(launch.arguments, opposite));
        let ours = ours.iter().copied().filter(|item| !overruled.contains(item));
        format!("--{name}={}", ours.chain(listed(launch.arguments, name)).collect::<Vec<_>>().join(","))
    };
    [
        switch("enable-features", on, Some("disable-features")),
        switch("disable-features", &[DISABLED_FEATURES, off].concat(), Some("enable-features")),
        switch("blink-settings", &[PRELOAD_AT_ONCE], None),
    ]
}

/// Everything but our server goes to our server as a proxy, which refuses it. A rule on host names
/// alone would leave the machine's other loopback ports open.
fn confinement(port: u16) -> [String; 7] {
    [
        format!("--proxy-server=http://127.0.0.1:{port}"),
        format!("--proxy-bypass-list=<-loopback>;127.0.0.1:{port}"),
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1".into(),
        "--disable-quic".into(),
        // It reaches only our own proxy, so no certificate that it sees could be a public one.
        "--ignore-certificate-errors".into(),
        // The headless shell reads the first spelling and the full browser the second.
        "--force-webrtc-ip-handling-policy=disable_non_proxied_udp".into(),
        "--webrtc-ip-handling-policy=disable_non_proxied_udp".into(),
    ]
}
