//! No command replaces or removes a file that is the user's.

use std::fs;

use crate::common::Scratch;
use crate::fixtures::{PAGE, case};
use crate::scripted;

crate::trials!(
    json_never_replaces_an_input,
    a_folder_keeps_what_it_did_not_write,
    a_report_may_lie_among_its_results,
    what_a_stopped_report_wrote_is_removed,
    no_link_leads_out_of_a_folder,
    record_keeps_edits_that_are_saved_meanwhile
);

fn with_results() -> Scratch {
    let scratch = Scratch::new().with("cases.toml", case("a", r#"["t"]"#) + &case("b", r#"["t"]"#));
    scratch.run("run --suite cases.toml --json results/all.json", 0);
    scratch
}

fn json_never_replaces_an_input() {
    let inputs = [
        ("suite/cases.toml", case("a", r#"["t"]"#)),
        ("known.toml", "format = 1".into()),
        ("page.html", PAGE.into()),
        ("mine/polyfill.js", "// mine".into()),
        ("mine/package.json", "{}".into()),
        ("adapter.js", "// mine".into()),
    ];
    let scratch = Scratch::new();
    inputs.iter().for_each(|(name, text)| scratch.write(name, text));
    for arguments in [
        &["run", "--suite", "suite/cases.toml", "--json", "./suite/../suite/cases.toml"][..],
        &["run", "--suite", "suite", "--json", "suite/cases.toml"],
        &["run", "--expectations", "known.toml", "--json=known.toml"],
        &["run", "--expectations", "new.toml", "--update", "--json", "new.toml"],
        &["run", "--polyfill", "mine/polyfill.js", "--json", "mine/polyfill.js"],
        &["run", "--polyfill", "mine/polyfill.js", "--json", "mine/package.json"],
        &["run", "--exec", "node adapter.js", "--json", "adapter.js"],
        &["fuzz", "--count", "1", "--expectations", "known.toml", "--json", "known.toml"],
        &["reduce", "page.html", "--json", "page.html"],
    ] {
        let ended = scratch.command(arguments);
        assert!(ended.code == Some(2) && ended.stderr.contains("would replace"), "{arguments:?}: {ended:?}");
    }
    inputs.iter().for_each(|(name, text)| assert_eq!(scratch.read(name), *text));
    for _ in 0..2 {
        scratch.run("run --suite suite --json suite/results.json", 0);
    }
}

fn a_folder_keeps_what_it_did_not_write() {
    for (command, name) in [
        ("report results", "index.html"),
        ("export --suite cases.toml --format plain", "index.json"),
        ("export --suite cases.toml --format wpt", "resources/judge.js"),
    ] {
        let mine = format!("out/{name}");
        let scratch = with_results().with(&mine, "mine");
        assert!(scratch.run(&format!("{command} --out out"), 2).stderr.contains("is in the way"));
        assert_eq!(scratch.read(&mine), "mine");
        assert_eq!(fs::read_dir(scratch.path("out")).unwrap().count(), 1);
    }
}

fn a_report_may_lie_among_its_results() {
    for out in ["results/site", "results"] {
        let scratch = with_results();
        for _ in 0..2 {
            scratch.run(&format!("report results --out {out}"), 0);
        }
        scratch.run("compare results results", 0);
    }
}

fn what_a_stopped_report_wrote_is_removed() {
    // A file in the place of a folder stops the report after the pages of its cases.
    let scratch = with_results().with("site/implementations", "");
    scratch.run("report results --out site", 2);
    assert!(scratch.path("site/cases/b.html").exists());
    fs::remove_file(scratch.path("site/implementations")).unwrap();
    scratch.run("run a --suite cases.toml --json a.json", 0);
    scratch.run("report a.json --out site", 0);
    assert!(!scratch.path("site/cases/b.html").exists());
}

fn no_link_leads_out_of_a_folder() {
    #[cfg(unix)]
    {
        use std::os::unix::fs::symlink;
        let scratch = with_results()
            .with("outside/a.html", "mine")
            .with("site/.report-files", "link/a.html\nindex.html\ncases/a.html");
        symlink("../outside", scratch.path("site/link")).unwrap();
        symlink("../outside/a.html", scratch.path("site/index.html")).unwrap();
        scratch.run("report results --out site", 0);
        fs::remove_dir_all(scratch.path("site/cases")).unwrap();
        symlink("../outside", scratch.path("site/cases")).unwrap();
        assert!(scratch.run("report results --out site", 2).stderr.contains("site/cases is in the way"));
        assert_eq!(scratch.read("outside/a.html"), "mine");
    }
}

fn record_keeps_edits_that_are_saved_meanwhile() {
    let changed = case("changed", "?").replace("name=q", "name=other");
    let edited = ["# Saved meanwhile\n", &case("new", "[]"), &changed, &case("same", "?")].concat();
    let scratch = Scratch::new()
        .with("cases.toml", case("same", "?") + &case("changed", "?"))
        .with("edited.toml", edited.replace('\n', "\r\n"));
    let ended = scratch.command(&["record", "cases.toml", "-j1", "--exec", &scripted::adapter("save")]);
    assert!(ended.code == Some(1) && ended.stderr.contains("`changed`: it was changed"), "{ended:?}");
    let untouched = edited.split("expect.'/names' = '?'").next().unwrap().replace('\n', "\r\n");
    let text = scratch.read("cases.toml");
    assert!(text.starts_with(&untouched) && text.matches("'?'").count() == 1, "{text}");
    scratch.write("cases.toml", text.replace("'?'", "'[]'"));
    scratch.run("run same --suite cases.toml", 0);
}
