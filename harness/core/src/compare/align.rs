//! Pairs the entries of two traces, so that one missing entry does not make all later ones differ.

use serde_json::Value;

use super::same;

type Likeness = fn(&Value, &Value) -> bool;

const SAME_KIND: Likeness = |a, b| a["type"] == b["type"] && a["call"] == b["call"];
const SAME_TARGET: Likeness = |a, b| SAME_KIND(a, b) && a["target"] == b["target"];
const EQUAL: Likeness = |a, b| same("", a, b);

/// For each expected entry, the position of the actual entry that stands for it.
pub(super) fn partners(expected: &[Value], actual: &[Value]) -> Vec<Option<usize>> {
    // With as many entries on each side, an equal one elsewhere is more likely chance than a move.
    let passes = &[EQUAL, SAME_TARGET, SAME_KIND][usize::from(expected.len() == actual.len())..];
    let (mut partners, mut is_taken) = (vec![None; expected.len()], vec![false; actual.len()]);
    for is_alike in passes {
        for (entry, partner) in expected.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
            *partner = (0..actual.len()).find(|&index| !is_taken[index] && is_alike(entry, &actual[index]));
            partner.inspect(|&index| is_taken[index] = true);
        }
    }
    partners
}
