//! Several unrelated bugs at once in the model, on the whole suite.

use std::collections::{BTreeMap, HashMap};
use std::time::Instant;

use serde_json::{Value, json};
use webmcp_conform_causes::find;
use webmcp_conform_core::{
    Action, CaseResult, Cause, EntryKind, Executed, Fact, Implementation, Observation, RunError, Scenario,
    Suite, runner,
};
use webmcp_conform_reference::Reference;

#[derive(Clone, Copy)]
enum Bug {
    /// Markup is read as other markup.
    Misreads(&'static str, &'static str),
    DropsKeyword(&'static str),
    DropsEvent(EntryKind),
    WrapsResults,
    RefusesArguments,
    /// The tools stay those of the page as it was loaded.
    NeverUpdates,
    CrashesOn(&'static str),
}

const BUGS: [Bug; 6] = [
    Bug::Misreads("shadowrootmode", "data-mode"),
    Bug::Misreads(" readonly", " data-readonly"),
    Bug::DropsKeyword("multipleOf"),
    Bug::DropsEvent(EntryKind::Change),
    Bug::WrapsResults,
    Bug::CrashesOn("<textarea"),
];

fn observe(mut scenario: Scenario, bugs: &[Bug]) -> Result<Observation, RunError> {
    for bug in bugs {
        match bug {
            Bug::Misreads(markup, other) => scenario.html = scenario.html.replace(markup, other),
            Bug::CrashesOn(markup) if scenario.html.contains(markup) => {
                return Err(RunError::Crash("lost".into()));
            }
            Bug::RefusesArguments => scenario.steps.iter_mut().for_each(|step| {
                if let Action::Call { args, .. } = step {
                    *args = Some((&json!({ "unknown": 1 })).into());
                }
            }),
            _ => {}
        }
    }
    let mut seen = Reference.run(&scenario, Instant::now())?;
    for bug in bugs {
        match bug {
            Bug::DropsKeyword(keyword) => {
                let all = seen.tools.iter_mut().filter_map(|tool| tool.input_schema.get_mut("properties"));
                let each = all.filter_map(Value::as_object_mut).flat_map(|all| all.values_mut());
                each.filter_map(Value::as_object_mut).for_each(|schema| drop(schema.remove(*keyword)));
            }
            Bug::DropsEvent(kind) => seen.trace.retain(|entry| entry.kind() != *kind),
            Bug::NeverUpdates => {
                seen.tools = Reference::tools(&scenario.html).unwrap();
                seen.trace.retain(|entry| entry.kind() != EntryKind::ToolChange);
                for entry in &mut seen.trace {
                    if let Fact::Tools { tools } = &mut entry.fact {
                        tools.clone_from(&seen.tools);
                    }
                }
            }
            Bug::WrapsResults => seen.trace.iter_mut().for_each(|entry| {
                if let Fact::Result(result) = &mut entry.fact {
                    result.value = result.value.take().map(|value| format!("[{value}]").into());
                }
            }),
            _ => {}
        }
    }
    Ok(seen)
}

fn run(suite: &Suite, bugs: &[Bug]) -> Vec<CaseResult> {
    let verdict = |case| runner::verdict(case, suite.rule(case), observe(case.scenario.clone(), bugs));
    suite.cases.iter().map(verdict).collect()
}

fn failures(results: &[CaseResult]) -> Vec<&str> {
    let failed = results.iter().filter(|case| case.status.is_failure() && case.level.is_scored());
    let mut ids: Vec<_> = failed.map(|case| case.id.as_str()).collect();
    ids.sort_unstable();
    ids
}

/// The B-cubed F score of the causes, on the cases whose true bug is known.
fn agreement(causes: &[Cause], truth: &HashMap<String, usize>) -> f64 {
    let (mut precision, mut recall) = (0.0, 0.0);
    for cause in causes {
        let mut shares = BTreeMap::<_, f64>::new();
        cause
            .cases
            .iter()
            .filter_map(|id| truth.get(id))
            .for_each(|bug| *shares.entry(bug).or_default() += 1.0);
        for (bug, share) in &shares {
            precision += share * share / shares.values().sum::<f64>();
            recall += share * share / truth.values().filter(|own| own == bug).count() as f64;
        }
    }
    2.0 * precision * recall / (precision + recall) / truth.len() as f64
}

fn outline(causes: &[Cause]) -> String {
    causes.iter().map(|cause| format!("\n{} {}", cause.cases.len(), cause.title)).collect()
}

#[test]
fn six_bugs_at_once_are_told_apart() {
    let suite = Suite::embedded().unwrap();
    let mut blamed = HashMap::<String, Vec<usize>>::new();
    for (number, bug) in BUGS.into_iter().enumerate() {
        let alone = run(&suite, &[bug]);
        assert!(failures(&alone).len() >= 10, "bug {number} is hardly seen");
        failures(&alone).into_iter().for_each(|id| blamed.entry(id.into()).or_default().push(number));
    }
    let truth =
        blamed.into_iter().filter(|(_, bugs)| bugs.len() == 1).map(|(id, bugs)| (id, bugs[0])).collect();

    let mut results = run(&suite, &BUGS);
    let causes = find(&results);
    let score = agreement(&causes, &truth);
    println!("B-cubed F score {score:.2}{}", outline(&causes));
    assert!(score >= 0.85);

    let mut listed: Vec<_> = causes.iter().flat_map(|cause| &cause.cases).collect();
    listed.sort_unstable();
    assert_eq!(listed, failures(&results));
    assert!(causes.is_sorted_by_key(|cause| std::cmp::Reverse(cause.cases.len())));
    for title in ["A crash, with `<textarea>`", "`multipleOf` is missing", "The `change` event is missing"] {
        assert!(causes.iter().any(|cause| cause.title.starts_with(title)), "{title}");
    }
    results.reverse();
    assert_eq!(find(&results), causes);
}

#[test]
fn whatever_fails_because_something_basic_does_has_one_cause() {
    let suite = Suite::embedded().unwrap();
    let basic = [
        (Bug::Misreads("toolname", "data-toolname"), "A tool is missing"),
        (Bug::RefusesArguments, "A call is rejected instead of resolved"),
        (Bug::Misreads("<select", "<object"), "A parameter is missing, with `<select>`"),
        (Bug::NeverUpdates, "The tools do not follow a change to the page"),
    ];
    for (bug, title) in basic {
        let causes = find(&run(&suite, &[bug]));
        let total: usize = causes.iter().map(|cause| cause.cases.len()).sum();
        let is_one = causes[0].cases.len() * 10 >= total * 9 && causes[0].title.starts_with(title);
        assert!(is_one, "{}", outline(&causes));
    }
}

#[test]
fn a_message_that_repeats_its_input_splits_no_cause() {
    let mut results = run(&Suite::embedded().unwrap(), &[Bug::RefusesArguments]);
    for result in results.iter_mut().filter(|result| result.status.is_failure()) {
        let line =
            json!({ "kind": "call-rejected", "step": 1, "text": format!("Error: cannot do {}", result.id) });
        result.log = vec![serde_json::from_value(line).unwrap()];
    }
    let causes = find(&results);
    assert!(causes[0].cases.len() * 10 >= failures(&results).len() * 9, "{}", outline(&causes));
}

#[test]
fn the_code_that_cases_ran_ties_their_symptoms_together() {
    let case = |number: u32| {
        let (status, path) = if number < 12 {
            ("fail", ["title", "description"][number as usize % 2])
        } else {
            ("pass", "title")
        };
        let check = json!({ "path": format!("/tools/t/{path}"), "expected": "a", "actual": if number < 12 { "b" } else { "a" } });
        let fields = json!({ "id": number.to_string(), "rule": format!("r{}", number % 2), "level": "interop", "status": status, "checks": [check] });
        serde_json::from_value::<CaseResult>(fields).unwrap()
    };
    let mut results: Vec<_> = (0..200).map(case).collect();
    assert_eq!(find(&results).len(), 2);
    for result in &mut results {
        let end = if result.status.is_failure() { 20 } else { 10 };
        result.executed = vec![Executed { range: 0..end, count: 1 }];
    }
    assert_eq!(find(&results).len(), 1);
}

#[test]
fn results_with_only_a_status_still_get_causes() {
    let bare = |(id, status)| json!({ "id": id, "rule": "r", "level": "interop", "status": status });
    let results = [("a", "fail"), ("b", "skip"), ("c", "pass"), ("d", "fail")].map(bare);
    let causes = find(&serde_json::from_value::<Vec<_>>(json!(results)).unwrap());
    assert_eq!(causes, [Cause { title: "A wrong answer".into(), cases: vec!["a".into(), "d".into()] }]);
}
