//! Runs inputs, and says what is wrong with the outcome.

use anyhow::Result;
use webmcp_conform_core::runner::{Options, Worker};
use webmcp_conform_core::{Expected, Factory, Info, Observation, RunError, Scenario, Status};
use webmcp_conform_reference::Reference;

use crate::differential::{self, Scope};
use crate::observer::{Observer, Outcome};
use crate::recording::{Recording, loaded_tools};
use crate::violation::Claim;
use crate::{Fault, Input, Violation, oracles};

/// What an implementation is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard<T> {
    /// The invariants, which any implementation must keep.
    Invariants,
    /// Those, and what the model does.
    Model,
    /// What this other implementation does, and nothing else.
    Other(T),
}

/// An implementation, and what it is held to.
pub struct Judge<'a> {
    pub(crate) tested: Box<dyn Observer + 'a>,
    pub(crate) standard: Standard<Box<dyn Observer + 'a>>,
}

/// The violations of an input, or `None` if a side could not follow it.
pub(crate) type Verdict = Option<Vec<Violation>>;

type Observe = fn(&mut dyn Observer, &[Scenario]) -> Vec<Outcome>;

impl<'a> Judge<'a> {
    /// Starts an instance of the implementation, and of the other one if there is one.
    pub fn start(
        tested: &'a Factory<'a>,
        standard: Standard<&'a Factory<'a>>,
        options: Options,
    ) -> Result<Self> {
        let start = |factory| Worker::start(factory, options).map(|worker| Box::new(worker) as _);
        let tested = start(tested)?;
        let standard = match standard {
            Standard::Invariants => Standard::Invariants,
            Standard::Model => Standard::Model,
            Standard::Other(factory) => Standard::Other(start(factory)?),
        };
        Ok(Self { tested, standard })
    }

    /// The implementation under test.
    pub fn info(&self) -> Info {
        self.tested.info()
    }

    /// The implementation that it is compared with, unless that is the model.
    pub fn other(&self) -> Option<Info> {
        if let Standard::Other(other) = &self.standard { Some(other.info()) } else { None }
    }

    /// What is wrong with how an input is handled, or `None` if either side cannot follow it.
    pub fn judge(&mut self, input: &Input) -> Option<Vec<Violation>> {
        let all = self.judge_one(input)?;
        Some(all.into_iter().filter(|violation| !violation.is_shadowed).collect())
    }

    pub(crate) fn judge_one(&mut self, input: &Input) -> Verdict {
        self.judge_all(std::slice::from_ref(input)).remove(0)
    }

    pub(crate) fn judge_all(&mut self, inputs: &[Input]) -> Vec<Verdict> {
        self.verdicts(inputs, |observer, scenarios| observer.observe_all(scenarios))
    }

    /// Judges in pages that share nothing with earlier ones.
    pub(crate) fn judge_afresh(&mut self, input: &Input) -> Verdict {
        let observe: Observe = |observer, all| all.iter().map(|one| observer.observe_fresh(one)).collect();
        self.verdicts(std::slice::from_ref(input), observe).remove(0)
    }

    /// What the model or the other implementation makes of a scenario.
    pub(crate) fn expected(&mut self, scenario: &Scenario) -> Outcome {
        match &mut self.standard {
            Standard::Other(other) => other.observe_fresh(scenario),
            _ => Reference::observe(scenario),
        }
    }

