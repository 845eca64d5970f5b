//! File names in which WPT finds no flag that we did not mean.

use webmcp_conform_system::slug::Slugs;

/// After a name's last hyphen, these make it another type of test.
const TEST_TYPES: [&str; 4] = ["crash", "manual", "print", "visual"];

#[derive(Default)]
pub struct Names(Slugs);

impl Names {
    pub fn unique(&mut self, name: &str) -> String {
        // Dots set off flags such as `.sub`, so they go before two names are compared.
        let stem = Slugs::default().unique(name).replace('.', "_");
        match stem.rsplit_once('-') {
            Some((start, end)) if TEST_TYPES.contains(&end) => self.0.unique(&format!("{start}_{end}")),
            _ => self.0.unique(&stem),
        }
    }
}
