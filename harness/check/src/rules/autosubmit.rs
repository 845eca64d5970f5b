//! Forms that a person should review before they are sent.

use webmcp_conform_model::{ControlType, Element, Parameter, Shape};

use super::ToolForm;
use crate::catalogue::RISKY_AUTOSUBMIT;
use crate::diagnostic::{Findings, quoted};
use crate::words;

/// Words of a tool's name that make it a query, or an action that is easy to undo.
const HARMLESS: &[&str] = &[
    "search",
    "find",
    "get",
    "list",
    "filter",
    "lookup",
    "look up",
    "check",
    "track",
    "status",
    "view",
    "show",
    "calculate",
    "calculator",
    "estimate",
    "preview",
    "validate",
    "draft",
    "cart",
    "basket",
    "coupon",
    "history",
];
const DESTROYS: &[&str] = &[
    "delete",
    "destroy",
    "erase",
    "purge",
    "wipe",
    "revoke",
    "terminate",
    "deactivate",
    "close account",
    "remove account",
    "remove user",
    "cancel order",
    "cancel subscription",
    "cancel booking",
    "cancel reservation",
];
const PAYS: &[&str] = &[
    "pay",
    "purchase",
    "buy",
    "checkout",
    "donate",
    "withdraw",
    "place order",
    "submit order",
    "confirm order",
    "make payment",
    "submit payment",
    "send money",
    "transfer money",
    "transfer funds",
];
const SENDS: &[&str] = &[
    "send message",
    "send email",
    "send mail",
    "send sms",
    "send invite",
    "post comment",
    "post message",
    "post review",
    "publish",
];
const CHANGES_ACCOUNT: &[&str] = &[
    "change password",
    "reset password",
    "change email",
    "change role",
    "set role",
    "grant",
    "update billing",
];
const RISKS: [(&[&str], &str); 4] = [
    (DESTROYS, "destroy something"),
    (PAYS, "spend money"),
    (SENDS, "reach other people"),
    (CHANGES_ACCOUNT, "change an account's settings"),
];
const CARD_FIELDS: &[&str] = &["card number", "cardnumber", "cvv", "cvc", "iban"];
const MESSAGE_FIELDS: &[&str] = &["message", "comment", "reply", "review"];

pub fn check<'d>(form: &ToolForm<'_, 'd>, parameters: &[&Parameter<'d>], findings: &mut Findings<'_>) {
    if !form.element.has("toolautosubmit") {
        return;
    }
    let name = words::split(form.element.attribute("toolname").unwrap_or_default());
    let certain =
        || form.controls().find_map(|(control, _)| of_control(control)).or_else(|| of_target(form.element));
    let likely = || of_words(form, &name).or_else(|| of_message(form.element, parameters));
    let is_harmless = (form.unknowns.decides(form.element, "toolname")
        || words::first_of(&name, HARMLESS).is_some())
        && !RISKS.iter().flat_map(|risk| risk.0).any(|phrase| words::starts_with(&name, phrase));
    if let Some(risk) = certain().or_else(|| if is_harmless { None } else { likely() }) {
        findings.add(
            RISKY_AUTOSUBMIT,
            (form.element, "toolautosubmit"),
            format!("the agent submits this form with no review, though it {risk}"),
            "remove `toolautosubmit`, so that the user confirms",
        );
    }
}

fn of_control(control: Element<'_>) -> Option<String> {
    let purpose = control.attribute("autocomplete").unwrap_or_default().to_ascii_lowercase();
    let has_purpose = |prefix| purpose.split_ascii_whitespace().any(|token| token.starts_with(prefix));
    let risk = if control.is_disabled() {
        return None;
    } else if control.has_keyword("type", "password") {
        "takes a password"
    } else if has_purpose("cc-") || has_purpose("transaction-") {
        "takes payment details"
    } else if has_purpose("one-time-code") {
        "takes a security code"
    } else if control.control_name() == "_method" && control.has_keyword("value", "delete") {
        "sends a DELETE request"
    } else {
        words::first_of(&words::split(control.control_name()), CARD_FIELDS)?;
        "takes payment details"
    };
    Some(risk.into())
}

fn of_target(form: Element<'_>) -> Option<String> {
    let scheme = form.attribute("action").and_then(|action| action.trim().split_once(':'));
    if scheme.is_some_and(|(scheme, _)| scheme.eq_ignore_ascii_case("mailto")) {
        Some("sends an email".into())
    } else {
        (form.has("hx-delete") || form.has_keyword("method", "delete"))
            .then(|| "sends a DELETE request".into())
    }
}

/// Judges by the tool's name, the end of the address that it posts to, and how its button starts.
fn of_words(form: &ToolForm<'_, '_>, name: &[String]) -> Option<String> {
    let action = form.element.attribute("action").filter(|_| form.element.has_keyword("method", "post"));
    let path = action.unwrap_or_default().split(['?', '#']).next().unwrap_or_default();
    let page = words::split(path.trim_end_matches('/').rsplit('/').next().unwrap_or_default());
    let button = form.forms.submit_button(form.element);
    let caption = button.map(|button| match &**button.local_name() {
        "input" => words::split(button.attribute("value").unwrap_or_default()),
        _ => words::split(&button.text()),
    });
    RISKS.iter().find_map(|(phrases, risk)| {
        let leads = |phrase: &&&str| {
            [name, &page, caption.as_deref().unwrap_or_default()]
                .iter()
                .any(|text| words::starts_with(text, phrase))
                || (name.len() > 1 && name.last().is_some_and(|verb| verb == **phrase))
        };
        phrases.iter().find(leads).map(|phrase| format!("seems to {risk} ({})", quoted(phrase)))
    })
}

/// Long text with a way to answer it, or posted under a name such as `comment`.
fn of_message(form: Element<'_>, parameters: &[&Parameter<'_>]) -> Option<String> {
    let is_address = |parameter: &&Parameter<'_>| {
        parameter.shape == Shape::Field(ControlType::Email) || parameter.control.has_keyword("type", "tel")
    };
    let mut texts =
        parameters.iter().filter(|parameter| parameter.shape == Shape::Field(ControlType::TextArea));
    let is_message = if parameters.iter().any(is_address) {
        texts.next().is_some()
    } else {
        form.has_keyword("method", "post")
            && texts.any(|text| words::first_of(&words::split(text.name), MESSAGE_FIELDS).is_some())
    };
    is_message.then(|| "seems to send a message to people".into())
}
