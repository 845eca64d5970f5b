//! The format of `wpt run --log-wptreport`: each case is a test with one subtest.

use serde_json::{Value, json};
use webmcp_conform_core::{CaseResult, Status};

use crate::Run;
use crate::score::Tier;

pub fn path(run: &Run) -> String {
    format!("wptreport/{}.json", run.slug)
}

pub fn render(run: &Run) -> String {
    // Results have no durations, so a run ends when it starts.
    let time = run.started().map_or(0, |date| date.as_millisecond());
    let flags: Vec<_> = run.flags.iter().map(|flag| format!("{}: {flag}", flag.label())).collect();
    let mut report = json!({
        "run_info": {
            "product": run.info().name,
            "browser_version": run.info().version,
            "host": run.info().host,
            "os": os(run),
            "revision": revision(run),
            "suite_revision": run.revision(),
            "full_score": flags.is_empty(),
            "flags": flags,
        },
        "time_start": time,
        "time_end": time,
    });
    report["results"] = run.results.cases.iter().map(test).collect();
    report.to_string()
}

/// The operating system, as WPT spells it.
fn os(run: &Run) -> &str {
    match run.results.os.as_deref() {
        Some("macos") => "mac",
        Some("windows") => "win",
        other => other.unwrap_or("unknown"),
    }
}

/// wpt.fyi takes only what looks like a Git commit, and shows its start.
fn revision(run: &Run) -> String {
    let hash = run.revision().filter(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit()));
    format!("{:0<40.40}", hash.unwrap_or_default())
}

fn test(case: &CaseResult) -> Value {
    let (status, subtest) = match case.status {
        Status::Pass => ("OK", Some("PASS")),
        Status::Fail => ("OK", Some("FAIL")),
        Status::Skip => ("SKIP", None),
        Status::Timeout => ("TIMEOUT", None),
        Status::Crash => ("CRASH", None),
        Status::Error => ("ERROR", None),
    };
    let name = if case.title.is_empty() { &case.id } else { &case.title };
    let subtest = subtest.map(|status| json!({"name": name, "status": status, "message": case.message}));
    json!({
        // WPT's tools add up by folder, so a folder for each level keeps the levels apart.
        "test": format!("/webmcp-conform/{}/{}.html", Tier::of(case), case.id),
        "status": status,
        "message": case.message.as_ref().filter(|_| subtest.is_none()),
        "duration": 0,
        "subtests": subtest.as_slice(),
    })
}
