//! Running the fuzzer on a planted bug.

use webmcp_conform_core::runner::Options;
use webmcp_conform_core::{Expectations, Factory};
use webmcp_conform_fuzzing::{Campaign, Finding, Input, Judge, Mix, Progress, Standard, Triage};

use crate::planted::Planted;

pub fn mutes(findings: &[impl AsRef<str>]) -> Expectations {
    let findings = toml::Value::from(Vec::from_iter(findings.iter().map(AsRef::as_ref)));
    Expectations::parse("known.toml".as_ref(), format!("[[known]]\nreason = 'r'\nfindings = {findings}"))
        .unwrap()
}

pub fn campaign<'a>(tested: &'a Factory<'a>, count: u64) -> Campaign<'a> {
    let options = Options { jobs: 1, ..Options::default() };
    let (standard, mix) = (Standard::Model, Mix::new(9, 0));
    Campaign { tested, standard, mix, count: Some(count), time: None, wants_advice: false, options }
}

pub fn run<'e>(campaign: &Campaign<'_>, known: &'e Expectations) -> Triage<'e> {
    let (mut triage, mut progress) = (Triage::new(known, None), Progress::default());
    campaign.run(&mut triage, &mut progress, |_, _| Ok(())).unwrap();
    assert_eq!(Some(progress.documents), campaign.count);
    triage
}

/// Takes each violation of each input to the triage.
pub fn examine(bug: Planted, inputs: &[Input], triage: &mut Triage<'_>) {
    let factory = bug.factory();
    let mut judge = Judge::start(&*factory, Standard::Model, Options::default()).unwrap();
    for input in inputs {
        for violation in judge.judge(input).unwrap() {
            triage.consider(input, &violation, &mut judge).unwrap();
        }
    }
}

pub fn findings(bug: Planted, inputs: &[Input], known: &Expectations) -> Vec<Finding> {
    let mut triage = Triage::new(known, None);
    examine(bug, inputs, &mut triage);
    triage.findings().into()
}

pub fn form(controls: &str) -> Input {
    format!("<form toolname=t tooldescription=d>{controls}").as_str().into()
}

pub fn signatures(found: &[Finding]) -> Vec<String> {
    found.iter().map(|finding| finding.signature.to_string()).collect()
}
