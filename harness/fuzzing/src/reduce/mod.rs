//! Makes an input smaller and plainer while a predicate still holds. The same input and predicate
//! always give the same result.

mod markup;
mod names;
mod steps;

use crate::Probe;

/// The smallest and plainest probe found that is still interesting, or `None` if this one is not.
///
/// The predicate's second argument says whether the candidate may have other names than the
/// original. While it is false, the predicate can insist on the same tool and parameter. It may be
/// asked about one candidate several times.
pub fn reduce(probe: &Probe, mut is_interesting: impl FnMut(&Probe, bool) -> bool) -> Option<Probe> {
    let mut reducer = Reducer { best: probe.clone(), is_interesting: &mut is_interesting, may_rename: false };
    (reducer.is_interesting)(probe, false).then_some(())?;
    reducer.drop_parts();
    reducer.may_rename = true;
    // One plain choice can undo another, so rounds may go in a circle instead of standing still.
    let mut visited = Vec::new();
    while !visited.contains(&reducer.best) {
        visited.push(reducer.best.clone());
        // Plain names come early, so that the last candidates are the same in most reductions.
        names::simplify(&mut reducer);
        steps::simplify(&mut reducer);
        markup::simplify(&mut reducer);
        reducer.drop_parts();
    }
    Some(reducer.best)
}

struct Reducer<'p> {
    best: Probe,
    is_interesting: &'p mut dyn FnMut(&Probe, bool) -> bool,
    may_rename: bool,
}

impl Reducer<'_> {
    fn drop_parts(&mut self) {
        self.edit(|probe| probe.change = None);
        steps::drop_parts(self);
        markup::drop_parts(self);
    }

    /// Keeps an edit if the result is still interesting.
    fn edit(&mut self, edit: impl FnOnce(&mut Probe)) -> bool {
        let mut candidate = self.best.clone();
        edit(&mut candidate);
        if candidate == self.best {
            return true;
        }
        let is_kept = (self.is_interesting)(&candidate, self.may_rename);
        if is_kept {
            self.best = candidate;
        }
        is_kept
    }

    /// Drops runs of items, long ones first, and returns those that are left.
    fn shrink<T: Clone>(&mut self, mut items: Vec<T>, put: impl Fn(&mut Probe, &[T])) -> Vec<T> {
        let mut run = items.len();
        while run > 0 {
            let mut end = items.len();
            while end > 0 {
                let start = end.saturating_sub(run);
                let rest = [&items[..start], &items[end..]].concat();
                if self.edit(|probe| put(probe, &rest)) {
                    items = rest;
                }
                end = start;
            }
            run = run.min(items.len() + 1) / 2;
        }
        items
    }

    /// The first of the plain texts that will do, or else the text with what characters it needs.
    fn simplify_text(&mut self, text: &str, plain: &[&str], put: impl Fn(&mut Probe, &str)) -> String {
        if let Some(found) =
            plain.iter().find(|plain| **plain == text || self.edit(|probe| put(probe, plain)))
        {
            return (*found).into();
        }
        let put_some = |probe: &mut Probe, characters: &[char]| put(probe, &String::from_iter(characters));
        self.shrink(text.chars().collect(), put_some).into_iter().collect()
    }
}
