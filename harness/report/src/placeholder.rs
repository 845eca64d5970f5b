//! Keeps the publisher's paths and commands out of a report. They are of no use to a reader, and may
//! hold a user's name or a secret.

use webmcp_conform_core::Info;

/// A word in a run's arguments that the reader must replace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placeholder {
    pub word: &'static str,
    pub meaning: String,
}

/// Puts placeholders in the arguments, and returns each of them once.
pub fn replace_in(arguments: &mut [String], info: &Info) -> Vec<Placeholder> {
    let (mut placeholders, mut option) = (Vec::new(), String::new());
    for argument in arguments {
        if let Some((start, placeholder)) = private_part(&option, argument, info) {
            argument.replace_range(start.., placeholder.word);
            if !placeholders.contains(&placeholder) {
                placeholders.push(placeholder);
            }
        }
        option.clone_from(argument);
    }
    placeholders
}

/// Where the private part of an argument starts, and what stands for it. `option` is the argument before.
fn private_part(option: &str, argument: &str, info: &Info) -> Option<(usize, Placeholder)> {
    let implementation = format!("{} {}", info.name, info.version);
    let (start, word, meaning) = match option {
        "--polyfill" => (0, "POLYFILL.js", format!("your copy of {implementation}")),
        "--exec" => (0, "ADAPTER", format!("the command that starts the adapter of {implementation}")),
        "--browser" => {
            (0, "BROWSER", format!("the program of {}", info.host.as_ref().unwrap_or(&implementation)))
        }
        "--suite" => (0, "SUITE", "your copy of these cases".into()),
        _ => {
            let before_separator = &argument[..argument.find(['/', '\\'])?];
            (
                before_separator.rfind('=').map_or(0, |equals| equals + 1),
                "PATH",
                "a path on your machine".into(),
            )
        }
    };
    Some((start, Placeholder { word, meaning }))
}
