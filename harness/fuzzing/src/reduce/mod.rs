//! Makes an input smaller and plainer while a predicate still holds. The same input and predicate
//! always give the same result.

mod markup;
mod names;
mod steps;
mod surroundings;

use crate::Input;

/// How far a candidate may stray from the best input so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Latitude {
    /// It has the same names, so the predicate can insist on the same tool and parameter.
    SameNames,
    /// It may have other names and plainer values, but no feature that the best lacks.
    SameFeatures,
    /// One type, element or step stands in for its relative, as `date` does for `week`.
    Relatives,
}

/// Says whether a candidate is still interesting. It may be asked about one several times.
pub(crate) type Predicate<'p> = dyn FnMut(&Input, Latitude) -> bool + 'p;

/// Drops and simplifies all that it can. The predicate's last yes is for the result.
pub(crate) fn minimise(input: &Input, is_interesting: &mut Predicate<'_>) {
    let mut reducer = Reducer { best: input.clone(), is_interesting, latitude: Latitude::SameNames };
    reducer.drop_parts();
    reducer.latitude = Latitude::SameFeatures;
    reducer.simplify();
}

/// Goes on from a minimal input to the plainest of its relatives, so that one cause is not found
/// once for each of them.
pub(crate) fn generalise(input: &Input, is_interesting: &mut Predicate<'_>) {
    Reducer { best: input.clone(), is_interesting, latitude: Latitude::Relatives }.simplify();
}

struct Reducer<'p> {
    best: Input,
    is_interesting: &'p mut Predicate<'p>,
    latitude: Latitude,
}

impl Reducer<'_> {
    fn drop_parts(&mut self) {
        self.edit(|input| input.rewrite = None);
        steps::drop_parts(self);
        surroundings::drop_parts(self);
        markup::drop_parts(self);
    }

    fn simplify(&mut self) {
        // One plain choice can undo another, so rounds may go in a circle instead of standing still.
        let mut visited = Vec::new();
        while !visited.contains(&self.best) {
            visited.push(self.best.clone());
            // Plain names come early, so that the last candidates are the same in most reductions.
            names::simplify(self);
            steps::simplify(self);
            markup::simplify(self);
            self.drop_parts();
        }
    }

    /// Keeps an edit if the result is still interesting.
    fn edit(&mut self, edit: impl FnOnce(&mut Input)) -> bool {
        self.attempt(self.latitude.min(Latitude::SameFeatures), edit)
    }

    /// The same, for an edit that puts one thing in place of its relative.
    fn substitute(&mut self, edit: impl FnOnce(&mut Input)) -> bool {
        self.attempt(self.latitude, edit)
    }

    fn attempt(&mut self, latitude: Latitude, edit: impl FnOnce(&mut Input)) -> bool {
        let mut candidate = self.best.clone();
        edit(&mut candidate);
        let is_kept = candidate == self.best || (self.is_interesting)(&candidate, latitude);
        if is_kept {
            self.best = candidate;
        }
        is_kept
    }

    /// Drops runs of items, long ones first, and returns those that are left.
    fn shrink<T: Clone>(&mut self, mut items: Vec<T>, put: impl Fn(&mut Input, &[T])) -> Vec<T> {
        let mut run = items.len();
        while run > 0 {
            let mut end = items.len();
            while end > 0 {
                let start = end.saturating_sub(run);
                let rest = [&items[..start], &items[end..]].concat();
                if self.edit(|input| put(input, &rest)) {
                    items = rest;
                }
                end = start;
            }
            run = run.min(items.len() + 1) / 2;
        }
        items
    }

    /// The first of the plain texts that will do, or else the text with what characters it needs.
    fn simplify_text(&mut self, text: &str, plain: &[&str], put: impl Fn(&mut Input, &str)) -> String {
        if let Some(found) =
            plain.iter().find(|plain| **plain == text || self.edit(|input| put(input, plain)))
        {
            return (*found).into();
        }
        let put_some = |input: &mut Input, characters: &[char]| put(input, &String::from_iter(characters));
        self.shrink(text.chars().collect(), put_some).into_iter().collect()
    }
}
