//! A case names its origins by placeholders and its other documents by absolute paths. In WPT both
//! become wptserve's substitutions, so that an export works in any folder of any host.

use serde_json::Value;
use webmcp_conform_core::{Capability, Scenario};

pub const ORIGINS: [(&str, &str); 2] = [
    ("{{origin}}", "{{location[scheme]}}://{{host}}:{{location[port]}}"),
    ("{{other-origin}}", "{{location[scheme]}}://{{hosts[alt][]}}:{{location[port]}}"),
];

/// How every rewritten address starts.
pub const SUBSTITUTION: &str = "{{location[";

/// The path of the folder that holds the file being served.
const OWN_FOLDER: &str = "{{location[path]}}/../";

pub struct Addresses<'a> {
    has_origins: bool,
    /// The path of each of the scenario's other documents, and the name of its file.
    files: Vec<(&'a str, &'a str)>,
}

/// The flag that a file needs in its name if it holds this text of the scenario.
pub fn flag(scenario: &Scenario, text: &str) -> &'static str {
    let unnamed = vec![String::new(); scenario.pages.len()];
    if Addresses::new(scenario, &unnamed).rewrite(text, "") == text { "" } else { ".sub" }
}

impl<'a> Addresses<'a> {
    pub fn new(scenario: &'a Scenario, files: &'a [String]) -> Self {
        let files = scenario.pages.keys().zip(files).map(|(path, file)| (path.as_str(), file.as_str()));
        Self { has_origins: scenario.needs.contains(&Capability::Frames), files: files.collect() }
    }

    /// The text for a file from whose folder the documents are in `folder`.
    pub fn rewrite(&self, text: &str, folder: &str) -> String {
        let (mut rewritten, mut copied) = (String::new(), 0);
        for (start, _) in text.match_indices('/') {
            let mut named = self.files.iter().filter(|(path, _)| is_address(text, start, path));
            if let Some((path, file)) = named.next().filter(|_| start >= copied) {
                rewritten.extend([&text[copied..start], OWN_FOLDER, folder, file]);
                copied = start + path.len();
            }
        }
        rewritten += &text[copied..];
        let origins = ORIGINS.iter().filter(|_| self.has_origins);
        origins.fold(rewritten, |text, (placeholder, substitution)| text.replace(placeholder, substitution))
    }

    pub fn rewrite_strings(&self, value: &mut Value, folder: &str) {
        match value {
            Value::String(text) => *text = self.rewrite(text, folder),
            Value::Array(items) => items.iter_mut().for_each(|item| self.rewrite_strings(item, folder)),
            Value::Object(fields) => fields.values_mut().for_each(|item| self.rewrite_strings(item, folder)),
            _ => {}
        }
    }
}

/// Whether `path` stands at `start` as a whole address: not in `</form>`, and not in a longer path.
fn is_address(text: &str, start: usize, path: &str) -> bool {
    let is_delimiter = |c: char| c.is_ascii_whitespace() || "\"'`>?#".contains(c);
    let opens = start == 0 || text[..start].ends_with(['"', '\'', '`', '=', '}']);
    opens && text[start..].strip_prefix(path).is_some_and(|rest| rest.chars().next().is_none_or(is_delimiter))
}
