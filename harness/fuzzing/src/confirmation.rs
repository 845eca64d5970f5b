//! Makes sure of a reduced violation, and writes it as a case that `run --suite` reproduces.

use std::path::Path;

use anyhow::{Context, Result};
use webmcp_conform_core::{
    CaseFile, CaseSource, Check, EntryKind, Expected, FORMAT, Level, Rule, SchemaClaim, Status, Suite,
    runner, trace_view,
};

use crate::narrowing::Example;
use crate::recording::Recording;
use crate::violation::Claim;
use crate::{Fault, Finding, Judge};

/// `None` unless fresh pages show the same fault twice more, the second time through the case.
/// Otherwise it was a race, or an effect of the pages before it.
pub(crate) fn confirm(example: &Example, judge: &mut Judge<'_>) -> Result<Option<Finding>> {
    let Example { input, violation, signature } = example;
    if !judge.judge_afresh(input).iter().flatten().any(|again| again.fault == violation.fault) {
        return Ok(None);
    }
    let [_, id] = signature.ids();
    let Some(case) = case(example, judge)? else { return Ok(None) };
    let rule = rule(&violation.fault, judge);
    let case = CaseSource { id: id.clone(), rule: rule.id.clone(), ..case };
    let topic = Some("findings".into());
    let file = CaseFile {
        format: FORMAT,
        topic,
        handlers: Vec::new(),
        retired: Vec::new(),
        rules: vec![rule],
        cases: vec![case],
    };
    let case_file = toml::to_string(&file)?;

    let suite = Suite::parse(Path::new(&id), &case_file)?;
    let case = &suite.cases[0];
    let is_right = |seen: &_| case.judge(seen).iter().all(Check::passes);
    let status =
        runner::verdict(case, suite.rule(case), judge.tested.examine(&case.scenario, &is_right)).status;
    let wanted = if let Fault::Fails(status) = violation.fault { status } else { Status::Fail };
    Ok((status == wanted).then(|| Finding {
        id,
        signature: signature.clone(),
        input: input.clone(),
        message: violation.message.clone(),
        case_file,
        suite_case: None,
        related: Vec::new(),
    }))
}

/// `None` if the other implementation no longer says what to expect.
fn case(
    Example { input, violation, signature }: &Example,
    judge: &mut Judge<'_>,
) -> Result<Option<CaseSource>> {
    let mut case = CaseSource { title: signature.to_string(), unreviewed: true, ..CaseSource::default() };
    if let Claim::At(watches, ..) | Claim::Trace(watches) = &violation.claim {
        case.watch.clone_from(watches);
    }
    let kinds: Vec<_> = case.watch.iter().map(|watch| watch.kind).collect();
    if input.scenario.watch.contains(&EntryKind::Request) && !kinds.contains(&EntryKind::Request) {
        case.watch.push(crate::differential::watch(EntryKind::Request, Some("method")));
    }
    let mut scenario = Recording::new(&input.scenario, &kinds).scenario;
    match violation.claim.clone() {
        Claim::At(_, pointer, expected) => case.expect.extend([(pointer, expected)]),
        Claim::AtAfterRewrite(pointer, expected) => {
            let rewritten = input.rewrite.and_then(|rewrite| rewrite.apply(&scenario.html));
            scenario.html = rewritten.context("the rewrite no longer applies")?;
            case.expect.extend([(pointer, expected)]);
        }
        Claim::ValidSchema(tool) => case.schema = Some(SchemaClaim { tool, ..SchemaClaim::default() }),
        Claim::Trace(_) => {
            let Ok(expected) = judge.expected(&scenario) else { return Ok(None) };
            case.expect.extend([(
                "/trace".into(),
                Expected::Value(trace_view(&expected.trace, &case.watch).into()),
            )]);
        }
    }
    Ok(Some(CaseSource {
        needs: input.scenario.needs.iter().copied().filter(crate::input::is_need_of_markup).collect(),
        html: scenario.html,
        headers: scenario.headers,
        pages: scenario.pages,
        handlers: Some(scenario.handlers).filter(|handlers| !handlers.is_empty()),
        steps: scenario.steps,
        ..case
    }))
}

fn rule(fault: &Fault, judge: &Judge<'_>) -> Rule {
    let (id, level, text, source) = match (judge.other(), fault) {
        (Some(_), _) => (
            "fuzz-against",
            Level::Interop,
            "An implementation does what the one that it was compared with does.",
            "The implementation given to `fuzz --against`, which is no authority",
        ),
        (None, Fault::Differs(_)) => (
            "fuzz-difference",
            Level::Interop,
            "An implementation does what the model does.",
            "The reference model, which is no authority",
        ),
        (None, _) => (
            "fuzz-invariant",
            Level::Fidelity,
            "An implementation keeps the fuzzer's invariants.",
            "An oracle of the fuzzer",
        ),
    };
    let (text, sources) = (text.into(), vec![source.into()]);
    Rule { id: id.into(), level, feature: None, text, sources, guide: Vec::new() }
}
