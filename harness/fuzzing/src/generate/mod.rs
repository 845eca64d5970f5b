//! Inputs from a fuzzer's bytes. The same bytes always give the same input, and no bytes are invalid.

mod arguments;
mod dice;
mod page;
mod sequence;
pub mod tables;

use arbitrary::{Arbitrary, Unstructured};
use webmcp_conform_core::Scenario;

use self::dice::Dice;
use crate::{Change, Probe};

/// A page of forms with awkward values, clashing names, odd ownership and misnested markup.
#[derive(Clone, Debug)]
pub struct Forms {
    pub html: String,
    /// A change to the markup that must not change the tools.
    pub change: Option<Change>,
}

/// A page, its handlers, and a sequence of calls, user input and changes to the DOM.
#[derive(Clone, Debug)]
pub struct CallSequence(pub Scenario);

impl<'a> Arbitrary<'a> for Forms {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let dice = &mut Dice(bytes);
        let change = dice.one_in(16).then(|| dice.pick(&Change::ALL));
        Ok(Self { html: page::wild(dice), change })
    }
}

impl<'a> Arbitrary<'a> for CallSequence {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self(sequence::scenario(&mut Dice(bytes))))
    }
}

impl From<Forms> for Probe {
    fn from(forms: Forms) -> Self {
        Self { scenario: Scenario::page(forms.html), change: forms.change }
    }
}

impl From<CallSequence> for Probe {
    fn from(sequence: CallSequence) -> Self {
        Self { scenario: sequence.0, change: None }
    }
}

/// The `index`th input of a seed.
pub fn seeded<T: for<'a> Arbitrary<'a>>(seed: u64, index: u64) -> T {
    let mut bytes = [0; 2048];
    // Mixed first, so that neighbouring seeds do not share inputs at shifted indices.
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ index).fill(&mut bytes);
    T::arbitrary(&mut Unstructured::new(&bytes)).expect("the generators take any bytes")
}
