//! What the command writes and says.

use serde_json::{Value, json};
use webmcp_conform::Suite;

use crate::common::Scratch;
use crate::fixtures::{AWKWARD, export};

const ALL: &[&str] = &["--suite", AWKWARD];

crate::trials!(
    plain_has_every_document_verbatim,
    plain_says_what_to_do_and_expect,
    wpt_names_carry_only_the_flags_that_are_meant,
    wpt_keeps_markup_verbatim_and_text_as_text,
    wpt_names_what_it_leaves_out,
    wpt_files_keep_the_rules_of_its_lint,
    a_second_export_replaces_the_first_and_nothing_else,
    bad_input_is_refused_with_its_cause
);

fn plain_has_every_document_verbatim() {
    let scratch = Scratch::new();
    let (index, suite) = (export(&scratch, "plain", ALL), Suite::load(AWKWARD.as_ref()).unwrap());
    assert_eq!(index.cases.len(), suite.cases.len());
    for (case, exported) in suite.cases.iter().zip(&index.cases) {
        let described = scratch.json(&format!("plain/{}", exported.file));
        assert_eq!(described["id"], case.id);
        let read =
            |document: &Value| scratch.read(&format!("plain/cases/{}", document["file"].as_str().unwrap()));
        let written: Vec<_> = described["documents"].as_array().unwrap().iter().map(read).collect();
        let pages = case.scenario.pages.values().map(|page| page.html.clone());
        assert_eq!(written, Vec::from_iter([case.scenario.html.clone()].into_iter().chain(pages)));
    }
}

