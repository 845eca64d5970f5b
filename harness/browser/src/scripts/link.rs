//! Joins ES modules into a classic script, so that building the harness needs no JavaScript bundler.

use super::MODULES;

/// A JavaScript expression whose value is the exports of a module, with the modules of the page
/// driver that it imports. An import is found by its file name, whatever the folder.
///
/// It knows three forms, each at the start of a line: `import { a } from "…";`,
/// `export { a } from "…";`, and `export` before a declaration. Modules may not import in a circle.
///
/// # Panics
///
/// If the module imports a file that is not in [`MODULES`].
pub fn link(module: &str) -> String {
    link_with(module, &[])
}

/// Like [`link`], for a module that also imports files of its own, given by name and source.
pub fn link_with(module: &str, own: &[(&str, &str)]) -> String {
    let mut linked = Vec::new();
    let entry = scoped(module, &[MODULES, own].concat(), &mut linked);
    let imported = linked.iter().map(|(file, scope)| format!("modules[\"{file}\"] = {scope};\n"));
    let imported: String = imported.collect();
    format!("(() => {{\n\"use strict\";\nconst modules = {{}};\n{imported}return {entry};\n}})()")
}

/// A module as an expression. What it imports is added to `linked`, each file after its own imports.
fn scoped<'a>(module: &'a str, known: &[(&str, &'a str)], linked: &mut Vec<(&'a str, String)>) -> String {
    let (mut body, mut exports) = (String::new(), Vec::new());
    for line in module.lines() {
        if let Some((keyword, names, file)) = import_in(line) {
            if !linked.iter().any(|(done, _)| *done == file) {
                let found = known.iter().find(|(name, _)| *name == file);
                let scope =
                    scoped(found.unwrap_or_else(|| panic!("there is no module {file}")).1, known, linked);
                linked.push((file, scope));
            }
            body += &format!("const {{ {names} }} = modules[\"{file}\"];");
            exports.extend((keyword == "export").then_some(names));
        } else if let Some(declaration) = line.strip_prefix("export ") {
            let mut words = declaration.split([' ', '(']);
            exports.extend(words.find(|word| !["async", "function", "const", "class"].contains(word)));
            body += declaration;
        } else {
            body += line;
        }
        body.push('\n');
    }
    format!("(() => {{\n{body}return {{ {} }};\n}})()", exports.join(", "))
}

/// The keyword, the names and the file name of an `import … from` or an `export … from`.
fn import_in(line: &str) -> Option<(&str, &str, &str)> {
    let (keyword, rest) = line.split_once(" { ").filter(|(word, _)| ["import", "export"].contains(word))?;
    let (names, path) = rest.strip_suffix("\";")?.split_once(" } from \"")?;
    Some((keyword, names, path.rsplit('/').next()?))
}
