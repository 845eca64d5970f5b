//! The gaps in how a host's forms and controls behave.

use std::collections::HashSet;

use webmcp_conform_core::{Action, Capability, Condition};
use webmcp_conform_model::{Element, options};

use super::Gap;
use super::usage::is;

const DATES_AND_TIMES: [&str; 5] = ["date", "month", "week", "time", "datetime-local"];
/// The last year of JavaScript's dates.
const LAST_YEAR: u64 = 275_760;

pub(super) const GAPS: &[Gap] = &[
    // Values.
    ("month-input", "has no month inputs", |page| page.has_input("month")),
    ("week-input", "has no week inputs", |page| page.has_input("week")),
    ("last-month", "accepts months after the last that JavaScript can hold", |page| {
        page.fills("month", is_in_last_year)
    }),
    ("last-day", "accepts days after the last that JavaScript can hold", |page| {
        page.fills("date", is_in_last_year)
    }),
    ("last-moment", "accepts times after the last that JavaScript can hold", |page| {
        page.fills("datetime-local", is_in_last_year)
    }),
    ("shortest-seconds", "adds a fraction to the seconds of a date and time", |page| {
        page.fills("datetime-local", |value| value.matches(':').count() > 1)
    }),
    ("shortest-fraction", "keeps the trailing zeros of a fraction of a second", |page| {
        page.fills("datetime-local", has_trailing_zero)
    }),
    ("time-fractions", "misreads fractions of a second", |page| {
        page.fills("time", |value| value.contains('.'))
    }),
    ("emptied-date", "finds a date or time invalid once it has been emptied", |page| {
        DATES_AND_TIMES.iter().any(|kind| page.fills(kind, str::is_empty))
    }),
    ("css-colors", "takes only #rrggbb as a colour", |page| {
        page.fills("color", |value| !(value.is_empty() || (value.starts_with('#') && value.len() == 7)))
    }),
    ("range-steps", "does not round a range's value to a step", |page| {
        page.has_input("range") && page.uses_values()
    }),
    ("range-spelling", "keeps the spelling of a range's value", |page| {
        page.fills("range", |value| has_trailing_zero(value) || value.contains("0.000000"))
    }),
    ("reversed-range", "finds a range invalid if its max is below its min", |page| {
        let bound = |range: Element<'_>, name, default| {
            range.attribute(name).and_then(|text| text.parse().ok()).unwrap_or(default)
        };
        page.uses_values()
            && page.inputs("range").any(|range| bound(range, "max", 100.0) < bound(range, "min", 0.0))
    }),
    ("retyped-color", "gives a colour input another value when its type changes", |page| {
        page.changes("type") && page.has_input("color") && page.uses_values()
    }),
    ("retyped-empty", "loses an emptied input's default value when its type changes", |page| {
        page.changes("type") && page.fills("hidden", str::is_empty)
    }),
    // Validation and focus.
    ("pattern-sets", "does not read a pattern with the v flag", |page| {
        page.uses_values() && page.values("pattern").any(depends_on_v_flag)
    }),
    ("pattern-hyphens", "allows a bare hyphen in a class under the v flag", |page| {
        page.values("pattern").any(|pattern| pattern.replace("\\-", "").contains("-]"))
    }),
    ("pattern-modifiers", "has no modifiers in regular expressions", |page| {
        page.values("pattern")
            .any(|pattern| ["(?i", "(?m", "(?s", "(?-"].iter().any(|start| pattern.contains(start)))
    }),
    ("pattern-repeated-names", "allows no two groups of one name in a regular expression", |page| {
        page.values("pattern").any(|pattern| pattern.matches("(?<").count() > 1)
    }),
    ("pattern-with-multiple", "splits any input that has `multiple` at commas for its pattern", |page| {
        let is_split = |input: Element<'_>| {
            input.has("multiple") && input.has("pattern") && !input.has_keyword("type", "email")
        };
        page.uses_values() && page.all("input").any(is_split)
    }),
    ("empty-address", "accepts an empty address in a list of addresses", |page| {
        page.fills("email", |value| {
            value.contains(',') && value.split(',').any(|address| address.trim().is_empty())
        })
    }),
    ("typed-textarea", "does not hold what is typed in a textarea to its minlength", |page| {
        page.all("textarea").any(|textarea| textarea.has("minlength"))
            && page.does(|action| matches!(action, Action::Type { .. }))
    }),
    ("invalid-form", "does not match `:invalid` to a form that has `novalidate`", |page| {
        let mut conditions = page.scenario.handlers.iter().flat_map(|handler| &handler.when);
        page.has("novalidate")
            && conditions.any(|condition| matches!(condition, Condition::Valid | Condition::Invalid))
    }),
    ("formnovalidate", "ignores `formnovalidate`", |page| page.has("formnovalidate") && page.uses_values()),
    ("focus-on-invalid", "does not focus the first invalid control", |page| {
        let is_custom = |action: &Action| matches!(action, Action::SetCustomValidity { .. });
        page.observes_focus()
            && (["required", "pattern", "min", "max"].iter().any(|name| page.has(name))
                || page.does(is_custom))
    }),
    ("focus-needs-rendering", "lets an element that is not rendered take the focus", |page| {
        let hides = ["hidden", "inert", "style"].iter().any(|name| page.has(name));
        let encloses =
            ["dialog", "details", "option", "select", "datalist"].iter().any(|tag| page.nests("button", tag));
        page.observes_focus() && (hides || encloses)
    }),
    ("command-buttons", "takes a button with a command for a submit button", |page| {
        page.uses_values() && (page.has("command") || page.has("commandfor"))
    }),
    // What a form sends.
    ("equal-options", "selects every option that has the value which is set", |page| {
        let repeats = |select| {
            let mut seen = HashSet::new();
            !options(select).all(|option| seen.insert(option.choice_value()))
        };
        page.uses_values() && page.all("select").any(repeats)
    }),
    ("inserted-option", "keeps the last selected option, not the one that is inserted", |page| {
        page.uses_values() && page.inserts_into("option", "select") && page.has("selected")
    }),
    ("selected-attribute", "keeps the last selected option, not the one that is given `selected`", |page| {
        page.uses_values() && page.changes("selected")
    }),
    ("size-removed", "selects no option when a list box becomes a menu", |page| {
        page.uses_values() && page.changes("size")
    }),
    ("size-overflow", "takes a select whose size overflows for a list box", |page| {
        page.uses_values()
            && page.values("size").any(|size| size.parse::<u64>().is_ok_and(|size| size > u32::MAX.into()))
    }),
    ("disabled-option-entry", "submits a disabled option", |page| {
        page.uses_values() && page.all("option").any(Element::is_disabled_option)
    }),
    ("datalist-entry", "submits controls that are inside a datalist", |page| {
        page.uses_values() && ["input", "select", "textarea"].iter().any(|tag| page.nests(tag, "datalist"))
    }),
    ("charset-entry", "does not fill in `_charset_`", |page| {
        page.uses_values() && page.values("name").any(|name| name.eq_ignore_ascii_case("_charset_"))
    }),
    ("dirname-entry", "submits the wrong direction for `dirname`", |page| {
        page.uses_values() && page.has("dirname")
    }),
    ("telephone-direction", "lets a telephone number inherit its direction", |page| {
        page.uses_values() && page.inputs("tel").any(|input| input.has("dirname"))
    }),
    // The rest of the platform.
    ("live-labels", "does not update `labels` when an id or a label's `for` changes", |page| {
        page.has("for") && (page.changes("for") || page.changes("id"))
    }),
    ("nested-legend", "enables the legend of a disabled fieldset inside another", |page| {
        let fieldsets = |legend: Element<'_>| {
            legend.ancestors().filter(|outer| is(*outer, "fieldset") && outer.has("disabled")).count()
        };
        page.all("legend").any(|legend| fieldsets(legend) > 1)
    }),
    ("form-inserted-in-form", "lets markup that is inserted into a form open a second form", |page| {
        page.inserts_into("form", "form")
    }),
    ("navigation-api", "has no Navigation API, by which the harness learns of a request", |page| {
        page.scenario.needs.contains(&Capability::Requests)
    }),
    ("agent-clusters", "ignores the header Origin-Agent-Cluster", |page| {
        let headers =
            page.scenario.pages.values().map(|other| &other.headers).chain([&page.scenario.headers]);
        headers.flatten().any(|(name, _)| name.eq_ignore_ascii_case("Origin-Agent-Cluster"))
    }),
];

fn is_in_last_year(value: &str) -> bool {
    value.split_once('-').is_some_and(|(year, _)| year.parse::<u64>().is_ok_and(|year| year >= LAST_YEAR))
}

fn has_trailing_zero(value: &str) -> bool {
    value.contains('.') && value.ends_with('0')
}

/// Whether a class holds what the `v` flag reads otherwise than the `u` flag.
fn depends_on_v_flag(pattern: &str) -> bool {
    let mut classes = pattern.split('[').skip(1).map(|rest| rest.split_once(']').map(|(class, _)| class));
    classes.any(|class| {
        class.is_none_or(|class| {
            class.contains(['(', ')', '{', '/', '|'])
                || class.contains("--")
                || class.contains("&&")
                || class.starts_with('-')
                || class.ends_with('-')
        })
    })
}
