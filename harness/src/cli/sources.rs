//! Finds and reads the pages that `check` is given.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use webmcp_conform::model;
use webmcp_conform_live::is_address;
use webmcp_conform_reference::read_page;
use webmcp_conform_system::{files, pool};

const EXTENSIONS: &[&str] = &["html", "htm"];
const STANDARD_INPUT: &str = "-";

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
        let extension = self.path.extension().unwrap_or_default();
        EXTENSIONS.iter().any(|html| extension.eq_ignore_ascii_case(html))
    }

    pub fn read(&self) -> Result<model::Decoded<'static>> {
        if self.path.as_os_str() != STANDARD_INPUT {
            return read_page(&self.path);
        }
        let bytes = files::read_limited(std::io::stdin(), 0, model::MAX_PAGE_BYTES);
        bytes.and_then(|bytes| Ok(model::decode(&bytes)?.into_owned())).context("cannot read standard input")
    }
}

/// The arguments, with each folder's pages in its place.
pub fn find(arguments: &[PathBuf], jobs: usize, errors: &mut Vec<String>) -> Result<Vec<Source>> {
    if arguments.is_empty() {
        ensure!(!std::io::stdin().is_terminal(), "name a page or a folder, or pipe a page in");
        return Ok(vec![Source::named(Path::new(STANDARD_INPUT))]);
    }
    let from_input = arguments.iter().filter(|path| path.as_os_str() == STANDARD_INPUT);
    ensure!(from_input.count() <= 1, "standard input can be read only once");
    let mut pages = Vec::new();
    // On all threads, since each argument costs a system call.
    let work = |(): &mut (), batch: &&[PathBuf]| batch.iter().map(|path| pages_at(path)).collect::<Vec<_>>();
    pool::map(
        &pool::batches(arguments, jobs),
        jobs,
        || Ok(()),
        work,
        |batch| {
            for found in batch {
                found
                    .map(|found| pages.extend(found))
                    .unwrap_or_else(|error| errors.push(format!("{error:#}")));
            }
            Ok(())
        },
    )?;
    Ok(pages)
}

fn pages_at(path: &Path) -> Result<Vec<Source>> {
    if path.as_os_str() == STANDARD_INPUT || is_address(path) || !path.is_dir() {
        return Ok(vec![Source::named(path)]);
    }
    let (found, folder) = (files::find(path, EXTENSIONS)?, Arc::from(path));
    ensure!(!found.is_empty(), "{} has no .html or .htm file", path.display());
    Ok(found.into_iter().map(|path| Source { path, folder: Some(Arc::clone(&folder)) }).collect())
}
