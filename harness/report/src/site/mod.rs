//! The static site. Every link is relative, and only the matrix needs a script.

mod case;
mod catalogue;
mod markup;
mod matrix;
mod overview;
mod steps;

use anyhow::Result;
use askama::Template;
use webmcp_conform_system::folder::Folder;

use crate::report::Report;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What the layout needs to know of a page.
trait Page {
    /// The way up to the site's folder.
    const ROOT: &str = "";
    /// The page's name in the navigation, if it is there.
    const NAME: &str = "";
}

const ASSETS: [(&str, &str); 5] = [
    ("assets/base.css", include_str!("../../assets/base.css")),
    ("assets/pages.css", include_str!("../../assets/pages.css")),
    ("assets/icon.svg", include_str!("../../assets/icon.svg")),
    ("assets/site.js", include_str!("../../assets/site.js")),
    ("assets/matrix.js", include_str!("../../assets/matrix.js")),
];

pub fn write(report: &Report<'_>, folder: &mut Folder<'_>) -> Result<()> {
    for (path, contents) in ASSETS {
        folder.write(path, contents)?;
    }
    for rule in report.rules.values() {
        for page in case::pages(report, rule) {
            folder.write(&format!("cases/{}.html", page.row.slug), page.render()?)?;
        }
    }
    let topics = overview::topics(report);
    for column in &report.columns {
        let page = overview::Implementation::new(report, column, &topics);
        folder.write(&format!("implementations/{}.html", column.run.slug), page.render()?)?;
    }
    folder.write("rules.html", catalogue::Catalogue::new(report).render()?)?;
    folder.write("matrix.html", matrix::Matrix::new(report)?.render()?)?;
    // Last, so that a first report that was cut short has no front page.
    folder.write("index.html", overview::Overview { report, topics: &topics }.render()?)
}
