//! Names for files and anchors that are safe on every file system, whatever they are made from.

use std::collections::HashMap;

const MAX_LENGTH: usize = 100;

/// Hands out distinct slugs.
#[derive(Default)]
pub struct Slugs {
    uses: HashMap<String, usize>,
}

impl Slugs {
    /// A slug for the name that has not been handed out before.
    pub fn unique(&mut self, name: &str) -> String {
        let slug = slug(name);
        let uses = self.uses.entry(slug.clone()).or_default();
        *uses += 1;
        // No plain slug has a `~`, so a numbered one cannot meet it.
        if *uses == 1 { slug } else { format!("{slug}~{uses}") }
    }
}

/// The name in lower case, with a dash for each stretch of other characters than `a-z0-9_.`.
fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '.');
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_ascii_lowercase();
    let trimmed = joined.trim_start_matches(['.', '_', '-']);
    let slug = &trimmed[..trimmed.len().min(MAX_LENGTH)];
    let stem = slug.split('.').next().unwrap_or_default();
    let is_windows_device = matches!(
        stem.trim_end_matches(|c: char| c.is_ascii_digit()),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt"
    );
    if slug.is_empty() || is_windows_device { format!("x-{slug}") } else { slug.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slugs_are_distinct_and_stay_in_their_folder() {
        let mut slugs = Slugs::default();
        let names = ["a.b-c", "A.B-C", "a.b c", "../../up", "@scope/name", "NUL.x", "日本", ""];
        assert_eq!(
            names.map(|name| slugs.unique(name)),
            ["a.b-c", "a.b-c~2", "a.b-c~3", "up", "scope-name", "x-nul.x", "x-", "x-~2"]
        );
        assert_eq!(slug(&"a".repeat(999)).len(), MAX_LENGTH);
    }
}
