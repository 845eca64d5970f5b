//! The user's additions to a browser's command line.

use anyhow::{Result, bail, ensure};

use crate::Engine;

/// The switches that could take a browser from our proxy or its temporary profile. `*` ends a prefix.
fn reserved(engine: Engine) -> &'static [&'static str] {
    match engine {
        Engine::Chromium => &[
            "proxy-*",
            "no-proxy-server",
            "winhttp-proxy-resolver",
            "use-system-proxy-resolver",
            "host-rules",
            "host-resolver-rules",
            "enable-quic",
            "origin-to-force-quic-on",
            "webrtc-ip-handling-policy",
            "force-webrtc-ip-handling-policy",
            // An extension can set the proxy.
            "load-extension",
            "disable-extensions-except",
            "user-data-dir",
            "remote-debugging-*",
        ],
        Engine::Firefox => &["p", "profile*", "createprofile", "setpref", "remote-debugging-*"],
        Engine::WebKit => &["proxy", "ignore-host"],
    }
}

/// Refuses what would undo the network block.
pub(crate) fn check(engine: Engine, arguments: &[String]) -> Result<()> {
    for argument in arguments {
        let Some(name) = switch_name(argument) else {
            // Only Firefox takes a switch's value as the next word. Elsewhere this is a page to open.
            ensure!(
                engine == Engine::Firefox,
                "--browser-arg {argument} is no switch; write it as --name=value"
            );
            continue;
        };
        let names_it = |pattern: &&str| {
            pattern.strip_suffix('*').map_or(name == *pattern, |start| name.starts_with(start))
        };
        if reserved(engine).iter().any(names_it) {
            bail!(
                "--browser-arg {argument} is refused, since it could let pages under test reach the network"
            );
        }
    }
    Ok(())
}

/// The items of every `--NAME=a,b` among the arguments.
pub(crate) fn listed<'a>(arguments: &'a [String], name: &str) -> Vec<&'a str> {
    let switches =
        arguments.iter().filter(|argument| switch_name(argument).is_some_and(|found| found == name));
    let lists = switches.filter_map(|switch| Some(switch.split_once('=')?.1));
    lists.flat_map(|list| list.split(',')).filter(|item| !item.is_empty()).collect()
}

/// The name of a switch as browsers read it: after one or two hyphens, or a slash on Windows, in any case.
fn switch_name(argument: &str) -> Option<String> {
    let switch = argument.trim().strip_prefix(|c| c == '-' || (cfg!(windows) && c == '/'))?;
    let name = switch.trim_start_matches('-').split('=').next()?;
    (!name.is_empty()).then(|| name.to_ascii_lowercase())
}
