//! The JavaScript that runs in pages.

mod link;

pub use self::link::{link, link_with};

macro_rules! modules {
    ($($file:literal,)*) => { &[$(($file, include_str!(concat!("../../driver/", $file)))),*] };
}

/// The ES modules of the page driver, by file name. `index.js` is the one that Node imports.
pub const MODULES: &[(&str, &str)] = modules![
    "actions.js",
    "api.js",
    "barrier.js",
    "bridge.js",
    "channels.js",
    "clock.js",
    "dom.js",
    "index.js",
    "log.js",
    "pointer.js",
    "prepare.js",
    "realm.js",
    "recorder.js",
    "reused-frame.js",
    "run.js",
    "settling.js",
    "tasks.js",
    "timers.js",
];

/// The module whose `prepare(window)` must run before a window's own scripts.
pub const PREPARE: &str = include_str!("../../driver/prepare.js");

/// The preload script leaves a frame of this name as it is.
pub(crate) const REUSED_FRAME_NAME: &str = "webmcp-conform-reused";

/// Where a page's `Bridge` is found.
pub(crate) const BRIDGE: &str = "window.__conformBridge";

/// What runs at the start of every document: the driver's preparation, then the polyfill if there is one.
fn page_start(polyfill: Option<&str>) -> String {
    match polyfill {
        Some(source) => format!("{}.startPolyfill(window, {});", link(PREPARE), literal(source)),
        None => format!("{}.prepare(window, {{ hasPolyfill: false }});", link(PREPARE)),
    }
}

/// The script that a session installs in its tab.
pub(crate) fn preload(polyfill: Option<&str>) -> String {
    let page_start = page_start(polyfill);
    let bridge = link(include_str!("../../driver/bridge.js"));
    let barrier = link(include_str!("../../driver/barrier.js"));
    // The driver comes first, so that the built-ins that it keeps are the browser's own. In Chromium a
    // frame's forms are lost for good if the news of them overtakes that of their document.
    format!(
        "if (window === top) {BRIDGE} = new ({bridge}.Bridge)(window);
        if (window.name !== '{REUSED_FRAME_NAME}') {{
            if (window !== top) {barrier}.awaitFrameNews(window);
            {page_start}
        }}"
    )
}

/// A value as a JavaScript expression.
pub(crate) fn literal(value: &(impl serde::Serialize + ?Sized)) -> String {
    serde_json::to_string(value).expect("only plain data is sent to pages")
}
