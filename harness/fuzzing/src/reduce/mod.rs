//! Makes an input smaller and plainer while a predicate still holds. The same input and predicate
//! always give the same result.

mod markup;
mod names;
mod steps;

use std::collections::HashMap;

use crate::Probe;

/// The smallest and plainest probe found that is still interesting, or `None` if this one is not.
///
/// The predicate's second argument says whether the candidate may have other names than the
/// original. While it is false, the predicate can insist on the same tool and parameter.
pub fn reduce(probe: &Probe, mut is_interesting: impl FnMut(&Probe, bool) -> bool) -> Option<Probe> {
    let mut reducer = Reducer {
        best: probe.clone(),
        is_interesting: &mut is_interesting,
        tried: HashMap::new(),
        may_rename: false,
    };
    (reducer.is_interesting)(probe, false).then_some(())?;
    for may_rename in [false, true] {
        reducer.may_rename = may_rename;
        reducer.tried.clear();
        loop {
            let before = reducer.best.clone();
            reducer.edit(|probe| probe.change = None);
            steps::drop_parts(&mut reducer);
            markup::drop_parts(&mut reducer);
            if may_rename {
                names::simplify(&mut reducer);
                steps::simplify(&mut reducer);
                markup::simplify(&mut reducer);
            }
            if reducer.best == before {
                break;
            }
        }
    }
    Some(reducer.best)
}

struct Reducer<'p> {
    best: Probe,
    is_interesting: &'p mut dyn FnMut(&Probe, bool) -> bool,
    /// Passes repeat many candidates, and each may cost a page load.
    tried: HashMap<sha1_smol::Digest, bool>,
    may_rename: bool,
}

impl Reducer<'_> {
    /// Keeps an edit if the result is still interesting.
    fn edit(&mut self, edit: impl FnOnce(&mut Probe)) -> bool {
        let mut candidate = self.best.clone();
        edit(&mut candidate);
        if candidate == self.best {
            return true;
        }
        let key = sha1_smol::Sha1::from(format!("{candidate:?}")).digest();
        let is_kept =
            *self.tried.entry(key).or_insert_with(|| (self.is_interesting)(&candidate, self.may_rename));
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
