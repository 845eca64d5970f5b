//! The oracles for a `cargo fuzz` target, where the implementation runs in the fuzzer's process.

use std::time::{Duration, Instant};

use webmcp_conform_core::{Expectations, Implementation, Scenario};

use crate::probe::Outcome;
use crate::{Judge, Observer, Probe, Triage};

const TIMEOUT: Duration = Duration::from_secs(10);

/// An implementation under a coverage-guided fuzzer.
///
/// ```
/// use webmcp_conform_fuzzing::{Forms, Target, generate};
/// # use webmcp_conform_core::Reference as MyImplementation;
///
/// // In a fuzz target, `forms` is the closure's argument.
/// let forms: Forms = generate::seeded(1, 0);
/// Target::new(MyImplementation).check(forms);
/// ```
pub struct Target<'e, I> {
    implementation: I,
    known: Option<&'e Expectations>,
}

impl<'e, I: Implementation> Target<'e, I> {
    /// Judges by the oracles alone.
    pub fn new(implementation: I) -> Self {
        Self { implementation, known: None }
    }

    /// Also compares with the model, and passes over the findings that these expectations mute.
    pub fn compared_with_model(self, known: &'e Expectations) -> Self {
        Self { known: Some(known), ..self }
    }

    /// Panics on a violation, with the reduced input as a case file.
    pub fn check(&mut self, input: impl Into<Probe>) {
        let (probe, nothing) = (input.into(), Expectations::default());
        let judge = if self.known.is_some() { Judge::OraclesAndModel } else { Judge::Oracles };
        let mut triage = Triage::new(self.known.unwrap_or(&nothing), judge);
        triage.is_thorough = true;
        for violation in probe.judge(self, judge).unwrap_or_default() {
            match triage.consider(&probe, &violation, self) {
                Ok(Some((finding, case))) => {
                    panic!("{}\n{}\n\n{case}", finding.signature, finding.violation.message)
                }
                // In one process nothing should be unsteady, so this is a finding too.
                Ok(None) => {
                    assert_eq!(triage.tally.unconfirmed, 0, "{violation}, but not again, in {probe:?}")
                }
                Err(error) => {
                    panic!("{violation} in {probe:?}, which cannot be written as a case: {error:#}")
                }
            }
        }
    }
}

impl<I: Implementation> Observer for Target<'_, I> {
    fn observe_all(&mut self, scenarios: &[Scenario]) -> Vec<Outcome> {
        scenarios.iter().map(|scenario| self.observe_fresh(scenario)).collect()
    }

    fn observe_fresh(&mut self, scenario: &Scenario) -> Outcome {
        self.implementation.info().admit(scenario)?;
        self.implementation.run_isolated(scenario, Instant::now() + TIMEOUT)
    }
}
