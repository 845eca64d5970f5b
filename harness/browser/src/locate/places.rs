//! Where each family of browsers is installed, on every system.

use std::cmp::Reverse;
use std::env;
use std::path::{Path, PathBuf};

use crate::Engine;

/// Where to look for one family, in the order of the fields.
pub(super) struct Places {
    /// What to call the family in an error.
    pub title: &'static str,
    /// The environment variable that names a program outright.
    pub variable: &'static str,
    /// Names on PATH, and absolute paths.
    programs: &'static [&'static str],
    /// Paths below a folder of applications on macOS or Windows, the system's or the user's.
    applications: &'static [&'static str],
    /// Patterns for the builds in Playwright's cache, which is laid out as `NAME-REVISION/PLATFORM/`.
    playwright: &'static [&'static str],
    /// Patterns for the builds in Puppeteer's cache, which is laid out as `NAME/PLATFORM-VERSION/PLATFORM/`.
    puppeteer: &'static [&'static str],
    /// What the program is called in such a build.
    in_build: &'static [&'static str],
}

/// The headless shell comes first: it is the same engine, and starts several times sooner.
const CHROMIUM: Places = Places {
    title: "Chrome, Chromium or Edge",
    variable: "CHROME_PATH",
    programs: &[
        "chromium-headless-shell",
        "chrome-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
        "chrome",
        "google-chrome-beta",
        "google-chrome-unstable",
        "google-chrome-canary",
        "microsoft-edge",
        "microsoft-edge-stable",
        "microsoft-edge-beta",
        "microsoft-edge-dev",
        "/usr/lib/chromium/chromium-headless-shell",
        "/usr/lib/chromium/chromium",
        "/opt/google/chrome/chrome",
        "/opt/microsoft/msedge/msedge",
        "/snap/bin/chromium",
    ],
    applications: &[
        "Google Chrome.app/Contents/MacOS/Google Chrome",
        "Chromium.app/Contents/MacOS/Chromium",
        "Google Chrome Beta.app/Contents/MacOS/Google Chrome Beta",
        "Google Chrome Dev.app/Contents/MacOS/Google Chrome Dev",
        "Google Chrome Canary.app/Contents/MacOS/Google Chrome Canary",
        "Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
        "Microsoft Edge Canary.app/Contents/MacOS/Microsoft Edge Canary",
        "Google/Chrome/Application/chrome.exe",
        "Chromium/Application/chrome.exe",
        "Google/Chrome Beta/Application/chrome.exe",
        "Google/Chrome Dev/Application/chrome.exe",
        "Google/Chrome SxS/Application/chrome.exe",
        "Microsoft/Edge/Application/msedge.exe",
        "Microsoft/Edge SxS/Application/msedge.exe",
    ],
    playwright: &["chromium_headless_shell-*/*", "chromium-*/*"],
    puppeteer: &["chrome-headless-shell/*/*", "chrome/*/*"],
    in_build: &[
        "chrome-headless-shell",
        "headless_shell",
        "chrome",
        "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing",
        "Chromium.app/Contents/MacOS/Chromium",
    ],
};

const FIREFOX: Places = Places {
    title: "Firefox",
    variable: "FIREFOX_PATH",
    programs: &[
        "firefox",
        "firefox-esr",
        "firefox-developer-edition",
        "firefox-nightly",
        "/usr/lib/firefox/firefox",
        "/usr/lib/firefox-esr/firefox-esr",
        "/opt/firefox/firefox",
        "/snap/bin/firefox",
    ],
    applications: &[
        "Firefox.app/Contents/MacOS/firefox",
        "Firefox Developer Edition.app/Contents/MacOS/firefox",
        "Firefox Nightly.app/Contents/MacOS/firefox",
        "Mozilla Firefox/firefox.exe",
        "Firefox Developer Edition/firefox.exe",
        "Firefox Nightly/firefox.exe",
    ],
    // Playwright's Firefox is patched for a protocol of its own.
    playwright: &[],
    puppeteer: &["firefox/*/*"],
    in_build: &["firefox", "Contents/MacOS/firefox"],
};

