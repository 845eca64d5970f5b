//! What each variant of legal.js may cost.

use std::sync::LazyLock;

use serde_json::json;
use webmcp_conform::testing::Trial;
use webmcp_conform::{CaseResult, Level};

use crate::wrapper;

const WRAPPER: &str = concat!(include_str!("hooks.js"), include_str!("legal.js"));

struct Variant {
    name: &'static str,
    /// The parts of the suite that come near what it changes.
    filters: &'static [&'static str],
    /// An unscored or `interop` case whose verdict it changes, which shows that it is in force.
    shown_by: &'static str,
    /// The `interop` rules that say what Chromium does instead. It loses no case of any other.
    departs_from: &'static [&'static str],
}

const VARIANTS: &[Variant] = &[
    Variant {
        name: "name-as-description",
        filters: &["basic-property-shapes", "label-association", "relations-stay-in-tree", "live-label-"],
        shown_by: "describe-nothing",
        departs_from: &["description-other-sources", "group-description-details"],
    },
    Variant {
        name: "title-from-title",
        filters: &["tool-title"],
        shown_by: "tooltitle-not-from-title",
        departs_from: &["tool-text-verbatim"],
    },
    Variant {
        name: "anchored-pattern",
        filters: &["pattern-carried", "pattern-copied", "whole-tool"],
        shown_by: "pattern-anchored",
        departs_from: &[],
    },
    Variant {
        name: "regex-in-pattern",
        filters: &[
            "fields-are-carried",
            "temporal-formats",
            "time-format-by-step",
            "color-format",
            "whole-tool",
        ],
        shown_by: "time-refuses-words",
        departs_from: &[],
    },
    Variant {
        name: "more-limits",
        filters: &["text-property", "inapplicable-limits", "whole-tool"],
        shown_by: "text-email-format",
        departs_from: &[],
    },
    Variant {
        name: "enum-alone",
        filters: &["select-rich-content", "group-options-carried"],
        shown_by: "control-select",
        departs_from: &["select-keywords", "group-keywords", "whole-tool"],
    },
    Variant {
        name: "unseen-fields-left-out",
        filters: &["validation-barred", "invalid-focus-"],
        shown_by: "honeypot-hidden",
        departs_from: &["unseen-control-stays", "unseen-form-registers"],
    },
    Variant {
        name: "results-as-json",
        filters: &["respond-gives-result", "overlap-separate-forms", "result-spaces", "result-object"],
        shown_by: "result-string-unquoted",
        departs_from: &[],
    },
    Variant {
        name: "data-errors",
        filters: &["args-unknown-name", "validation-stops-submit", "reset-cancels"],
        shown_by: "arg-error-unknown-name",
        departs_from: &[],
    },
    Variant {
        name: "required-arguments",
        filters: &["validation-turned-off", "validation-stops-submit", "respond-validation-"],
        shown_by: "arg-required-has-default",
        departs_from: &["args-required-list", "validation-invalid-events"],
    },
    Variant {
        name: "range-never-adjusts",
        filters: &["args-range", "arg-exact-in-range", "fill-events-range"],
        shown_by: "arg-range-step-past-max",
        departs_from: &[],
    },
    Variant {
        name: "focus-each-field",
        filters: &["review-focuses-button", "activated-after-focus", "fill-fires-events"],
        shown_by: "fill-no-keys",
        departs_from: &["fill-is-not-typing"],
    },
    Variant {
        name: "activated-first-on-both-targets",
        filters: &["activated-fires", "activated-handler-", "abort-before-call-no-effect"],
        shown_by: "activated-precedes-auto-submit",
        departs_from: &[],
    },
];

static UNCHANGED: LazyLock<Vec<CaseResult>> = LazyLock::new(|| {
    let cases: Vec<_> = VARIANTS.iter().map(|variant| variant.shown_by).collect();
    wrapper::run(WRAPPER, &json!({ "variants": [] }), &cases)
});

pub fn trials() -> Vec<Trial> {
    let trial =
        |variant: &'static Variant| wrapper::trial(format!("legal::{}", variant.name), || check(variant));
    VARIANTS.iter().map(trial).collect()
}

fn check(&Variant { name, filters, shown_by, departs_from }: &Variant) {
    let results = wrapper::run(WRAPPER, &json!({ "variants": [name] }), &[filters, &[shown_by]].concat());
    assert_ne!(
        wrapper::status_of(&results, shown_by),
        wrapper::status_of(&UNCHANGED, shown_by),
        "{shown_by}"
    );
    let unfair: Vec<_> = (wrapper::lost(&results).into_iter())
        .filter(|result| result.level != Level::Interop || !departs_from.contains(&&*result.rule))
        .map(|result| (&result.id, &result.message))
        .collect();
    assert!(unfair.is_empty(), "{unfair:#?}");
}
