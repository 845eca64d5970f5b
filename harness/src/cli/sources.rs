//! Finds and reads the pages that `check` is given.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use webmcp_conform::model;
use webmcp_conform_check::{Language, Unjudged, declares_tool};
use webmcp_conform_live::is_address;
use webmcp_conform_reference::read_page;
use webmcp_conform_system::{files, pool};

use super::console::counted;
use super::sites::{POINTER, note};

const STANDARD_INPUT: &str = "-";
/// A larger file of an unknown kind is no source, and is not searched.
const MAX_SEARCHED_BYTES: usize = 1 << 20;

/// A file, standard input or an address.
pub struct Source {
    pub path: PathBuf,
    /// The folder that the user named, if it was found in one.
    pub folder: Option<Arc<Path>>,
}

impl Source {
    fn named(path: &Path) -> Self {
        Self { path: path.into(), folder: None }
    }

    /// Whether it is a file that a server would hand to a browser as it is.
    pub fn is_html_file(&self) -> bool {
        Language::of(&self.path) == Some(Language::Html)
    }

    pub fn read(&self) -> Result<model::Decoded<'static>> {
        if self.path.as_os_str() != STANDARD_INPUT {
            return read_page(&self.path);
        }
        let bytes = files::read_limited(std::io::stdin(), 0, model::MAX_PAGE_BYTES);
        bytes.and_then(|bytes| Ok(model::decode(&bytes)?.into_owned())).context("cannot read standard input")
    }
}

/// What the arguments come to.
#[derive(Default)]
pub struct Found {
    pub pages: Vec<Source>,
    /// What was passed over in folders.
    pub notes: Vec<String>,
    /// Why some folders gave no pages.
    pub errors: Vec<String>,
}

/// The arguments, with each folder's pages and source files in its place.
pub fn find(arguments: &[PathBuf], jobs: usize) -> Result<Found> {
    if arguments.is_empty() {
        ensure!(!std::io::stdin().is_terminal(), "name a page or a folder, or pipe a page in");
        return Ok(Found { pages: vec![Source::named(Path::new(STANDARD_INPUT))], ..Found::default() });
    }
    let from_input = arguments.iter().filter(|path| path.as_os_str() == STANDARD_INPUT);
    ensure!(from_input.count() <= 1, "standard input can be read only once");
    // On all threads, since each argument costs a system call.
    let work = |(): &mut (), batch: &&[PathBuf]| {
        let mut found = Found::default();
        for path in *batch {
            found.add(path).unwrap_or_else(|error| found.errors.push(format!("{error:#}")));
        }
        found
    };
    let mut all = Found::default();
    let gather = |Found { pages, notes, errors }| {
        all.pages.extend(pages);
        all.notes.extend(notes);
        all.errors.extend(errors);
        Ok(())
    };
    pool::map(&pool::batches(arguments, jobs), jobs, || Ok(()), work, gather)?;
    Ok(all)
}

impl Found {
    fn add(&mut self, path: &Path) -> Result<()> {
        if path.as_os_str() == STANDARD_INPUT || is_address(path) || !path.is_dir() {
            self.pages.push(Source::named(path));
            return Ok(());
        }
        let is_readable =
            |file: &PathBuf| Language::of(file).is_some_and(|known| known != Language::Unsupported);
        let (pages, others): (Vec<_>, Vec<_>) = files::find_all(path)?.into_iter().partition(is_readable);
        self.pass_over(path, &others);
        ensure!(
            !pages.is_empty(),
            "{} has no .html file, and no source file that can be checked",
            path.display()
        );
        let folder = Arc::from(path);
        self.pages.extend(pages.into_iter().map(|path| Source { path, folder: Some(Arc::clone(&folder)) }));
        Ok(())
    }

    /// Counts the files of other kinds, and names those that seem to have tool forms.
    fn pass_over(&mut self, folder: &Path, others: &[PathBuf]) {
        let has_tool = |file: &&PathBuf| {
            // Opening a pipe would wait for a writer.
            let bytes = file.is_file().then(|| files::read_bytes(file, MAX_SEARCHED_BYTES).ok()).flatten();
            bytes.is_some_and(|bytes| declares_tool(&String::from_utf8_lossy(&bytes)))
        };
        let reason = format!("not judged: {}; {POINTER}", Unjudged::Unsupported);
        self.notes.extend(others.iter().filter(has_tool).map(|file| note(&file.to_string_lossy(), &reason)));
        if !others.is_empty() {
            let count = counted(others.len(), "file of another kind", "files of other kinds");
            self.notes.push(note(&folder.to_string_lossy(), &format!("passed over {count}")));
        }
    }
}
