//! The rules, by name.

use serde::Serialize;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The form is no tool, or a call cannot succeed.
    Error,
    /// The agent sees less than the author meant, or something else.
    Warning,
    /// A likely departure from the guide, judged from signs in the markup.
    Advice,
}

impl std::fmt::Display for Severity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// One kind of diagnostic.
#[derive(Debug, PartialEq, Eq)]
pub struct CheckRule {
    /// What `--allow` and the output call it.
    pub name: &'static str,
    /// How much its diagnostics matter.
    pub severity: Severity,
    /// The statements of the guide that it covers, such as `A1`.
    pub guide: &'static [&'static str],
    /// What it finds. Backticks mark code.
    pub summary: &'static str,
}

macro_rules! rules {
    ($($constant:ident $name:literal $severity:ident $guide:tt $summary:literal)*) => {
        $(#[doc = $summary] pub const $constant: &CheckRule =
            &CheckRule { name: $name, severity: Severity::$severity, guide: &$guide, summary: $summary };)*
        /// Every rule, errors first.
        pub const RULES: &[&CheckRule] = &[$($constant),*];
    };
}

rules! {
    MISSING_NAME "missing-name" Error ["A1"]
        "A form has tool attributes but no `toolname`."
    INVALID_NAME "invalid-name" Error ["G2", "A1"]
        "`toolname` is not 1 to 128 ASCII letters, digits, `_`, `-` and `.`."
    DUPLICATE_NAME "duplicate-name" Error ["G2", "A1"]
        "An earlier form has the same `toolname`."
    MISSING_DESCRIPTION "missing-description" Error ["A1"]
        "A form has tool attributes but no `tooldescription`."
    UNNAMED_REQUIRED "unnamed-required" Error []
        "A required control has no `name`, so the agent cannot fill it."
    UNSATISFIABLE "unsatisfiable" Error []
        "A control's `min` is above its `max`, so no value is valid."
    NO_SUBMIT_BUTTON "no-submit-button" Error ["G4"]
        "A form has neither `toolautosubmit` nor a submit button."
    PREVENTED_WITHOUT_RESPONSE "prevented-without-response" Error ["G9"]
        "The page prevents an agent's submission and does not call `respondWith`."

    EMPTY_DESCRIPTION "empty-description" Warning ["A1"]
        "`tooldescription` is blank."
    DISABLED_SUBMIT_BUTTON "disabled-submit-button" Warning ["G4"]
        "A form waits for the user, and all its submit buttons are disabled."
    UNNAMED_CONTROL "unnamed-control" Warning []
        "A control has no `name`, though it has a label or a description, or the tool has no other parameter."
    SHARED_NAME "shared-name" Warning []
        "Controls share a name and are not all radio buttons or all checkboxes, so all are left out."
    HIDDEN_CHECKBOX_PAIR "hidden-checkbox-pair" Warning []
        "A hidden input has a checkbox's name, so both are left out."
    REQUIRED_FILE "required-file" Warning []
        "A file input is required, and the agent cannot fill it."
    CUSTOM_ELEMENT "custom-element" Warning ["A6"]
        "A custom element has a `name`, and is left out."
    INVALID_PATTERN "invalid-pattern" Warning ["G3"]
        "A `pattern` does not compile, so the browser ignores it."
    NO_OPTIONS "no-options" Warning ["G3"]
        "A select has no options, which makes Chromium's schema invalid, or is required and has only a placeholder."
    DUPLICATE_VALUE "duplicate-value" Warning ["G3"]
        "Two radio buttons or checkboxes of a group have the same value."
    UNDESCRIBED_PARAMETER "undescribed-parameter" Warning ["G5", "A3"]
        "A parameter has no description."
    GROUP_DESCRIPTION "group-description" Warning ["G6", "A4"]
        "A group is described somewhere other than on its nearest fieldset."
    HONEYPOT "honeypot" Warning []
        "A hidden spam trap is offered to the agent."
    UNKNOWN_ATTRIBUTE "unknown-attribute" Warning []
        "A `tool*` attribute is misspelt, starts with `data-`, or does not exist."
    MISPLACED_ATTRIBUTE "misplaced-attribute" Warning []
        "A tool attribute is on an element where it does nothing."
    AUTOSUBMIT_FALSE "autosubmit-false" Warning ["G4"]
        "`toolautosubmit` has a value such as `false`, which still turns it on."
    SIGNAL_FORM "signal-form" Warning ["G15", "A5"]
        "The template of an Angular Signal Form has tool attributes."
    MALFORMED_BYTES "malformed-bytes" Warning []
        "Some of a file's bytes are not valid in the encoding that it declares."
    HIDDEN_REVIEW_FORM "hidden-review-form" Warning ["G4"]
        "A form waits for the user, who cannot see it."
    NEVER_SETTLES "never-settles" Warning ["G9"]
        "A call gets no result, even once its form's button has been pressed."
    VALUE_NOT_KEPT "value-not-kept" Warning []
        "A field, or the React state behind it, does not hold the value that the agent sent."
    DEAD_LISTENER "dead-listener" Warning ["G10", "G11"]
        "A listener for a tool event is misspelt, or is where the event does not fire."
    SCRIPTS_NOT_RUN "scripts-not-run" Warning []
        "Scripts may render or handle the page's tool forms, and could not be run."
    NO_TOOL_FORMS "no-tool-forms" Warning []
        "No tool form was found."

    RISKY_AUTOSUBMIT "risky-autosubmit" Advice ["A7", "A8"]
        "`toolautosubmit` is on a form that pays, takes a password, destroys something or sends a message."
    DESCRIPTION_REPEATS_SCHEMA "description-repeats-schema" Advice ["A2"]
        "`tooldescription` lists fields, options or limits."
    PARAMETER_REPEATS_SCHEMA "parameter-repeats-schema" Advice ["A3"]
        "`toolparamdescription` lists the parameter's options or limits."
    DEPENDENT_FIELD "dependent-field" Advice ["A6"]
        "A field's visibility or options seem to depend on another field."
    VALUELESS_WIDGET "valueless-widget" Advice ["A6"]
        "A form holds a canvas or a rich text editor, which submits no value."
    WIZARD "wizard" Advice ["A6"]
        "Several tool forms are the steps of one task."
}
