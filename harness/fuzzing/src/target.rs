//! The fuzzer for a `cargo fuzz` target, where the implementation runs in the fuzzer's process.

use webmcp_conform_core::{Expectations, Implementation};

use crate::observer::Observer;
use crate::{Input, Judge, Standard, Triage};

/// An implementation under a coverage-guided fuzzer.
///
/// ```
/// use webmcp_conform_fuzzing::{Forms, Target, generate};
/// # use webmcp_conform_reference::{Reference as MyImplementation, Reference as MyLastRelease};
///
/// // In a fuzz target, `forms` is the closure's argument.
/// let forms: Forms = generate::seeded(1, 0);
/// Target::new(MyImplementation).check(forms.clone());
/// Target::new(MyImplementation).against(MyLastRelease).check(forms);
/// ```
pub struct Target<'e, I> {
    implementation: I,
    standard: Standard<Box<dyn Implementation + 'e>>,
    known: Option<&'e Expectations>,
}

impl<'e, I: Implementation> Target<'e, I> {
    /// Judges by the oracles alone.
    pub fn new(implementation: I) -> Self {
        Self { implementation, standard: Standard::Invariants, known: None }
    }

    /// Also compares with the model, and passes over the findings that these expectations mute.
    pub fn compared_with_model(self, known: &'e Expectations) -> Self {
        Self { standard: Standard::Model, ..self.muting(known) }
    }

    /// Reports what differs from another implementation, such as the last release, and nothing else.
    pub fn against(self, other: impl Implementation + 'e) -> Self {
        Self { standard: Standard::Other(Box::new(other)), ..self }
    }

    /// Passes over the findings that these expectations mute.
    pub fn muting(self, known: &'e Expectations) -> Self {
        Self { known: Some(known), ..self }
    }

    /// Panics on a violation, with the reduced input as a case file.
    pub fn check(&mut self, input: impl Into<Input>) {
        fn observer<'i>(implementation: &'i mut dyn Implementation) -> Box<dyn Observer + 'i> {
            Box::new(implementation)
        }
        let standard = match &mut self.standard {
            Standard::Invariants => Standard::Invariants,
            Standard::Model => Standard::Model,
            Standard::Other(other) => Standard::Other(observer(&mut **other)),
        };
        let (mut judge, input) =
            (Judge { tested: observer(&mut self.implementation), standard }, input.into());
        let Some(violations) = judge.judge(&input).filter(|found| !found.is_empty()) else { return };
        let nothing = Expectations::default();
        let mut triage = Triage::new(self.known.unwrap_or(&nothing), None);
        for violation in violations {
            if let Err(error) = triage.consider(&input, &violation, &mut judge) {
                panic!("{violation} in {input:?}, which cannot be written as a case: {error:#}");
            }
            if let [finding, ..] = triage.findings() {
                panic!("{}\n{}\n\n{}", finding.signature, finding.message, finding.case_file);
            }
            // In one process nothing should be unsteady, so this is a finding too.
            assert_eq!(triage.tally.unconfirmed, 0, "{violation}, but not again, in {input:?}");
        }
    }
}
