//! The cases that must catch each variant of faulty.js.

use serde_json::json;
use webmcp_conform::Status;
use webmcp_conform::testing::Trial;

use crate::wrapper;

const WRAPPER: &str = concat!(include_str!("hooks.js"), include_str!("faulty.js"));

/// It passes under every variant, which shows that the wrapper has not simply broken the polyfill.
const UNAFFECTED: &str = "arg-text";

const CAUGHT_BY: &[(&str, &[&str])] = &[
    ("needs-a-button", &["register-without-button", "auto-without-button"]),
    ("needs-a-field", &["register-without-controls"]),
    ("needs-a-doctype", &["register-quirks-mode"]),
    ("needs-a-label", &["register-unlabelled"]),
    ("nothing-is-required", &["required-text"]),
    ("no-pattern", &["pattern-text", "pattern-slash"]),
    ("times-have-no-seconds", &["time-allows-seconds"]),
    ("label-by-position", &["label-for-beats-wrapping"]),
    ("slips-while-filling", &["arg-for-shared-name", "valid-required-file"]),
    ("ignores-unknown-names", &["arg-unknown-name"]),
    ("skips-review", &["review-pending", "review-no-request"]),
    ("hides-failure", &["respond-rejected", "invalid-no-submit"]),
    ("loses-the-result", &["respond-resolved-promise"]),
    ("no-toolactivated", &["activated-auto"]),
];

pub fn trials() -> Vec<Trial> {
    let trial = |&(variant, cases): &(&'static str, &'static [&str])| {
        wrapper::trial(format!("faulty::{variant}"), move || {
            let results =
                wrapper::run(WRAPPER, &json!({ "variant": variant }), &[cases, &[UNAFFECTED]].concat());
            assert_eq!(wrapper::status_of(&results, UNAFFECTED), Status::Pass);
            let lost = wrapper::lost(&results);
            for id in cases {
                assert!(lost.iter().any(|result| result.id == *id && result.status == Status::Fail), "{id}");
            }
        })
    };
    CAUGHT_BY.iter().map(trial).collect()
}
