//! The wrong behaviours that are known so far, and what accounts for each.

use webmcp_conform_core::Expectations;

use crate::Signature;
use crate::lead::Lead;

/// So many kinds of change, with all else alike, show that the kind does not matter.
const KINDS_OF_CHANGE: usize = 3;

#[derive(Clone)]
pub(crate) struct Catalogue {
    pub seen: Vec<Seen>,
    /// No violation counts as known before it has been reduced.
    pub is_thorough: bool,
}

#[derive(Clone)]
pub(crate) struct Seen {
    pub signature: Signature,
    pub owner: Owner,
    pub is_stored: bool,
}

/// What accounts for a wrong behaviour: an entry of the expectations, or a finding.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Owner {
    /// It lists the very signature.
    Entry(usize),
    /// An entry has a pattern or an id that fits.
    Pattern,
    Finding(usize),
}

impl Catalogue {
    pub fn of(expectations: &Expectations) -> Self {
        let stored = expectations.entries().iter().enumerate().flat_map(|(index, known)| {
            let signatures = known.findings.iter().filter_map(|text| Signature::parse(text));
            signatures.map(move |signature| Seen { signature, owner: Owner::Entry(index), is_stored: true })
        });
        Self { seen: stored.collect(), is_thorough: false }
    }

    /// The earliest stage at which a lead is known, and as what.
    pub fn recognise(&self, lead: &Lead) -> Option<(usize, &Seen)> {
        let mut stages = lead.signatures().enumerate().skip(usize::from(self.is_thorough));
        stages.find_map(|(stage, signature)| Some((stage, self.covering(signature)?)))
    }

    pub fn needs_inquiry(&self, lead: &Lead) -> bool {
        lead.end.is_none() && self.recognise(lead).is_none()
    }

    fn covering(&self, signature: &Signature) -> Option<&Seen> {
        self.seen.iter().find(|seen| seen.signature.covers(signature))
    }

    /// Adds the signatures of a lead's reductions.
    pub fn learn(&mut self, lead: &Lead, owner: Owner) {
        for example in lead.reduced.iter().rev() {
            if self.covering(&example.signature).is_none() {
                self.add(example.signature.clone(), owner);
            }
        }
    }

    fn add(&mut self, signature: Signature, owner: Owner) {
        let wider = signature.with_any_change();
        self.seen.push(Seen { signature, owner, is_stored: false });
        let Some(wider) = wider else { return };
        let alike = self.seen.iter().filter(|seen| seen.signature.with_any_change().as_ref() == Some(&wider));
        if alike.count() >= KINDS_OF_CHANGE {
            self.seen.push(Seen { signature: wider, owner, is_stored: false });
        }
    }
}
