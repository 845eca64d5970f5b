//! Inputs from a fuzzer's bytes. The same bytes always give the same input, and no bytes are invalid.

mod arguments;
mod dice;
mod mix;
mod ordinary;
mod page;
mod scripts;
mod sequence;
pub(crate) mod tables;
mod variation;

use arbitrary::{Arbitrary, Unstructured};
use webmcp_conform_core::Scenario;

use self::dice::Dice;
pub use self::mix::Mix;
pub use self::ordinary::ordinary_values;
use crate::{Input, Rewrite};

/// A page of forms with awkward values, clashing names, odd ownership and misnested markup.
#[derive(Clone, Debug)]
pub struct Forms {
    /// The page.
    pub html: String,
    /// A rewrite of the markup that must not change the tools.
    pub rewrite: Option<Rewrite>,
}

/// A page, its handlers, and a sequence of calls, user input and changes to the DOM.
#[derive(Clone, Debug)]
pub struct CallSequence(pub Scenario);

/// A call sequence that may also run scripts, make frames and shadow roots, misuse `respondWith()`
/// and navigate. The model cannot follow most of that, so it is for comparing two implementations.
#[derive(Clone, Debug)]
pub struct ScriptedSequence(pub Scenario);

impl<'a> Arbitrary<'a> for Forms {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let dice = &mut Dice(bytes);
        let rewrite = dice.one_in(16).then(|| dice.pick(&Rewrite::ALL));
        Ok(Self { html: page::wild(dice), rewrite })
    }
}

impl<'a> Arbitrary<'a> for CallSequence {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self(sequence::scenario(&mut Dice(bytes), false)))
    }
}

impl<'a> Arbitrary<'a> for ScriptedSequence {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self(sequence::scenario(&mut Dice(bytes), true)))
    }
}

impl From<Forms> for Input {
    fn from(forms: Forms) -> Self {
        Self { scenario: Scenario::page(forms.html), rewrite: forms.rewrite }
    }
}

impl From<CallSequence> for Input {
    fn from(sequence: CallSequence) -> Self {
        sequence.0.into()
    }
}

impl From<ScriptedSequence> for Input {
    fn from(sequence: ScriptedSequence) -> Self {
        sequence.0.into()
    }
}

/// The `index`th input of a seed.
pub fn seeded<T: for<'a> Arbitrary<'a>>(seed: u64, index: u64) -> T {
    T::arbitrary(&mut Unstructured::new(&noise(seed, index))).expect("the generators take any bytes")
}

fn noise(seed: u64, index: u64) -> [u8; 2048] {
    let mut bytes = [0; 2048];
    // Mixed first, so that neighbouring seeds do not share inputs at shifted indices.
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ index).fill(&mut bytes);
    bytes
}
