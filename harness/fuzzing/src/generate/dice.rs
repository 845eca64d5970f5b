//! Choices drawn from a fuzzer's bytes. When they run out, every choice is the first and plainest.

use arbitrary::Unstructured;

use super::tables::Table;

pub(super) struct Dice<'u, 'a>(pub &'u mut Unstructured<'a>);

impl Dice<'_, '_> {
    /// From 0 to `limit - 1`.
    pub fn below(&mut self, limit: usize) -> usize {
        // One byte would favour the early entries of a long table.
        let roll = if limit > 32 {
            self.0.arbitrary::<u16>().map(usize::from)
        } else {
            self.0.arbitrary::<u8>().map(usize::from)
        };
        roll.unwrap_or_default() % limit
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn weighted<T: Copy>(&mut self, items: &[(usize, T)]) -> T {
        let mut roll = self.below(items.iter().map(|(weight, _)| weight).sum());
        let chosen =
            items.iter().find(|(weight, _)| roll.checked_sub(*weight).map(|rest| roll = rest).is_none());
        chosen.expect("the roll is below the sum").1
    }

    pub fn entry(&mut self, table: Table) -> &'static str {
        let row = self.weighted(table);
        self.pick(row)
    }

    /// One to `most` entries, joined.
    pub fn joined(&mut self, table: Table, most: usize) -> String {
        (0..=self.below(most)).map(|_| self.entry(table)).collect()
    }
}