const WEBKIT: Places = Places {
    title: "WebKitWebDriver, which Debian and Ubuntu have in webkit2gtk-driver,",
    variable: "WEBKIT_WEBDRIVER_PATH",
    programs: &["WebKitWebDriver"],
    applications: &[],
    playwright: &[],
    puppeteer: &[],
    in_build: &[],
};

impl Places {
    pub fn of(engine: Engine) -> &'static Self {
        match engine {
            Engine::Chromium => &CHROMIUM,
            Engine::Firefox => &FIREFOX,
            Engine::WebKit => &WEBKIT,
        }
    }

    /// Every name and path to try, best first. Most do not exist.
    pub fn candidates(&self) -> impl Iterator<Item = PathBuf> {
        let below = |folders: Vec<PathBuf>, paths: &'static [&'static str]| {
            folders.into_iter().flat_map(move |folder| paths.iter().map(move |path| folder.join(path)))
        };
        let builds = [builds(playwright_cache(), self.playwright), builds(puppeteer_cache(), self.puppeteer)];
        (self.programs.iter().map(PathBuf::from))
            .chain(below(application_folders(), self.applications))
            .chain(below(builds.concat(), self.in_build))
    }
}

/// The path in an environment variable that is set and not empty.
pub(super) fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn in_home(path: &str) -> Option<PathBuf> {
    Some(env::home_dir()?.join(path))
}

fn application_folders() -> Vec<PathBuf> {
    let macos = [Some("/Applications".into()), in_home("Applications")];
    let windows = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].map(variable);
    macos.into_iter().chain(windows).flatten().collect()
}

fn playwright_cache() -> Option<PathBuf> {
    let caches = match env::consts::OS {
        "macos" => in_home("Library/Caches"),
        "windows" => variable("LOCALAPPDATA"),
        _ => variable("XDG_CACHE_HOME").or_else(|| in_home(".cache")),
    };
    match variable("PLAYWRIGHT_BROWSERS_PATH") {
        Some(path) if path == Path::new("0") => Some("node_modules/playwright-core/.local-browsers".into()),
        Some(path) => Some(path),
        None => Some(caches?.join("ms-playwright")),
    }
}

fn puppeteer_cache() -> Option<PathBuf> {
    variable("PUPPETEER_CACHE_DIR").or_else(|| in_home(".cache/puppeteer"))
}

/// The folders of a cache that match the patterns, newest first.
fn builds(cache: Option<PathBuf>, patterns: &[&str]) -> Vec<PathBuf> {
    let Some(cache) = cache else { return Vec::new() };
    let root = glob::Pattern::escape(&cache.to_string_lossy());
    let matches = patterns.iter().filter_map(|pattern| glob::glob(&format!("{root}/{pattern}")).ok());
    let mut builds: Vec<_> = matches.flatten().flatten().collect();
    builds.sort_by_key(|build| Reverse(version_of(build)));
    builds
}

/// The numbers after the last hyphen of a build's outer folder, such as `linux-156.0.8078.159`.
fn version_of(build: &Path) -> Vec<u32> {
    let name = build.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    let version = name.rsplit('-').next().unwrap_or_default();
    version.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_build_of_a_cache_comes_first() {
        let playwright = [
            "chromium_headless_shell-1200/chrome-headless-shell-linux64",
            "chromium-1200/chrome-linux64",
            "chromium-999/chrome-linux",
        ];
        let puppeteer = [
            "chrome/mac_arm-156.0.10.1/chrome-mac-arm64",
            "chrome-headless-shell/linux-156.0.9.1/chrome-headless-shell-linux64",
        ];
        for (patterns, expected) in [(CHROMIUM.playwright, &playwright[..]), (CHROMIUM.puppeteer, &puppeteer)]
        {
            let cache = tempfile::Builder::new().prefix("a [cache]").tempdir().unwrap();
            let expected: Vec<_> = expected.iter().map(|build| cache.path().join(build)).collect();
            for build in expected.iter().chain([&cache.path().join("firefox-1500/firefox")]) {
                std::fs::create_dir_all(build).unwrap();
            }
            assert_eq!(builds(Some(cache.path().into()), patterns), expected);
        }
    }
}