fn plain_says_what_to_do_and_expect() {
    let scratch = Scratch::new();
    export(&scratch, "plain", ALL);
    let case = scratch.json("plain/cases/typed-manual.json");
    assert_eq!(case["rule"]["level"], "interop");
    assert_eq!(case["rule"]["sources"], json!(["Chromium 156"]));
    assert_eq!(case["needs"], json!(["tools", "steps", "input"]));
    assert_eq!(case["handlers"][0]["on"], "submit");
    assert_eq!(case["steps"][0], json!({ "do": "call", "tool": "t", "args": r#"{"q":"x"}"# }));
    assert_eq!(case["fields"]["submit"], json!(["target", "agentInvoked", "trusted"]));
    assert_eq!(case["fields"]["threw"], json!(["action", "error"]));
    assert_eq!(case["expect"][0]["value"][0]["type"], "click");
    assert_eq!(case["documents"][0]["headers"][0], json!(["Content-Type", "text/html; charset=utf-8"]));

    let case = scratch.json("plain/cases/meaning.json");
    assert_eq!(case["expect"], json!([{ "pointer": "/tools/t/title", "absent": true }]));
    assert_eq!(
        case["schema"],
        json!({ "tool": "t", "accepts": [{ "n": 0.3 }], "rejects": [{ "n": 0.35 }, {}] })
    );
    assert_eq!(case["scored"], true);
    assert_eq!(scratch.json("plain/cases/finding.json")["scored"], false);
}

fn wpt_names_carry_only_the_flags_that_are_meant() {
    let scratch = Scratch::new();
    let index = export(&scratch, "wpt", ALL);
    let file = |id: &str| index.cases.iter().find(|case| case.id == id).unwrap().file.as_str();
    assert_eq!(file("meaning"), "rule-told.tentative.https.html");
    assert_eq!(file("unclosed"), "rule-seen.tentative.https.html");
    assert_eq!(file("finding"), "finding.tentative.https.html");
    assert_eq!(file("typed-manual"), "typed_manual.tentative.https.html");
    assert_eq!(file("overlap-crash"), "overlap_crash.tentative.https.html");
    assert_eq!(file("Get.sub.query"), "get_sub_query.tentative.https.html");
    assert_eq!(file("get.sub.query"), "get_sub_query~2.tentative.https.html");
    assert_eq!(file("origins"), "origins.tentative.sub.https.html");
    assert_eq!(scratch.read(&format!("wpt/{}.headers", file("site-keyed"))), "Origin-Agent-Cluster: ?0\n");
}

fn wpt_keeps_markup_verbatim_and_text_as_text() {
    let scratch = Scratch::new();
    export(&scratch, "wpt", ALL);
    let suite = Suite::load(AWKWARD.as_ref()).unwrap();
    let unclosed = suite.cases.iter().find(|case| case.id == "unclosed").unwrap();
    assert_eq!(scratch.read("wpt/resources/markup/unclosed.html"), unclosed.scenario.html);

    let test = scratch.read("wpt/rule-told.tentative.https.html");
    assert!(test.contains(r#"<link rel="help" href="https://example.test/a?b&#38;c=&#34;">"#), "{test}");
    assert_eq!(test.matches("<script").count(), 6 + 1, "the seventh is in a title, inside the JSON: {test}");
    assert_eq!(test.matches("</script").count(), 6, "{test}");
    assert!(test.matches("<!--").count() == 1 && !test.contains("testdriver"), "{test}");
    assert!(
        scratch.read("wpt/typed_manual.tentative.https.html").contains("/resources/testdriver-vendor.js")
    );
}

fn wpt_names_what_it_leaves_out() {
    let scratch = Scratch::new();
    let left_out = export(&scratch, "wpt", ALL).left_out;
    let ids: Vec<_> = left_out.iter().map(|case| case.id.as_str()).collect();
    assert_eq!(
        ids,
        [
            "out-agent",
            "out-insecure",
            "out-top",
            "out-policy",
            "out-charset",
            "out-braces",
            "out-disputed",
            "out-white-space",
            "out-self-closed",
            "out-timer"
        ]
    );
    let said = scratch.command(&["export", "--format", "wpt", "--out", "wpt", "--suite", AWKWARD]).stdout;
    for case in &left_out {
        assert!(said.contains(&format!("left out {}: {}\n", case.id, case.reason)), "{said}");
    }

    let refused =
        scratch.command(&["export", "out-", "--format", "wpt", "--out", "none", "--suite", AWKWARD]);
    assert_eq!(refused.code, Some(2));
    assert!(refused.stderr.contains("out-agent: testdriver.js cannot"));
    assert!(!scratch.path("none").exists());
}

fn wpt_files_keep_the_rules_of_its_lint() {
    let scratch = Scratch::new();
    assert!(export(&scratch, "wpt", &[]).cases.iter().all(|case| case.file.contains(".tentative.")));
    for file in scratch.read("wpt/.export-files").lines() {
        for line in scratch.read(&format!("wpt/{file}")).split('\n') {
            let has_space = line.starts_with('\t') || line.ends_with([' ', '\t', '\r', '\x0b', '\x0c']);
            let calls = ["setTimeout(", "console.log(", "console.warn(", "console.error(", "internals."];
            assert!(!has_space && !calls.iter().any(|call| line.contains(call)), "{file}: {line:?}");
        }
    }
}

fn a_second_export_replaces_the_first_and_nothing_else() {
    let scratch = Scratch::new();
    export(&scratch, "plain", ALL);
    scratch.write("plain/cases/mine.json", "{}");
    assert_eq!(export(&scratch, "plain", &["meaning", "--suite", AWKWARD]).cases.len(), 1);
    let names = scratch.path("plain/cases").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.collect();
    names.sort();
    assert_eq!(names, ["meaning.html", "meaning.json", "mine.json"]);
}

fn bad_input_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    let rule = "[[rule]]\nid = 'r'\nlevel = 'interop'\ntext = 't'\nsources = ['s']\n";
    scratch.write("new.toml", format!("{rule}[[case]]\nid = 'c'\nrule = 'r'\ntitle = 't'\nhtml = ''\n"));
    for (arguments, cause) in [
        (&["--suite", "new.toml", "--out", "out"][..], "lacks an expected value"),
        (&["nothing-like-it", "--suite", AWKWARD, "--out", "out"], "no case matches"),
        (&["--suite", AWKWARD, "--out", "new.toml"], "cannot write new.toml"),
    ] {
        let output = scratch.command(&[&["export", "--format", "plain"], arguments].concat());
        assert_eq!(output.code, Some(2));
        assert!(output.stderr.contains(cause), "{output:?}");
    }
    assert!(!scratch.path("out").exists());
}
