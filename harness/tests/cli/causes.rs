//! What `run` says of many failures.

use webmcp_conform::{Expectations, Results};

use crate::common::Scratch;
use crate::fixtures::case;

crate::trials!(many_failures_are_ranked_by_cause, a_few_failures_are_shown_in_full);

/// Twelve cases that lack a tool, two with a tool too many, and one that passes.
fn two_causes() -> Scratch {
    let lacking = (0..12).map(|number| case(&format!("lacks-{number}"), r#"["t","u"]"#));
    let others = [case("extra-1", "[]"), case("extra-2", "[]"), case("good", r#"["t"]"#)];
    let extra = others.map(|text| text.replace("<input name=q>", "<textarea name=q></textarea>"));
    let of_other_rule = extra.map(|text| text.replace("form-becomes-tool", "tool-needs-both-attributes"));
    Scratch::new().with("cases.toml", lacking.chain(of_other_rule).collect::<String>())
}

fn many_failures_are_ranked_by_cause() {
    let scratch = two_causes();
    let said = scratch.run("run --suite cases.toml --json out.json", 1).stdout;
    let causes = Results::load(&scratch.path("out.json")).unwrap().causes;
    assert_eq!(Vec::from_iter(causes.iter().map(|cause| cause.cases.len())), [12, 2]);
    assert!(said.contains(&format!("  1. {} (12 cases in 1 rule)", causes[0].title)), "{said}");
    assert!(said.contains("  2. A tool should not be there") && !said.contains("  rerun "), "{said}");

    let command = said.lines().find_map(|line| line.strip_prefix("  webmcp-conform ")).unwrap();
    let in_full = scratch.run(command, 1).stdout;
    assert_eq!((in_full.matches("  rerun ").count(), in_full.contains("extra-1")), (12, false), "{in_full}");
    assert!(scratch.run("run --suite cases.toml --cause good", 2).stderr.contains("its status is pass"));

    scratch.run("run --suite cases.toml --expectations known.toml --update", 0);
    let known = Expectations::load(&scratch.path("known.toml")).unwrap();
    let drafts = causes.iter().map(|cause| format!("Unexplained: {}", cause.title));
    assert!(known.entries().iter().map(|entry| entry.reason.clone()).eq(drafts), "{known:?}");
}

fn a_few_failures_are_shown_in_full() {
    let said = two_causes().run("run extra --suite cases.toml", 1).stdout;
    assert_eq!((said.matches("  rerun ").count(), said.contains("by cause")), (2, false), "{said}");
}
