//! Chromium's command line.

use std::path::Path;
use std::process::Command;

use crate::Launch;

const QUIET: &[&str] = &[
    "--headless",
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
const PRELOAD_AT_ONCE: &str = "--blink-settings=forceMainWorldInitialization=true";

/// The first would have the full browser ask a server about every form, which halves its speed.
const DISABLED_FEATURES: &str = "AutofillServerCommunication,BackForwardCache,DeferRendererTasksAfterInput,IsolateSandboxedIframes,PaintHolding,RenderDocument,Translate";

pub(super) fn command(launch: &Launch<'_>, profile: &Path) -> Command {
    let mut command = Command::new(launch.program);
    command.args(QUIET).args(PROMPT).args([ONE_PROCESS, PRELOAD_AT_ONCE]).args(confinement(launch.port));
    command.arg(format!("--user-data-dir={}", profile.display()));
    if launch.native {
        command.arg("--enable-features=WebMCP,WebMCPTesting,DevToolsWebMCPSupport");
        command.arg(format!("--disable-features={DISABLED_FEATURES}"));
    } else {
        command.arg(format!("--disable-features={DISABLED_FEATURES},WebMCP,WebMCPTesting"));
    }
    #[cfg(unix)]
    if rustix::process::geteuid().is_root() {
        command.arg("--no-sandbox");
    }
    command.arg("about:blank");
    command
}

/// Everything but our server goes to our server as a proxy, which refuses it. A rule on host names
/// alone would leave the machine's other loopback ports open.
fn confinement(port: u16) -> [String; 6] {
    [
        format!("--proxy-server=http://127.0.0.1:{port}"),
        format!("--proxy-bypass-list=<-loopback>;127.0.0.1:{port}"),
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1".into(),
        "--disable-quic".into(),
        // The headless shell reads the first spelling and the full browser the second.
        "--force-webrtc-ip-handling-policy=disable_non_proxied_udp".into(),
        "--webrtc-ip-handling-policy=disable_non_proxied_udp".into(),
    ]
}
