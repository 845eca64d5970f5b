//! The kinds of source file, each translated into HTML with placeholders for what it leaves open.

mod builder;
mod component_markup;
mod jsx;
mod jsx_attributes;
mod scanning;
mod svelte;
mod template_tags;
mod templates;
mod translation;
mod vue;

use std::path::Path;

use webmcp_conform_model::Refusal;

pub(crate) use self::translation::Translation;

const HTML: &[&str] = &["html", "htm"];
const TEMPLATES: &[&str] = &[
    "php",
    "phtml",
    "twig",
    "jinja",
    "jinja2",
    "j2",
    "njk",
    "liquid",
    "hbs",
    "handlebars",
    "mustache",
    "erb",
    "ejs",
    "eex",
    "gohtml",
    "tmpl",
];
const RAZOR: &[&str] = &["cshtml", "razor"];
const JAVASCRIPT: &[&str] = &["js", "jsx", "mjs", "cjs"];
const TYPESCRIPT: &[&str] = &["ts", "mts", "cts"];
/// These may hold forms, in a syntax that would be misread as HTML.
const UNSUPPORTED: &[&str] = &[
    "astro", "marko", "pug", "jade", "haml", "slim", "heex", "templ", "elm", "md", "mdx", "gjs", "gts", "py",
    "rb", "go", "rs", "java", "kt", "cs", "ex", "json", "tpl", "ftl", "vm", "jsp",
];

/// What a file is written in, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// A page, which may hold the tags of a template engine.
    Html,
    /// A server's template, such as Twig, Jinja, Handlebars, ERB or PHP.
    Template,
    /// Blade or Razor, which also have directives that start with `@`.
    DirectiveTemplate,
    /// JavaScript, with or without JSX.
    Jsx,
    /// TypeScript with JSX.
    Tsx,
    /// TypeScript, which has no JSX.
    TypeScript,
    /// A Vue single-file component.
    Vue,
    /// A Svelte component.
    Svelte,
    /// A language that `check` knows that it cannot read.
    Unsupported,
}

/// Why a file cannot be judged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unjudged {
    /// It is past one of the model's limits.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// Its markup is in a language that `check` cannot read.
    #[error("its markup is in a language that `check` does not read")]
    Unsupported,
    /// It has a syntax error.
    #[error("it does not parse at line {line}: {message}")]
    Syntax {
        /// Where the error is, from 1.
        line: usize,
        /// What the parser expected.
        message: String,
    },
    /// It is more than the parser of scripts can take.
    #[error("it is past the limits for a script, of {} KiB and brackets {} deep", jsx::MAX_BYTES >> 10, jsx::MAX_BRACKETS)]
    ScriptTooLarge,
}

impl Unjudged {
    fn syntax(source: &str, offset: usize, message: impl Into<String>) -> Self {
        let mut place = crate::LineColumn::default();
        crate::source::locate(source, vec![(offset, &mut place)]);
        Self::Syntax { line: place.line, message: message.into() }
    }
}

impl Language {
    /// `None` if the name says nothing that `check` knows.
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        Some(match name.rsplit_once('.')?.1 {
            extension if RAZOR.contains(&extension) || name.ends_with(".blade.php") => {
                Self::DirectiveTemplate
            }
            extension if HTML.contains(&extension) => Self::Html,
            extension if TEMPLATES.contains(&extension) => Self::Template,
            extension if JAVASCRIPT.contains(&extension) => Self::Jsx,
            extension if TYPESCRIPT.contains(&extension) => Self::TypeScript,
            extension if UNSUPPORTED.contains(&extension) => Self::Unsupported,
            "tsx" => Self::Tsx,
            "vue" => Self::Vue,
            "svelte" => Self::Svelte,
            _ => return None,
        })
    }

    /// Whether a file in it is HTML, perhaps with a template's tags.
    pub fn is_html_based(self) -> bool {
        matches!(self, Self::Html | Self::Template | Self::DirectiveTemplate)
    }

    pub(crate) fn translate(self, source: &str) -> Result<Translation, Unjudged> {
        match self {
            Self::Html | Self::Template | Self::DirectiveTemplate => Ok(templates::translate(source, self)),
            Self::Unsupported => Err(Unjudged::Unsupported),
            // Most of a project's scripts have nothing to do with tools, and need not even parse.
            _ if !names_tool_attribute(source) => Ok(Translation::default()),
            Self::Jsx | Self::Tsx | Self::TypeScript => jsx::translate(source, self),
            Self::Vue => component_markup::translate::<vue::Vue>(source),
            Self::Svelte => component_markup::translate::<svelte::Svelte>(source),
        }
    }
}

/// For a page whose name is not known.
pub(crate) fn translate_page(source: &str) -> Translation {
    templates::translate(source, Language::Html)
}

/// The text after each `tool` in any case.
fn after_tool(text: &str) -> impl Iterator<Item = &str> {
    let is_tool = |(_, word): &(usize, &[u8])| word.eq_ignore_ascii_case(b"tool");
    text.as_bytes().windows(4).enumerate().filter(is_tool).map(|(index, _)| &text[index + 4..])
}

/// Whether the text has a word that may be a tool attribute, however it is spelt.
fn names_tool_attribute(text: &str) -> bool {
    after_tool(text).any(|rest| {
        let rest = rest.trim_start_matches(['-', '_', 's']);
        ["nam", "des", "par", "aut", "tit"].iter().any(|start| scanning::starts_with_word(rest, start))
    })
}

/// Whether some text seems to give an element a `toolname`, as an attribute, a key or an argument.
pub fn declares_tool(text: &str) -> bool {
    text.match_indices("toolname").any(|(index, word)| {
        let rest = text[index + word.len()..].trim_start_matches(['"', '\'']).trim_start_matches(' ');
        let is_argument = text[..index].trim_end_matches(['"', '\'']).ends_with("setAttribute(");
        is_argument || rest.starts_with(':') || (rest.starts_with('=') && !rest.starts_with("=="))
    })
}
