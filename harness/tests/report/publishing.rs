//! What a published report says of where it is, and does not say of where it was made.

use serde_json::json;

use crate::fixtures::{assert_has, bare, every_kind, hostile, reporting, with};

/// shields.io refuses an unknown key and an empty message; see <https://shields.io/badges/endpoint-badge>.
#[test]
fn a_badge_has_the_format_of_a_shields_endpoint() {
    let mut checked = 0;
    for scratch in [every_kind(), hostile()].map(|results| reporting(&[results])) {
        let files = scratch.read("site/.report-files");
        for file in files.lines().filter(|file| file.starts_with("badges/") && file.ends_with(".json")) {
            let badge = scratch.json(&format!("site/{file}"));
            let keys = Vec::from_iter(badge.as_object().unwrap().keys());
            assert_eq!(keys, ["schemaVersion", "label", "message", "color"]);
            assert_eq!(badge["schemaVersion"], 1);
            let [label, message, colour] =
                ["label", "message", "color"].map(|key| badge[key].as_str().unwrap());
            assert!(label.starts_with("WebMCP ") && !message.is_empty(), "{badge}");
            assert!(colour.len() == 6 && u32::from_str_radix(colour, 16).is_ok(), "{badge}");
            assert_has(&scratch.read(&format!("site/{}", file.replace(".json", ".svg"))), &[message, colour]);
            checked += 1;
        }
    }
    assert_eq!(checked, 6);
}

#[test]
fn the_sites_address_is_taken_however_it_is_written_and_refused_if_it_cannot_be_one() {
    let scratch = reporting(&[every_kind()]);
    assert_has(&scratch.read("site/implementations/x.html"), &["<code>--url</code>"]);
    for (given, folder) in [
        ("https://a.test", "https://a.test/"),
        ("https://a.test/b", "https://a.test/b/"),
        ("HTTPS://A.test/b/", "https://a.test/b/"),
        ("https://a.test/b/index.html", "https://a.test/b/"),
        ("http://a.test/(é)", "http://a.test/%28%C3%A9%29/"),
    ] {
        scratch.run(&format!("report results --out site --url {given}"), 0);
        let markdown =
            format!("[![WebMCP interop]({folder}badges/x/interop.svg)]({folder}implementations/x.html)");
        assert_has(&scratch.read("site/implementations/x.html").replace("<wbr>", ""), &[&markdown]);
    }
    for (given, cause) in [
        ("a.test/b", "https://"),
        ("javascript:x", "https://"),
        ("https://me:secret@a.test/", "password"),
        ("https://a.test/?b", "folder"),
    ] {
        assert_has(&scratch.run(&format!("report results --out site --url {given}"), 2).stderr, &[cause]);
    }
}

#[test]
fn no_file_holds_the_publishers_paths_or_commands() {
    for (given, shown, explained) in [
        (
            "--impl firefox --polyfill private.js",
            "--impl firefox --polyfill POLYFILL.js",
            "your copy of x 1.0",
        ),
        ("--browser /private/chrome --timeout 5", "--browser BROWSER --timeout 5", "the program of x 1.0"),
        ("--exec private --suite C:\\private", "--exec ADAPTER --suite SUITE", "the adapter of x 1.0"),
        ("--browser-arg --load-extension=private/a=b", "--load-extension=PATH", "a path on your machine"),
    ] {
        let arguments = json!(Vec::from_iter(given.split(' ')));
        let scratch = reporting(&[with(bare("x", &["a interop fail"]), "arguments", arguments)]);
        assert_has(&scratch.read("site/cases/a.html"), &[shown, explained, "cargo install"]);
        for file in scratch.read("site/.report-files").lines() {
            assert!(!scratch.read(&format!("site/{file}")).contains("private"), "{file}");
        }
    }
}
