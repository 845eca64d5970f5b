//! `check`: its rules on small pages, and the command as its users run it.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod faults;
mod languages;
mod positions;
mod sound;

/// The controls in a sound form that waits for the user.
fn form(controls: &str) -> String {
    format!("<form toolname=t tooldescription=Does>{controls}<button>Go</button></form>")
}

/// The controls in an auto-submitting form with more attributes.
fn auto(attributes: &str, controls: &str) -> String {
    format!("<form {attributes} tooldescription=Does toolautosubmit>{controls}</form>")
}

/// `toolparamdescription` is long, so the pages here write `TPD`.
fn expand(page: &str) -> String {
    page.replace("TPD", "toolparamdescription")
}

/// The rule of each diagnostic, with the source that it points at.
fn found(page: &str) -> Vec<(&'static str, String)> {
    let page = expand(page);
    let diagnostics = webmcp_conform_check::check(&page).unwrap();
    diagnostics.into_iter().map(|found| (found.rule.name, page[found.span].into())).collect()
}
