//! Expectations change the exit status and never the score, and those of this project are explained.

use webmcp_conform::{Expectations, Level, Suite};
use webmcp_conform_system::files;

use crate::common::Scratch;
use crate::common::repository;
use crate::fixtures::case;

crate::trials!(
    an_update_lists_failures_and_keeps_reasons,
    a_stale_entry_is_a_failure,
    an_upgrade_of_the_suite_breaks_no_file,
    every_entry_here_has_a_reason,
    chromium_deviates_from_no_interop_case
);

fn two_cases() -> Scratch {
    Scratch::new().with("cases.toml", case("good", r#"["t"]"#) + &case("bad", "[]"))
}

fn an_update_lists_failures_and_keeps_reasons() {
    let scratch = two_cases();
    scratch.run("run --suite cases.toml --expectations known.toml --update", 0);
    let explained = "# Mine\n".to_owned() + &scratch.read("known.toml").replace("Unexplained", "Because");
    let scratch = scratch.with("known.toml", &explained);
    scratch.run("run --suite cases.toml --expectations known.toml --update --json out.json", 0);
    assert_eq!(scratch.read("known.toml"), explained);
    let bad = &scratch.json("out.json")["cases"][1];
    assert!(bad["status"] == "fail" && bad["known"].as_str().unwrap().starts_with("Because"), "{bad}");
}

fn a_stale_entry_is_a_failure() {
    for (id, message) in [("good", "good: unexpected pass"), ("gone", "gone: listed in the expectations")] {
        let scratch =
            two_cases().with("known.toml", format!("[[known]]\nreason = 'r'\ncases = ['bad', '{id}']"));
        assert!(scratch.run("run --suite cases.toml --expectations known.toml", 1).stdout.contains(message));
        scratch.run("run --suite cases.toml --expectations known.toml --update", 0);
        assert!(!scratch.read("known.toml").contains(id));
    }
}

fn an_upgrade_of_the_suite_breaks_no_file() {
    let rule = "[[rule]]\nid = 'open'\nlevel = 'disputed'\ntext = 't'\nsources = ['s']\n";
    let disputed = case("bad", "[]").replace("form-becomes-tool", "open");
    let kept = "[[known]]\nreason = 'Now disputed'\ncases = ['bad']\n";
    let scratch = Scratch::new()
        .with("cases.toml", format!("retired = ['old', 'older']\n{rule}{disputed}"))
        .with("known.toml", format!("{kept}[[known]]\nreason = 'r'\ncases = ['old', 'older']\n"));
    let said = scratch.run("run --suite cases.toml --expectations known.toml", 0).stdout;
    assert!(said.contains("older: the suite has retired this case"), "{said}");
    scratch.run("run --suite cases.toml --expectations known.toml --update", 0);
    assert!(scratch.read("known.toml").ends_with(kept));
}

fn every_entry_here_has_a_reason() {
    let suite = Suite::embedded().unwrap();
    for file in files::find(&repository("expectations"), &["toml"]).unwrap() {
        let known = Expectations::load(&file).unwrap();
        assert!(
            known.entries().iter().all(|entry| !entry.reason.starts_with(Expectations::UNEXPLAINED)),
            "{file:?}"
        );
        if file.parent().unwrap().ends_with("expectations") {
            assert_eq!(known.unknown_ids(&suite), [""; 0], "{file:?}");
        }
    }
}

fn chromium_deviates_from_no_interop_case() {
    let (suite, known) = (
        Suite::embedded().unwrap(),
        Expectations::load(&repository("expectations/chromium-156.toml")).unwrap(),
    );
    for case in suite.cases.iter().filter(|case| suite.rule(case).level == Level::Interop) {
        assert!(known.for_case(&case.id).is_none(), "{}", case.id);
    }
}
