//! A polyfill may be a classic script, an ES module or TypeScript.

use std::path::PathBuf;

use serde_json::{Value, json};
use webmcp_conform::browser::{Api, Engine, Polyfill};
use webmcp_conform::testing::Trial;

use crate::common::{self, PATIENCE, Scratch};
use crate::{logged, needing, start};

const PACKAGE: &str = r#"{ "name": "mine", "version": "2.0.0", "type": "module", "sideEffects": false }"#;

pub fn trials() -> Vec<Trial> {
    let esbuild = || common::node_module("esbuild");
    vec![
        needing(
            "typescript_runs_in_a_browser",
            common::chromium().and(esbuild()),
            typescript_runs_in_a_browser,
        ),
        needing("only_module_syntax_is_bundled", esbuild(), only_module_syntax_is_bundled),
        common::trial("typescript_needs_esbuild", typescript_needs_esbuild),
        common::trial("a_script_keeps_its_source_map", a_script_keeps_its_source_map),
        common::trial("a_name_can_be_given", a_name_can_be_given),
    ]
}

/// A project that has the packages of this one.
fn project(esbuild: PathBuf) -> Scratch {
    Scratch::new().with("package.json", PACKAGE).with_packages(&esbuild)
}

fn sources_of(polyfill: &Polyfill) -> Value {
    serde_json::from_str::<Value>(polyfill.source_map.as_deref().unwrap()).unwrap()["sources"].take()
}

fn typescript_runs_in_a_browser(esbuild: PathBuf) {
    let install = "const name: string = 'typed';\r\nObject.assign(document, { modelContext: { getTools: async () => [{ name }] } });";
    let scratch = project(esbuild)
        .with("src/my entry.ts", "\u{feff}import './install';\r\n")
        .with("src/install.ts", install);
    let polyfill = Polyfill::load(&scratch.path("src/my entry.ts")).unwrap();
    let [entry, install] =
        ["src/my entry.ts", "src/install.ts"].map(|name| scratch.path(name).canonicalize().unwrap());
    assert_eq!((&*polyfill.name, &*polyfill.version), ("mine", "2.0.0"));
    assert_eq!(sources_of(&polyfill)[0], json!(install));
    assert_eq!(polyfill.inputs, [entry, install]);
    let mut browser = start(Engine::Chromium, Api::Polyfill(polyfill));
    assert_eq!(logged(&mut browser, "log(await api.names())", PATIENCE), Ok(vec![json!(["typed"])]));
}

fn only_module_syntax_is_bundled(esbuild: PathBuf) {
    let classic = "// You may import this.\nwith (window) var mine = require('fs');";
    let scratch = project(esbuild)
        .with("classic.js", classic)
        .with("module.js", "export const mine = 1;")
        .with("broken.mjs", "import './missing.js';");
    let load = |name| Polyfill::load(&scratch.path(name));
    assert_eq!(load("classic.js").unwrap().source, classic);
    assert!(!load("module.js").unwrap().source.contains("export const"));
    let error = format!("{:#}", load("broken.mjs").unwrap_err());
    assert!(error.contains("Could not resolve \"./missing.js\""), "{error}");
}

fn typescript_needs_esbuild() {
    let scratch = Scratch::new().with("entry.ts", "");
    let mut command = common::command();
    let ended =
        command.current_dir(scratch.root()).env("PATH", "").args(["run", "--polyfill", "entry.ts"]).output();
    let ended = common::Ended::from(ended.unwrap());
    assert_eq!(ended.code, Some(2));
    assert!(ended.stderr.contains("npm install --save-dev esbuild"), "{ended:?}");
}

fn a_script_keeps_its_source_map() {
    let scratch = Scratch::new()
        .with("dist/named.js", "1;\r\n//# sourceMappingURL=maps/a%20b.map\r\n")
        .with(
            "dist/maps/a b.map",
            r#"{ "version": 3, "sourceRoot": "../..", "sources": ["src/a.ts"], "mappings": "" }"#,
        )
        // The map is {"sources":["b.ts"]}.
        .with(
            "dist/inline.js",
            "1;\n//# sourceMappingURL=data:application/json;base64,eyJzb3VyY2VzIjpbImIudHMiXX0=",
        )
        .with("dist/lost.js", "1;\n//# sourceMappingURL=lost.js.map");
    let load = |name| Polyfill::load(&scratch.path(name)).unwrap();
    assert_eq!(sources_of(&load("dist/named.js")), json!([scratch.path("src/a.ts")]));
    assert_eq!(sources_of(&load("dist/inline.js")), json!([scratch.path("dist/b.ts")]));
    assert_eq!(load("dist/lost.js").source_map, None);
}

fn a_name_can_be_given() {
    for (written, name, version) in
        [("a@1.2", "a", "1.2"), ("@scope/a", "@scope/a", "unversioned"), ("@scope/a@3", "@scope/a", "3")]
    {
        let mut polyfill = Polyfill::new("wrong", "0", String::new());
        polyfill.rename(written);
        assert_eq!((&*polyfill.name, &*polyfill.version), (name, version));
    }
}