    fn verdicts(&mut self, inputs: &[Input], observe: Observe) -> Vec<Verdict> {
        let scope = if matches!(self.standard, Standard::Other(_)) { Scope::All } else { Scope::Modelled };
        let kinds = scope.kinds();
        let recordings: Vec<_> = inputs.iter().map(|input| Recording::new(&input.scenario, &kinds)).collect();
        let mut scenarios: Vec<_> = recordings.iter().map(|recording| recording.scenario.clone()).collect();
        let run = |observer: &mut dyn Observer, scenarios: &[Scenario]| {
            let mut outcomes = observe(observer, scenarios).into_iter();
            let own = recordings.iter().zip(outcomes.by_ref());
            (Vec::from_iter(own.map(|(recording, seen)| Ok(recording.renumber(seen?)))), outcomes)
        };
        if let Standard::Other(other) = &mut self.standard {
            let (expected, actual) = (run(&mut **other, &scenarios).0, run(&mut *self.tested, &scenarios).0);
            let sides = inputs.iter().zip(expected.into_iter().zip(actual));
            return sides.map(|(input, (expected, actual))| by_other(input, expected, actual)).collect();
        }
        let equivalents: Vec<_> =
            inputs.iter().map(|input| oracles::equivalent_page(&input.scenario, input.rewrite)).collect();
        scenarios.extend(equivalents.iter().flatten().map(Scenario::page));
        let (actual, mut of_equivalents) = run(&mut *self.tested, &scenarios);
        let uses_model = matches!(self.standard, Standard::Model);
        let verdict = |(index, actual): (usize, Outcome)| {
            let equivalent = equivalents[index].as_ref().and_then(|_| of_equivalents.next()?.ok());
            by_oracles(&inputs[index], &recordings[index], actual, equivalent, uses_model)
        };
        actual.into_iter().enumerate().map(verdict).collect()
    }
}

fn by_other(input: &Input, expected: Outcome, actual: Outcome) -> Verdict {
    let expected = expected.ok()?;
    let actual = match actual {
        Ok(observation) => observation,
        Err(RunError::Unsupported(_)) => return None,
        Err(error) => return Some(vec![failure(&error, Some(expected))]),
    };
    let found = differential::tools(loaded_tools(&expected), loaded_tools(&actual));
    Some(match found.is_empty() {
        true => differential::traces(&input.scenario, &expected, &actual, Scope::All).until(None),
        false => found.iter().map(Violation::from).collect(),
    })
}

fn by_oracles(
    input: &Input,
    recording: &Recording,
    actual: Outcome,
    equivalent: Option<Observation>,
    uses_model: bool,
) -> Verdict {
    let model = || Reference::observe(&recording.scenario).ok().map(|seen| recording.renumber(seen));
    let actual = match actual {
        Ok(observation) => observation,
        Err(RunError::Unsupported(_)) => return None,
        // An input that is past the model's limits may be refused by anyone.
        Err(RunError::Protocol(_)) if model().is_none() => return None,
        Err(error) => return Some(vec![failure(&error, model())]),
    };
    let (expected, tools) = (uses_model.then(model).flatten(), loaded_tools(&actual));
    let mut found = oracles::schemas(tools);
    if let Some(expected) = &expected {
        let mut differences = differential::tools(loaded_tools(expected), tools);
        differences.retain(|difference| !found.iter().any(|broken| broken.place == difference.place));
        found.extend(differences.iter().map(Violation::from));
    }
    if !input.is_sequence() {
        found.extend(
            input.rewrite.zip(equivalent).and_then(|(rewrite, seen)| rewrite.judge(tools, &seen.tools)),
        );
    } else if found.is_empty() {
        // Calls to tools that already differ would only show the same again.
        let broken = oracles::first_broken(&input.scenario, &actual, equivalent.as_ref());
        let compare = |expected| differential::traces(&input.scenario, expected, &actual, Scope::Modelled);
        found = expected.as_ref().map(compare).unwrap_or_default().until(broken);
    }
    Some(found).filter(|found| !uses_model || expected.is_some() || !found.is_empty())
}

fn failure(error: &RunError, expected: Option<Observation>) -> Violation {
    let names =
        expected.into_iter().flat_map(|observation| observation.tools).map(|tool| tool.name).collect();
    let claim = Claim::At(Vec::new(), "/names".into(), Expected::Value(names));
    // Any step may be to blame.
    Violation { step: usize::MAX, ..Violation::new(Fault::Fails(Status::from(error)), error, claim) }
}
