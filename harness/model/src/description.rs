//! Where a parameter's description comes from.

use std::borrow::Cow;

use html5ever::local_name;

use crate::{Element, FormIndex, MAX_EXPANSION_BYTES, Parameter, Refusal, text};

impl<'d> Parameter<'d> {
    /// What the page says about the parameter, if anything.
    pub fn description(&self, forms: &FormIndex<'d>) -> Option<Cow<'d, str>> {
        if self.is_group() {
            return self.fieldset()?.non_empty("toolparamdescription").map(Cow::from);
        }
        let own = |name| self.control.non_empty(name).map(Cow::from);
        own("toolparamdescription")
            .or_else(|| forms.label_text(self.control))
            .or_else(|| own("aria-description"))
    }

    /// The nearest fieldset around all of the controls, unless their form is around them all first.
    pub fn fieldset(&self) -> Option<Element<'d>> {
        // The controls are in tree order, so what holds the first and the last holds them all.
        let last = self.controls().last()?;
        let depth = |control: Element<'d>| control.ancestors().count();
        let (first_depth, last_depth) = (depth(self.control), depth(last));
        let level =
            |control: Element<'d>, own: usize| control.ancestors().skip(own - first_depth.min(last_depth));
        let shared = level(self.control, first_depth).zip(level(last, last_depth)).filter(|(a, b)| a == b);
        shared
            .map(|(outer, _)| outer)
            .take_while(|outer| *outer != self.form)
            .find(|outer| outer.is(local_name!("fieldset")))
    }
}

impl<'d> FormIndex<'d> {
    /// The text of a control's labels, without that of the controls inside them.
    pub fn label_text(&self, control: Element<'d>) -> Option<Cow<'d, str>> {
        let texts = self.labels(control).map(|label| {
            match label.text_entering(|inner| !inner.referent().is_some_and(Element::is_labelable)) {
                Cow::Borrowed(whole) => Cow::Borrowed(text::trim(whole)),
                Cow::Owned(whole) => Cow::Owned(text::trim(&whole).to_owned()),
            }
        });
        let join = |joined: Cow<'d, str>, next: Cow<'d, str>| {
            // Nested labels repeat their text, so this one string may be past the limit.
            if joined.len() + next.len() > MAX_EXPANSION_BYTES {
                control.document().budget().refuse(Refusal::TooMuchText);
            }
            joined + "; " + next
        };
        texts.reduce(join).filter(|joined| !joined.is_empty())
    }
}
