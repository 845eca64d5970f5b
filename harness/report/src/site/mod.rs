//! The static site. Every link is relative, and only the matrix needs a script.

mod case;
mod catalogue;
mod implementation;
mod markup;
mod matrix;
mod overview;
mod steps;

use anyhow::Result;
use askama::Template;
use webmcp_conform_system::folder::Folder;

use crate::SiteAddress;
use crate::report::Report;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What the layout needs to know of a page.
trait Page {
    /// The way up to the site's folder.
    const ROOT: &str = "";
    /// The page's name in the navigation, if it is there.
    const NAME: &str = "";
}

const ASSETS: [(&str, &str); 7] = [
    ("assets/base.css", include_str!("../../assets/base.css")),
    ("assets/pages.css", include_str!("../../assets/pages.css")),
    ("assets/icon.svg", include_str!("../../assets/icon.svg")),
    ("assets/site.js", include_str!("../../assets/site.js")),
    ("assets/matrix-rows.js", include_str!("../../assets/matrix-rows.js")),
    ("assets/matrix-search.js", include_str!("../../assets/matrix-search.js")),
    ("assets/matrix.js", include_str!("../../assets/matrix.js")),
];

pub fn write(report: &Report<'_>, address: Option<&SiteAddress>, folder: &mut Folder<'_>) -> Result<()> {
    for (path, contents) in ASSETS {
        folder.write(path, contents)?;
    }
    for rule in report.rules.values() {
        for page in case::pages(report, rule) {
            folder.write(&format!("cases/{}.html", page.row.slug), page.render()?)?;
        }
    }
    for column in &report.columns {
        let page = implementation::Implementation::new(report, column, address);
        folder.write(&implementation::path(column.run), page.render()?)?;
    }
    folder.write("rules.html", catalogue::Catalogue::new(report).render()?)?;
    folder.write("matrix.html", matrix::Matrix::new(report)?.render()?)?;
    // Last, so that a first report that was cut short has no front page.
    folder.write("index.html", overview::Overview { report }.render()?)
}
