//! Which pages are run, and how what they render is judged.

use serde_json::json;

use super::server::Server;
use super::{each, form, json, run};
use crate::common::Scratch;

crate::trials!(markup_alone_needs_no_browser, a_page_that_cannot_be_run_is_not_passed_silently; with_chromium:
    late_forms_are_found_in_shadow_roots_and_frames,
    forms_that_html_cannot_spell_are_judged_as_they_are,
    a_file_is_judged_after_its_scripts_have_run
);

const NO_BROWSER: &str = "--browser no-such-browser";

fn markup_alone_needs_no_browser() {
    let data = "<script type=application/ld+json>{}</script>";
    let folder = Scratch::new().with("plain.html", form("t", data)).with("empty.html", "<p>Nothing");
    folder.write("site/counted.html", form("t", "<script>count()</script>"));
    let ended = folder.run(&format!("check plain.html empty.html site --deny-warnings {NO_BROWSER}"), 0);
    assert!(ended.stderr.starts_with("note: the scripts of 1 page were not run"), "{ended:?}");
    assert!(ended.stderr.ends_with("2 tool forms found\n"), "{ended:?}");
    assert!(folder.run("check empty.html --deny-warnings", 1).stdout.starts_with("warning[no-tool-forms]"));
    assert!(
        folder.run("check empty.html empty.html --deny-warnings", 1).stderr.contains("none of the pages")
    );
    assert!(folder.run("tools site/counted.html", 0).stderr.contains("the scripts of 1 page were not run"));
}

fn a_page_that_cannot_be_run_is_not_passed_silently() {
    let folder = Scratch::new().with("app.html", "<div id=app></div><script src=app.js></script>");
    folder.write(
        "template.html",
        form("t", "{% csrf_token %}<script>onsubmit = (e) => e.respondWith(1)</script>"),
    );
    assert!(folder.run(&format!("check app.html {NO_BROWSER}"), 2).stderr.contains("no-such-browser"));
    assert!(folder.run("check app.html --no-scripts --deny-warnings", 1).stdout.contains("check URL"));
    assert!(
        folder.run("check template.html --deny-warnings", 1).stdout.starts_with("warning[scripts-not-run]")
    );
}

fn late_forms_are_found_in_shadow_roots_and_frames() {
    let page = "<div id=host></div><iframe src=/frame></iframe><script>
        setTimeout(async () => (host.attachShadow({ mode: 'open' }).innerHTML = await (await fetch('/part')).text()), 1000);
    </script>";
    let (part, frame) = (form("inner", "<input name=q>"), form("framed", "<input required>"));
    let server = Server::http(&[("/", page), ("/part", &part), ("/frame", &frame)]);
    let line = json(&["check", &server.origin, "--no-calls"], 1);
    assert_eq!(each(&line["diagnostics"], "rule"), ["undescribed-parameter", "unnamed-required"]);
    assert_eq!(json!([line["toolForms"], line["diagnostics"][0]["rendered"]]), json!([2, true]));
    assert_eq!(each(&json(&["tools", &server.origin], 0)["tools"], "name"), ["framed", "inner"]);
}

fn forms_that_html_cannot_spell_are_judged_as_they_are() {
    let page = "<table><form toolname=old tooldescription='{{ Does }} &amp; <more>'><tr><td><button>Go</button></table></form>
        <form id=outer></form><script>
        outer.append(Object.assign(document.createElement('form'), { innerHTML: '<input name=children>' }));
        for (const name of ['toolname', 'tooldescription', 'toolautosubmit']) outer.firstChild.setAttribute(name, 'nested');
    </script>";
    let server = Server::http(&[("/", page)]);
    let log = json(&["check", &server.origin, "--no-calls"], 0);
    assert_eq!(
        (each(&log["diagnostics"], "rule"), &log["toolForms"]),
        (vec!["undescribed-parameter".into()], &json!(2))
    );
    let sarif = run(&["check", &server.origin, "--no-calls", "--format", "sarif"], 0).stdout;
    assert!(sarif.contains(&format!(r#"{{"artifactLocation":{{"uri":"{}/"}}}}"#, server.origin)), "{sarif}");
}

fn a_file_is_judged_after_its_scripts_have_run() {
    let page = form("t", "\n<select name=size toolparamdescription=Size></select>\n<input name=q>");
    let folder = Scratch::new().with("site/shop/page.html", page + "<script src=/app.js></script>");
    folder.write(
        "site/app.js",
        "t.size.add(new Option('small')); document.write('<form toolname=bare toolautosubmit></form>')",
    );
    // The folder's script has a line of its own, which comes first.
    let said = folder.run("check site --format json", 1).stdout;
    let line: serde_json::Value = serde_json::from_str(said.lines().last().unwrap()).unwrap();
    assert_eq!(each(&line["diagnostics"], "rule"), ["undescribed-parameter", "missing-description"]);
    assert_eq!(each(&line["diagnostics"], "rendered"), ["null", "true"]);
    assert_eq!(line["diagnostics"][0]["line"], 3);
}
