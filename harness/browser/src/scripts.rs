//! The JavaScript that runs in pages.

/// The page driver. It defines `Run`, which runs a scenario in a page that has loaded.
pub const DRIVER: &str = concat!(
    include_str!("../driver/barrier.js"),
    include_str!("../driver/dom.js"),
    include_str!("../driver/api.js"),
    include_str!("../driver/recorder.js"),
    include_str!("../driver/actions.js"),
    include_str!("../driver/run.js"),
);

/// Must run before a page's scripts for the driver to wait for their short timers.
pub const TIMERS: &str = include_str!("../driver/timers.js");

/// The part of the driver that defines `awaitFrameNews`.
pub const BARRIER: &str = include_str!("../driver/barrier.js");

/// Where a page's `Bridge` is found.
pub(crate) const BRIDGE: &str = "window.__conformBridge";

/// What runs at the start of every document: the timers, then the polyfill if there is one.
pub(crate) fn page_start(polyfill: Option<&str>) -> String {
    // As an indirect eval the polyfill is a global script, and a syntax error in it can be caught.
    let polyfill = polyfill.map_or(String::new(), |source| {
        format!(
            "try {{ (0, eval)({}); }} catch (error) {{ window.__conformError = String(error); }}",
            literal(source)
        )
    });
    format!(
        "window.__conformNative = 'modelContext' in document || 'modelContext' in navigator;\n{TIMERS}\n{polyfill}"
    )
}

/// The script that a session installs in its tab.
pub(crate) fn preload(page_start: &str) -> String {
    let stage = concat!(include_str!("../driver/realm.js"), include_str!("../driver/stage.js"));
    let bridge = include_str!("../driver/bridge.js");
    // In Chromium a frame's forms are lost for good if the news of them overtakes that of their document.
    let hold_frame = format!("if (window !== top) (() => {{\n{BARRIER}\nawaitFrameNews(); }})();");
    // The driver comes first, so that the built-ins that it keeps are the browser's own.
    format!(
        "if (window === top) (() => {{ 'use strict';\n{DRIVER}{stage}{bridge}\n{BRIDGE} = new Bridge(); }})();
        if (window.name !== 'webmcp-conform-stage') {{\n{hold_frame}\n{page_start}\n}}"
    )
}

/// A value as a JavaScript expression.
pub(crate) fn literal(value: &(impl serde::Serialize + ?Sized)) -> String {
    serde_json::to_string(value).expect("only plain data is sent to pages")
}
