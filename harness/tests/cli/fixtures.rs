//! What the tests of the commands start from.

use serde_json::Value;

pub const PAGE: &str = "<form toolname=t tooldescription=d><input name=q></form>";

/// A case on [`PAGE`] that expects these names.
pub fn case(id: &str, names: &str) -> String {
    format!(
        "[[case]]\nid = '{id}'\nrule = 'form-becomes-tool'\ntitle = 'é'\nhtml = '''\n{PAGE}\n'''\nexpect.'/names' = '{names}'\n"
    )
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
