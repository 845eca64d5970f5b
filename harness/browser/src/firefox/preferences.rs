//! Firefox's `user.js`. Under remote control it turns off updates, telemetry and the like by itself.

use serde_json::{Value, json};

use crate::Launch;

pub(super) fn user_js(launch: &Launch<'_>) -> String {
    let groups = [quiet(), one_process(), prompt(), confinement(launch.port), webmcp(launch.native)];
    let preferences = groups.iter().filter_map(Value::as_object).flatten();
    preferences.map(|(name, value)| format!("user_pref(\"{name}\", {value});\n")).collect()
}

/// Work that only slows the start, and whatever would make one machine's results differ.
fn quiet() -> Value {
    json!({
        "browser.cache.disk.enable": false,
        "browser.formfill.enable": false,
        "browser.newtab.preload": false,
        "browser.newtabpage.enabled": false,
        "browser.startup.page": 0,
        "extensions.formautofill.addresses.supported": "off",
        "extensions.formautofill.creditCards.supported": "off",
        "extensions.webcompat.enable_interventions": false,
        "extensions.webcompat.enable_shims": false,
        "extensions.webextensions.remote": false,
        "intl.accept_languages": "en-US",
        "intl.locale.requested": "en-US",
        "media.gmp-manager.updateEnabled": false,
        "media.volume_scale": "0.0",
        "places.history.enabled": false,
        "signon.rememberSignons": false,
    })
}

/// One process serves every page and stays, since a new one costs as much as several pages.
fn one_process() -> Value {
    json!({
        "dom.ipc.keepProcessesAlive.web": 1,
        "dom.ipc.processCount": 1,
        "dom.ipc.processPrelaunch.enabled": false,
        "fission.webContentIsolationStrategy": 0,
    })
}

/// Nothing may be put off, kept for later or asked about.
fn prompt() -> Value {
    json!({
        "browser.sessionhistory.max_total_viewers": 0,
        "dom.min_background_timeout_value": 0,
        "dom.security.https_first": false,
        "dom.timeout.enable_budget_timer_throttling": false,
        // Or a script that a navigation cut short would run again in the next document.
        "remote.retry-on-abort": false,
        "security.warn_submit_secure_to_insecure": false,
    })
}

/// Everything but our server goes to our server as a proxy, which refuses it.
fn confinement(port: u16) -> Value {
    json!({
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": port,
        "network.proxy.no_proxies_on": format!("127.0.0.1:{port}"),
        // The machine's other loopback ports too. That must not cost localhost its secure context.
        "network.proxy.allow_hijacking_localhost": true,
        "network.proxy.testing_localhost_is_secure_when_hijacked": true,
        "network.proxy.allow_bypass": false,
        "network.proxy.failover_direct": false,
        // These do not go through a proxy.
        "media.peerconnection.enabled": false,
        "network.dns.disabled": true,
        "network.http.http3.enable": false,
        "network.trr.mode": 5,
        "network.webtransport.enabled": false,
    })
}

/// Firefox has the imperative API behind these.
fn webmcp(native: bool) -> Value {
    json!({ "dom.modelcontext.enabled": native, "dom.modelcontext.testing.enabled": native })
}
