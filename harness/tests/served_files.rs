//! Files that a case serves beside its page.

use std::fs;

use tempfile::TempDir;
use webmcp_conform::{RunError, Suite, runner};

const SCRIPT: &str = "document.title = 'from the bundle'";

/// Loads a case in `suite/` that serves this resource. `suite/dist/app.js` and `outside.js` exist.
fn load(resource: &str) -> (TempDir, anyhow::Result<Suite>) {
    let folder = TempDir::new().unwrap();
    let case = format!(
        r#"rule = [{{ id = "r", level = "interop", text = "", sources = ["none"] }}]
        case = [{{ id = "c", rule = "r", title = "", html = "", pages."/app.js" = {{ {resource} }} }}]"#
    );
    fs::create_dir_all(folder.path().join("suite/dist")).unwrap();
    for (path, text) in [("suite/cases.toml", &*case), ("suite/dist/app.js", SCRIPT), ("outside.js", SCRIPT)]
    {
        fs::write(folder.path().join(path), text).unwrap();
    }
    let suite = Suite::load(&folder.path().join("suite"));
    (folder, suite)
}

#[test]
fn an_implementation_gets_the_text_and_results_get_the_path() {
    let (folder, suite) = load("file = 'dist/app.js'");
    let suite = suite.unwrap();
    let case = &suite.cases[0];
    let served = &case.scenario.pages["/app.js"];
    assert_eq!((&*served.html, &*served.headers["Content-Type"]), (SCRIPT, "text/javascript; charset=utf-8"));

    let stored =
        serde_json::to_string(&runner::verdict(case, suite.rule(case), Err(RunError::Timeout))).unwrap();
    let folder_name = folder.path().file_name().unwrap().to_str().unwrap();
    assert!(
        stored.contains("dist/app.js") && !stored.contains(SCRIPT) && !stored.contains(folder_name),
        "{stored}"
    );
}

#[test]
fn a_file_that_cannot_be_served_is_an_error_of_its_case() {
    for (resource, cause) in [
        ("file = 'dist/other.js'", "build it first"),
        ("file = '../outside.js'", "outside the case file's folder"),
        ("file = 'dist/app.js', html = 'x'", "not both"),
    ] {
        let error = format!("{:#}", load(resource).1.unwrap_err());
        assert!(error.contains("cases.toml:2: case `c`") && error.contains(cause), "{error}");
    }
}
